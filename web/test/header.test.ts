// The package must keep up with segcast.h.
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { inWeb } from './room.js';

const LEFT_OUT: Record<string, string> = {
  segcast_version: '`version` is the string',
  segcast_workspace_size: "queries borrow from the library's pool",
};

const read = (path: string): string => readFileSync(inWeb(path), 'utf8');
const matches = (text: string, pattern: RegExp): string[] =>
  [...text.matchAll(pattern)].map(([, name]) => name);

await test('each call of the header is either bound or listed as left out', () => {
  const declared = matches(read('../include/segcast/segcast.h'), /^SEGCAST_API[^(]*?(\w+)\(/gm);
  const source = readdirSync(inWeb('src')).map((file) => read(`src/${file}`));
  const bound = new Set(matches(source.join(''), /\bwasm\.(segcast_\w+?)(?:(?<=_one)_at)?\b/g));
  for (const name of declared) {
    assert.ok(bound.has(name) || name in LEFT_OUT, `bind ${name} in web/src, or list it here`);
  }
  assert.deepEqual([...bound, ...Object.keys(LEFT_OUT)].sort(), declared.sort());
});
