// Serves the built playground to this machine only. Browsers load no modules from files.
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { createServer, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';

const TYPES: Record<string, string> = {
  html: 'text/html; charset=utf-8',
  css: 'text/css',
  js: 'text/javascript',
  wasm: 'application/wasm',
};

async function respond(url: string, response: ServerResponse): Promise<void> {
  const [path] = url.split('?');
  if (/^\/(?:playground\/?)?$/.test(path)) {
    response.writeHead(302, { location: '/playground/index.html' }).end();
    return;
  }
  const match = /^\/(?:playground|src)\/[\w-]+\.(html|css|js|wasm)$/.exec(path);
  const body = match && (await readFile(new URL(`..${path}`, import.meta.url)).catch(() => null));
  if (body) response.writeHead(200, { 'content-type': TYPES[match[1]] }).end(body);
  else response.writeHead(404).end('Not found');
}

/** Listens on a free port. */
export async function servePlayground(): Promise<{ url: string; close: () => void }> {
  const server = createServer((request, response) => void respond(request.url ?? '', response));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address() as AddressInfo;
  return { url: `http://127.0.0.1:${port}/`, close: () => server.close() };
}
