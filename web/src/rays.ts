// segcast/rays: the casts alone, in a much smaller module.
import { Heap } from './heap.js';
import { RayScene } from './ray-scene.js';
import { Segcast } from './segcast.js';
import { RAYS, read, type Source } from './source.js';

export * from './api.js';

/** Loads the WebAssembly module; by default, the one beside this file. */
export async function load(source?: Source): Promise<Segcast<RayScene>> {
  const code = await read(RAYS, () => source ?? new URL('rays.wasm', import.meta.url));
  return new Segcast(await Heap.instantiate(code), RayScene);
}
