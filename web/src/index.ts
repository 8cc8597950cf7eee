// segcast: exact batch ray casts against 2D line segments.
import { Call } from './call.js';
import { Scene } from './scene.js';
import type { Segments } from './types.js';
import { instantiate, readString, type Source } from './wasm.js';

export * from './types.js';
export type { Scene, Source };

export interface Segcast {
  readonly version: string;
  /** The name of the back end that answers queries. */
  readonly backend: string;
  /** Copies and indexes the static segments. */
  createScene(segments: Segments): Scene;
}

/** Loads the WebAssembly module; by default, the one beside this file. */
export async function load(source?: Source): Promise<Segcast> {
  const wasm = await instantiate(source ?? new URL('segcast.wasm', import.meta.url));
  const backend = Call.run(wasm, (call) => {
    const out = call.struct([0]);
    call.check(wasm.segcast_backend_chosen(out));
    return readString(wasm, wasm.segcast_backend_name(call.readWord(out)));
  });
  return {
    version: readString(wasm, wasm.segcast_version_string()),
    backend,
    createScene: (segments) => new Scene(wasm, segments),
  };
}
