// Finds the bytes of segcast.wasm.

/** The module's address, or its bytes. */
export type Source = URL | string | ArrayBuffer | Uint8Array;

const MAGIC = [0, 0x61, 0x73, 0x6d];
const INLINE = "import { load } from 'segcast/inline', which carries the module in its JavaScript";
const REMEDY = `Pass load() the URL or the bytes of segcast/segcast.wasm, or ${INLINE}.`;
const FILE_REMEDY = `A page opened from a file cannot fetch: serve it over HTTP, or ${INLINE}.`;

/** False in a page, even one that has Node's globals, as Electron's may. */
function isNode(): boolean {
  const { process } = globalThis as { process?: { type?: string; versions?: { node?: string } } };
  return process?.versions?.node !== undefined && process.type !== 'renderer';
}

async function download(address: URL | string): Promise<Uint8Array> {
  if (String(address).startsWith('file:') && isNode()) {
    const name = 'node:fs/promises'; // not a literal, so that bundlers for browsers leave it alone
    const files = (await import(
      /* @vite-ignore */ /* webpackIgnore: true */ name
    )) as typeof import('node:fs/promises');
    return files.readFile(new URL(address));
  }
  const response = await fetch(address);
  if (!response.ok) throw new Error(`HTTP status ${response.status}`);
  const bytes = new Uint8Array(await response.arrayBuffer());
  if (!MAGIC.every((byte, i) => bytes[i] === byte)) {
    throw new Error(
      `the answer is ${response.headers.get('content-type') ?? 'of no type'}, not WebAssembly`,
    );
  }
  return bytes;
}

/** An error that gives the remedy. */
export function failure(what: string, cause: unknown): Error {
  const inFilePage = (globalThis as { location?: Location }).location?.protocol === 'file:';
  const why = cause instanceof Error ? cause.message : String(cause);
  const remedy = inFilePage ? FILE_REMEDY : REMEDY;
  return new Error(`segcast: cannot load ${what}: ${why}. ${remedy}`, { cause });
}

export async function read(source: Source): Promise<ArrayBuffer | Uint8Array> {
  if (!(source instanceof URL) && typeof source !== 'string') return source;
  try {
    return await download(source);
  } catch (cause) {
    throw failure(String(source), cause);
  }
}
