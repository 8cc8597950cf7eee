// Finds the bytes of a WebAssembly module.

/** The module's address, or its bytes. */
export type Source = URL | string | ArrayBuffer | Uint8Array;

const MAGIC = [0, 0x61, 0x73, 0x6d];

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

/** One of the package's two modules: the entry point that fetches it, and its file. */
export interface Entry {
  name: string;
  file: string;
}

export const WHOLE: Entry = { name: 'segcast', file: 'segcast.wasm' };
export const RAYS: Entry = { name: 'segcast/rays', file: 'rays.wasm' };

function remedy({ name, file }: Entry): string {
  const inline = `import { load } from '${name}/inline', which carries the module in its JavaScript`;
  return (globalThis as { location?: Location }).location?.protocol === 'file:'
    ? `A page opened from a file cannot fetch: serve it over HTTP, or ${inline}.`
    : `Pass load() the URL or the bytes of segcast/${file}, or ${inline}.`;
}

/** `find` may throw: a bundle that is no ES module may not know where it is. */
export async function read(entry: Entry, find: () => Source): Promise<ArrayBuffer | Uint8Array> {
  let source;
  try {
    source = find();
    return source instanceof URL || typeof source === 'string' ? await download(source) : source;
  } catch (cause) {
    const what = source instanceof URL || typeof source === 'string' ? String(source) : entry.file;
    const why = cause instanceof Error ? cause.message : String(cause);
    throw new Error(`segcast: cannot load ${what}: ${why}. ${remedy(entry)}`, { cause });
  }
}

export function fromBase64(digits: string): Uint8Array {
  const text = atob(digits);
  const bytes = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) bytes[i] = text.charCodeAt(i);
  return bytes;
}
