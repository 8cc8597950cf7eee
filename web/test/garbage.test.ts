import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { inWeb } from './room.js';

/** Measuring allocates a little itself. The smallest object has 12 bytes. */
const NOISE = 4;

const ENGINE = [
  // Code is compiled after so many calls, and not whenever another thread gets round to it.
  '--single-threaded',
  // Inlining could hide garbage.
  '--no-turbo-inlining',
  // No collection interrupts a count.
  '--min-semi-space-size=64',
  '--max-semi-space-size=64',
  '--expose-gc',
];

const printed = execFileSync(process.execPath, [...ENGINE, inWeb('dist/test/garbage.js')]);
const { bytes, scenesKept } = JSON.parse(printed.toString()) as {
  bytes: Record<'arrays' | 'frame' | 'rays', number>;
  scenesKept: number;
};

await test('the count sees the garbage of a call that returns new arrays', () => {
  assert.ok(bytes.arrays > 100, `${bytes.arrays} bytes for each call`);
});

await test('a frame on tables makes no garbage', () => {
  assert.ok(bytes.frame < NOISE, `${bytes.frame} bytes for each frame`);
});

await test('single rays make no garbage of their own, once the engine has optimised them', () => {
  assert.ok(bytes.rays < NOISE, `${bytes.rays} bytes for three rays`);
});

await test('scenes that are dropped are freed', () => {
  assert.ok(scenesKept < 5, `${scenesKept} are kept`);
});
