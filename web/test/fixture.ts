// Runs tests/bindings/fixture.c against the native library, and reads what it prints.
import { execFileSync } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { Column } from '../src/layouts.js';
import { inWeb } from './room.js';

export type Group = Record<string, Column>;

/** The package shows 64-bit words as pairs of 32-bit ones. */
const TYPES = { f4: Float32Array, u8: Uint32Array, u4: Uint32Array, u1: Uint8Array, i1: Int8Array };

export function runFixture(): Record<string, Group> {
  const library = process.env.SEGCAST_LIBRARY ?? inWeb('../build/library/src/libsegcast.a');
  const program = fileURLToPath(new URL('fixture', import.meta.url));
  const source = inWeb('../tests/bindings/fixture.c');
  execFileSync('cc', [`-I${inWeb('../include')}`, source, library, '-lm', '-o', program]);
  const groups: Record<string, Group> = {};
  for (const line of execFileSync(program, { maxBuffer: 1e8 }).toString().trim().split('\n')) {
    const [label, type, digits] = line.split(' ') as [string, keyof typeof TYPES, string];
    const camel = label.replace(/_(.)/g, (_, letter: string) => letter.toUpperCase());
    const [group, name] = camel.split('.');
    const { buffer } = Uint8Array.from(Buffer.from(digits, 'hex'));
    (groups[group] ??= {})[name] = new TYPES[type](buffer);
  }
  return groups;
}
