// Loads segcast.wasm, and types what it exports.

type CFunction = (...words: number[]) => number;

type CName =
  | `scene_${'create' | 'destroy' | 'set_moving' | 'set_enabled' | 'set_layers'}`
  | `sight_${'scratch_size' | 'matrix' | 'lists' | 'nearest' | 'any'}`
  | `backend_${'chosen' | 'name'}`
  | 'closest'
  | 'blocked'
  | 'all'
  | 'fly'
  | 'status_message'
  | 'version_string';

export interface Wasm extends Record<`segcast_${CName}` | 'malloc' | 'free', CFunction> {
  memory: { buffer: ArrayBuffer };
  _initialize(): void;
}

/** The module's address, or its bytes. */
export type Source = URL | string | ArrayBuffer | Uint8Array;

async function read(source: Source): Promise<ArrayBuffer | Uint8Array> {
  if (source instanceof URL && source.protocol === 'file:') {
    const name = 'node:fs/promises'; // not a literal, so that bundlers for browsers leave it alone
    const files = (await import(
      /* @vite-ignore */ /* webpackIgnore: true */ name
    )) as typeof import('node:fs/promises');
    return files.readFile(source);
  }
  if (source instanceof URL || typeof source === 'string') {
    const response = await fetch(source);
    if (!response.ok) {
      throw new Error(`segcast: cannot load ${source.toString()}: HTTP status ${response.status}`);
    }
    return response.arrayBuffer();
  }
  return source;
}

export async function instantiate(source: Source): Promise<Wasm> {
  // No view of the memory is kept, so there is nothing to do when it grows.
  const env = { emscripten_notify_memory_growth: (): void => undefined };
  const { instance } = await WebAssembly.instantiate(await read(source), { env });
  const wasm = instance.exports as unknown as Wasm;
  wasm._initialize();
  return wasm;
}

export function readString(wasm: Wasm, address: number): string {
  const bytes = new Uint8Array(wasm.memory.buffer, address);
  return new TextDecoder().decode(bytes.subarray(0, bytes.indexOf(0)));
}
