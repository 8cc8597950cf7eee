// segcast: exact batch ray casts, sight and proximity queries against 2D line segments.
import { Heap } from './heap.js';
import { Segcast } from './segcast.js';
import { failure, read, type Source } from './source.js';

export * from './api.js';

/** A bundle that is no ES module may not know where it is. */
function besideThisFile(): URL {
  try {
    return new URL('segcast.wasm', import.meta.url);
  } catch (cause) {
    throw failure('segcast.wasm', cause);
  }
}

/** Loads the WebAssembly module; by default, the one beside this file. */
export async function load(source?: Source): Promise<Segcast> {
  return new Segcast(await Heap.instantiate(await read(source ?? besideThisFile())));
}
