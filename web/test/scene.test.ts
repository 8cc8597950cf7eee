// The calls that bits.test.ts does not reach: changes, single rays, flat casts and predicates.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import {
  FIRST_CHUNK_SEGMENT,
  type Floats,
  Hit,
  INVALID,
  NONE,
  type Segments,
  UNDEFINED,
} from '../src/index.js';
import { floats, segcast, threeWalls, words } from './room.js';

const wallAt = (x: Floats): Segments => ({ ax: x, ay: -1, bx: x, by: 1 });

await test('chunks come, change and go', () => {
  const scene = segcast.createScene();
  const chunk = scene.addChunk(wallAt(floats(3, 5)));
  const { first, count } = scene.getChunk(chunk);
  assert.ok(first >= FIRST_CHUNK_SEGMENT && count === 2);
  assert.equal(scene.closestOne(8, 0, 0, 0).segment, first + 1);
  scene.replaceChunk(chunk, wallAt(7));
  assert.equal(scene.closestOne(0, 0, 8, 0).x, 7);
  const { staticCount, chunkCount, chunkSegmentCount } = scene.getInfo();
  assert.deepEqual([staticCount, chunkCount, chunkSegmentCount], [0, 1, 1]);
  scene.removeChunk(chunk);
  assert.equal(scene.blockedOne(0, 0, 8, 0), false);
  assert.throws(scene.removeChunk.bind(scene, chunk), { status: -17 });
  assert.throws(scene.removeChunk.bind(scene, NaN), /chunk must be a whole number/);
});

await test('the mesh can be forced on and off', () => {
  const meshBytes = (mesh: boolean): number =>
    segcast.createScene(wallAt(floats(1, 2)), { mesh }).getInfo().meshBytes;
  assert.ok(meshBytes(true) > 0);
  assert.equal(meshBytes(false), 0);
});

await test('the moving set is replaced with its switches, and changed in part', () => {
  const scene = threeWalls();
  const moving = { segment: words(3, 4) };
  scene.setMoving(wallAt(floats(10, 11)));
  scene.setEnabled(3, false);
  scene.replaceMoving(wallAt(floats(12, 13)));
  assert.deepEqual(scene.getSegments(moving).enabled, Uint8Array.of(0, 1));
  scene.updateMoving({ segment: 4, ax: 20 });
  scene.updateMoving({ ...moving, moveY: 2 });
  scene.updateMoving({ bx: floats(30) });
  const { ax, bx, moveY } = scene.getSegments(moving);
  assert.deepEqual([ax, bx, moveY], [floats(12, 20), floats(30, 13), floats(2, 2)]);
  assert.deepEqual(scene.getSegments(1).id, words(71));
  assert.throws(scene.updateMoving.bind(scene, { segment: 4, ax: floats(1, 2) }), /2 changes/);
  assert.throws(() => scene.getSegments(words(0, 9)), { status: -5, index: 1 });
});

await test('one ray has the answer of a batch, and its filters', () => {
  const scene = threeWalls();
  const out = new Hit();
  const filters = { radius: 0.3, mask: 6, ignore: 5, ignore2: 6 };
  assert.equal(scene.castOne(0, 0.1, 7, 0.9, { ...filters, safe: true, out }), out);
  const { bad, ...batch } = scene.closest(
    { x: 0, y: 0.1, endX: 7, endY: 0.9, ...filters },
    { safe: true },
  );
  for (const [name, [value]] of Object.entries(batch)) assert.equal(out[name as keyof Hit], value);
  assert.deepEqual([out.segment, out.bad], [1, bad]);
  assert.equal(scene.castOne(0, 0, 8, 0, { ignore: 70, ignore2: 71 }).segment, NONE);
  assert.equal(scene.closestOne(0, 0, 8, 0, { mask: 4 }).t, 0.75);
  assert.equal(scene.closestOne(0, 0, 8, 0, { ignore: 70 }).id, 71);
  assert.equal(scene.closestOne(2, 0, 8, 0, { skipStart: true }).segment, 1);
  assert.equal(scene.closestOne(0, 0, 8, 0, { extra: wallAt(floats(1)) }).segment, 3);
  assert.deepEqual([scene.blockedOne(0, 0, 1, 0), scene.blockedOne(0, 0, 2, 0)], [false, true]);
  const invalid = scene.closestOne(NaN, 0, 8, 0);
  assert.deepEqual([invalid.segment, invalid.bad?.status], [INVALID, 1]);
});

await test('flat casts need no scene', () => {
  const walls = wallAt(floats(2, 4));
  const rays = { x: floats(0, 3, 5), y: 0, dx: 8, dy: 0 };
  assert.deepEqual(segcast.flatClosest(walls, rays).segment, words(0, 1, NONE));
  assert.deepEqual(segcast.flatBlocked(walls, rays).blocked, Uint8Array.of(1, 1, 0));
  assert.deepEqual(segcast.flatAll(walls, rays).offsets, words(0, 2, 3, 3));
  assert.equal(segcast.flatClosestOne(walls, 3, 0, 8, 0).x, 4);
  assert.equal(segcast.flatBlockedOne(walls, 0, 0, 8, 0), true);
});

await test('predicates take single values, and one against many', () => {
  assert.deepEqual(
    [segcast.side(0, 0, 1, 0, 0, -1), segcast.side(0, 0, 1, 0, NaN, 0)],
    [1, UNDEFINED],
  );
  assert.equal(segcast.lineCrosses(0, 0, 1, 0, 5, -1, 5, 1), 1);
  assert.equal(segcast.segmentsMeet(0, 0, 1, 0, 5, -1, 5, 1), 0);
  assert.deepEqual(segcast.normal(0, 0, 3, 4), { x: Math.fround(0.8), y: Math.fround(-0.6) });
  assert.deepEqual(segcast.pointAt(0, 0, 4, 8, 0.25), { x: 1, y: 2 });
  const signs = Int8Array.of(-1, 0, 1);
  assert.deepEqual(segcast.sideBatch(wallAt(1), { x: floats(0, 1, 2), y: 0 }).side, signs);
  assert.deepEqual(segcast.sideBatch(wallAt(floats(2, 1, 0)), { x: 1, y: 0 }).side, signs);
});

await test('paths of one length share the points, and grids check their size', () => {
  const points = { x: floats(0, 1, 2, 3), y: 0 };
  assert.deepEqual(segcast.segmentsFromPaths(points).ax, floats(0, 1, 2));
  assert.deepEqual(segcast.segmentsFromPaths(points, { length: 2 }).ax, floats(0, 2));
  assert.throws(() => segcast.segmentsFromPaths(points, { length: 3 }), { status: -12 });
  const grid = { width: 3, height: 3, solid: new Uint8Array(8) };
  assert.throws(() => segcast.segmentsFromTiles(grid), /9 tiles, but its columns have 8/);
});

await test('a back end can be chosen by name', () => {
  const scene = threeWalls();
  assert.deepEqual([segcast.backends[0], segcast.backends.at(-1)], [segcast.backend, 'scalar']);
  assert.equal(scene.closestOne(0, 0, 8, 0, { backend: 'scalar' }).t, 0.25);
  assert.throws(() => scene.closestOne(0, 0, 8, 0, { backend: 'avx2' }), { status: -15 });
});
