import assert from 'node:assert/strict';
import { test } from 'node:test';
import { NONE } from '../src/index.js';
import { floats, threeWalls, words } from './room.js';

/** The last one stands behind the first wall. */
const crowd = { x: floats(-3, 0, 1, 3), y: 0 };

await test('every form of the answer agrees', () => {
  const scene = threeWalls();
  assert.deepEqual(scene.sightLists(crowd), {
    offsets: words(0, 2, 4, 6, 6),
    target: words(1, 2, 0, 2, 0, 1),
    bad: null,
  });
  assert.deepEqual(scene.sightNearest(crowd).nearest, words(1, 2, 1, NONE));
  assert.deepEqual(scene.sightMatrix(crowd).bits, words(6, 0, 5, 0, 3, 0, 0, 0));
  assert.deepEqual(scene.sightAny(crowd), { bits: words(7, 0), wordsPerRow: 2, bad: null });
});

await test('range, cone, id and mask reach the library', () => {
  const scene = threeWalls();
  const seen = (guard: object): Uint32Array =>
    scene.sightLists({ x: 0.5, y: 0, ...guard }, crowd).target;
  assert.deepEqual(seen({ range: 1 }), words(1, 2));
  assert.deepEqual(seen({ facingX: -1, facingY: 0, fov: 90 }), words(0, 1));
  assert.deepEqual(seen({ id: 70 }), words(0, 1, 2, 3));
  assert.deepEqual(seen({ mask: 6 }), words(0, 1, 2, 3));
});

await test('a long list is complete', () => {
  const x = Float32Array.from({ length: 100 }, (_, i) => -i);
  assert.equal(threeWalls().sightLists({ x, y: 0 }).target.length, 100 * 99);
});

await test('a matrix too large for the module is refused', () => {
  const many = { x: new Float32Array(200_000), y: 0 };
  assert.throws(() => threeWalls().sightMatrix(many), { name: 'SegcastError', status: -2 });
});
