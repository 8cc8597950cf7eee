// Reads what `segcast_bench --save-loads` writes.
import { readFileSync } from 'node:fs';

export type Walls = Record<'ax' | 'ay' | 'bx' | 'by', Float32Array>;
export type Rays = Record<'x' | 'y' | 'dx' | 'dy' | 'endX' | 'endY', Float32Array>;

export interface Load {
  scene: string;
  name: string;
  /** If not, it asks for the closest contact. */
  asksBlocked: boolean;
  /** Whether a batch is given `dx` and `dy`, or the ends. */
  hasDeltas: boolean;
  walls: Walls;
  rays: Rays;
}

/** One way to answer a load. */
export interface Form {
  name: string;
  /** Answers the first `count` rays. A ray's answer is its t; or if blocked, 1 and else 0. */
  cast: (count: number) => ArrayLike<number>;
}

export function readLoads(path: string): Load[] {
  const bytes = readFileSync(path);
  let at = 0;
  const columns = (count: number): Float32Array[] =>
    [0, 1, 2, 3].map(
      () => new Float32Array(new Uint8Array(bytes.subarray(at, (at += 4 * count))).buffer),
    );
  const loads: Load[] = [];
  while (at < bytes.length) {
    const end = bytes.indexOf('\n', at);
    const line = /^(.+)\t(\w+)\t(\w+)\t(\w+)\t(\d+)\t(\d+)$/.exec(bytes.toString('utf8', at, end));
    if (!line) throw new Error(`${path} is not from segcast_bench --save-loads`);
    const [, scene, name, question, aim, wallCount, rayCount] = line;
    at = end + 1;
    const [ax, ay, bx, by] = columns(Number(wallCount));
    const [x, y, u, v] = columns(Number(rayCount));
    const hasDeltas = aim === 'deltas';
    const rays = hasDeltas
      ? { x, y, dx: u, dy: v, endX: u.map((d, i) => x[i] + d), endY: v.map((d, i) => y[i] + d) }
      : { x, y, dx: u.map((e, i) => e - x[i]), dy: v.map((e, i) => e - y[i]), endX: u, endY: v };
    const asksBlocked = question === 'blocked';
    loads.push({ scene, name, asksBlocked, hasDeltas, walls: { ax, ay, bx, by }, rays });
  }
  return loads;
}
