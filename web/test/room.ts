// The scene that the module's tests share.
import { fileURLToPath } from 'node:url';
import { load, type Scene } from '../src/index.js';

export const segcast = await load();

/** Whether to run the slower and rarer checks too. */
export const ALL = process.env.SEGCAST_CI_ALL === '1';

/** A path in the package's source folder. */
export const inWeb = (path: string): string =>
  fileURLToPath(new URL(`../../${path}`, import.meta.url));

export const floats = (...values: number[]): Float32Array => Float32Array.from(values);
export const words = (...values: number[]): Uint32Array => Uint32Array.from(values);

/** Walls across the x axis, at 2 (id 70, layer 1), 4 (id 71, layer 2) and 6 (id 71, layer 4). */
export function threeWalls(): Scene {
  const x = floats(2, 4, 6);
  const [id, layers] = [words(70, 71, 71), words(1, 2, 4)];
  return segcast.createScene({ ax: x, ay: -1, bx: x, by: 1, id, layers });
}
