// segcast/inline: the same API, with the WebAssembly module in the JavaScript. It fetches nothing.
import { BASE64 } from './segcast-base64.js';
import { Heap } from './heap.js';
import { Scene } from './scene.js';
import { Segcast } from './segcast.js';
import { fromBase64, WHOLE, read, type Source } from './source.js';

export * from './api.js';

/** Loads the WebAssembly module; by default, the embedded one. */
export async function load(source?: Source): Promise<Segcast> {
  const code = await read(WHOLE, () => source ?? fromBase64(BASE64));
  return new Segcast(await Heap.instantiate(code), Scene);
}
