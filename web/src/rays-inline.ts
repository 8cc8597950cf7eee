// segcast/rays/inline: the casts alone, with their module in the JavaScript.
import { BASE64 } from './rays-base64.js';
import { Heap } from './heap.js';
import { RayScene } from './ray-scene.js';
import { Segcast } from './segcast.js';
import { fromBase64, RAYS, read, type Source } from './source.js';

export * from './api.js';

/** Loads the WebAssembly module; by default, the embedded one. */
export async function load(source?: Source): Promise<Segcast<RayScene>> {
  const code = await read(RAYS, () => source ?? fromBase64(BASE64));
  return new Segcast(await Heap.instantiate(code), RayScene);
}
