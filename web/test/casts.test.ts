import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { INVALID, load, NONE, type Rays } from '../src/index.js';
import { floats, segcast, threeWalls, words } from './room.js';

const along = { x: 0, y: 0, dx: 8, dy: 0 };

await test('runs on the SIMD back end, at the version of the package', async () => {
  const manifest = await readFile(new URL('../../package.json', import.meta.url), 'utf8');
  assert.notEqual(segcast.backend, 'scalar');
  assert.equal(segcast.version, (JSON.parse(manifest) as { version: string }).version);
});

await test('loads from bytes', async () => {
  const bytes = await readFile(new URL('../src/segcast.wasm', import.meta.url));
  assert.equal((await load(bytes)).version, segcast.version);
});

await test('closest fills every column', () => {
  assert.deepEqual(
    threeWalls().closest({ x: 0, y: floats(0.5, 3), endX: 8, endY: floats(0.5, 3) }),
    {
      t: floats(0.25, 1),
      segment: words(0, NONE),
      id: words(70, NONE),
      x: floats(2, 8),
      y: floats(0.5, 3),
      nx: floats(-1, 0),
      ny: floats(0, 0),
      bad: null,
    },
  );
});

await test('a safe point stops just short', () => {
  const { safeX, safeY } = threeWalls().closest(along, { safe: true });
  assert.ok(safeX[0] < 2 && safeX[0] > 1.999);
  assert.deepEqual(safeY, floats(0));
});

await test('each filter and option reaches the library', () => {
  const scene = threeWalls();
  assert.deepEqual(scene.closest({ ...along, mask: words(2, 4) }).segment, words(1, 2));
  assert.deepEqual(scene.closest({ ...along, ignore: 70 }).segment, words(1));
  assert.deepEqual(scene.closest({ ...along, ignore: 70, ignore2: 71 }).segment, words(NONE));
  assert.deepEqual(scene.closest({ ...along, radius: 1 }).x, floats(1));
  const between = { x: 2, y: 0, endX: 4, endY: 0 };
  assert.deepEqual(scene.all(between, { skipStart: true }).segment, words(1));
  assert.deepEqual(scene.all(between, { skipEnd: true }).segment, words(0));
  assert.deepEqual(scene.all(along, { maxPerRay: 1 }).segment, words(0));
  assert.deepEqual(scene.all(along, { onePerCollidable: true }).segment, words(0, 1));
});

await test('segments move, switch off, change layers, and can be round or one-sided', () => {
  const scene = threeWalls();
  scene.setMoving({ ax: 1.5, ay: 0, bx: 1.5, by: 0, radius: 0.5 });
  assert.deepEqual(scene.closest(along).x, floats(1));
  scene.setMoving({ ax: 1, ay: -1, bx: 1, by: 1, oneSided: Uint8Array.of(1, 0) });
  assert.deepEqual(scene.closest(along).segment, words(4));
  scene.setEnabled(4, false);
  scene.setLayers(0, 8);
  assert.deepEqual(scene.closest({ ...along, mask: 7 }).segment, words(1));
});

await test('lists and memory grow as needed, and earlier results survive', () => {
  const scene = threeWalls();
  const earlier = scene.all(along);
  const count = 300_000;
  const { offsets, segment } = scene.all({ ...along, y: new Float32Array(count) });
  assert.equal(offsets[count], 3 * count);
  assert.deepEqual(segment.slice(-3), words(0, 1, 2));
  assert.deepEqual(earlier.t, floats(0.25, 0.5, 0.75));
});

await test('views and empty batches are columns too', () => {
  const scene = threeWalls();
  const dx = floats(9, 1, 2).subarray(1);
  assert.deepEqual(scene.blocked({ ...along, dx }).blocked, Uint8Array.of(0, 1));
  assert.deepEqual(scene.blocked({ ...along, dx: floats() }).blocked, Uint8Array.of());
});

await test('a bad ray is reported and the others are answered', () => {
  const { segment, bad } = threeWalls().closest({ ...along, x: floats(0, NaN) });
  assert.deepEqual(segment, words(0, INVALID));
  assert.equal(bad?.index, 1);
});

await test('mistakes are thrown, with their cause', () => {
  const scene = threeWalls();
  const bad = { ax: floats(0, Infinity), ay: 0, bx: 1, by: 1 };
  assert.throws(() => segcast.createScene(bad), { name: 'SegcastError', status: -3, index: 1 });
  assert.throws(scene.setMoving.bind(scene, bad), { status: -3 });
  assert.throws(scene.setEnabled.bind(scene, 3, false), { status: -5 });
  assert.throws(scene.setEnabled.bind(scene, NaN, false), /not a segment number/);
  assert.throws(() => scene.blocked({ ...along, x: floats(0), y: floats(0, 1) }), /y has 2/);
  assert.throws(
    () => scene.blocked({ ...along, x: [0] } as unknown as Rays),
    /x must be a Float32/,
  );
  assert.throws(() => scene.blocked({ x: 0, y: 0 } as Rays), { status: -7 });
  scene.destroy();
  scene.destroy();
  assert.throws(() => scene.blocked(along), /destroyed/);
});
