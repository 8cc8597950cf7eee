// segcast/inline: the same API, with the WebAssembly module in the JavaScript. It fetches nothing.
import { BASE64 } from './embedded.js';
import { Heap } from './heap.js';
import { Segcast } from './segcast.js';
import { read, type Source } from './source.js';

export * from './api.js';

function decode(): Uint8Array {
  const text = atob(BASE64);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}

/** Loads the WebAssembly module; by default, the embedded one. */
export async function load(source?: Source): Promise<Segcast> {
  return new Segcast(await Heap.instantiate(await read(source ?? decode())));
}
