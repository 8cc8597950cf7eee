// segcast: exact batch ray casts, sight and proximity queries against 2D line segments.
import { Heap } from './heap.js';
import { Scene } from './scene.js';
import { Segcast } from './segcast.js';
import { WHOLE, read, type Source } from './source.js';

export * from './api.js';

/** Loads the WebAssembly module; by default, the one beside this file. */
export async function load(source?: Source): Promise<Segcast> {
  const code = await read(WHOLE, () => source ?? new URL('segcast.wasm', import.meta.url));
  return new Segcast(await Heap.instantiate(code), Scene);
}
