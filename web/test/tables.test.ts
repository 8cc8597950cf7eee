/* eslint-disable @typescript-eslint/no-misused-spread -- a spread table is a batch */
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { load, type Table } from '../src/index.js';
import { floats, segcast, threeWalls, words } from './room.js';

const MEGABYTE = 2 ** 20;
const wall = { ax: 2, ay: -1, bx: 2, by: 1 };
const along = { x: 0, y: 0, dx: 8, dy: 0 };

await test('only the rows in use are cast, and only the chosen columns found', () => {
  const rays = segcast.table(3, ['x'], { y: 0, dx: 8, dy: 0 });
  rays.x.set([0, 3, 5]);
  rays.resize(2);
  const out = segcast.table(0, ['segment']);
  assert.equal(threeWalls().closest(rays, { out }), out);
  assert.deepEqual([out.count, out.segment, 't' in out], [2, words(0, 1), false]);
  assert.deepEqual(threeWalls().closest({ ...rays, mask: 4 }).segment, words(2, 2));
  rays.resize(100);
  assert.deepEqual(rays.x.slice(0, 4), floats(0, 3, 5, 0));
});

await test('a plain batch may have a count of its own, which is not read', () => {
  const rays = { ...along, x: floats(0, 3), count: 1 };
  assert.equal(threeWalls().closest(rays).t.length, 2);
});

await test("a table survives the memory's growth, and its old arrays are refused", async () => {
  const own = await load();
  const scene = own.createScene(wall);
  const rays = own.table(1, ['x'], { y: 0, dx: 8, dy: 0 });
  const old = rays.x.fill(1);
  own.reserve(64 * MEGABYTE);
  assert.deepEqual([old.length, rays.x], [0, floats(1)]);
  assert.throws(() => scene.closest({ ...along, x: old }), /x was emptied .* from its table/);
  const { x } = rays;
  own.table(8 * MEGABYTE, ['t']);
  assert.equal(rays.x, x, 'reserved memory is there already');
});

await test('the memory may grow in the middle of a call', async () => {
  const own = await load();
  const count = 400_000;
  const { x } = own.table(count, ['x']);
  const rays = { ...along, x: x.fill(1), y: new Float32Array(count) };
  const out = own.table(0, ['t', 'segment', 'id', 'x', 'y', 'nx', 'ny', 'offsets', 'ray']);
  const scene = own.createScene(wall);
  assert.equal(x.length, count);
  scene.all(rays, { out });
  assert.equal(x.length, 0, 'it did grow');
  assert.deepEqual([out.count, out.offsets[count], out.t[count - 1]], [count, count, 0.125]);
});

await test('bullets in a table fly in place, and impacts are listed on request', () => {
  const scene = threeWalls();
  const bullets = segcast.table(500, ['x', 'y', 'dx', 'dy', 'bounces']);
  const impacts = segcast.table(0, ['id']);
  bullets.x.fill(3);
  bullets.dx.fill(2);
  scene.fly(bullets, { out: bullets });
  assert.deepEqual([bullets.dx[499], bullets.bounces[499]], [-2, 1]);
  scene.fly(bullets, { out: bullets, impacts });
  assert.deepEqual([bullets.dx[499], impacts.count, impacts.id[499]], [2, 500, 70]);
});

await test('fog accumulates in a table', () => {
  const scene = threeWalls();
  const cells = { width: 8, height: 1, originY: -0.5 };
  const options = { out: segcast.table(0, ['bits']), accumulate: true };
  assert.equal(scene.fog({ x: 1, y: 0 }, cells, options).bits[0], 0b11);
  assert.equal(scene.fog({ x: 5, y: 0 }, cells, options).bits[0], 0b110011);
  assert.throws(() => scene.fog({ x: 5, y: 0 }, cells, { accumulate: true }), /needs an out/);
});

await test('a misused table is refused, with the cause', async () => {
  const scene = threeWalls();
  const rays = segcast.table(2, ['x', 'y', 'dx', 'dy']);
  const into = (out: Table) => () => scene.closest(rays, { out });
  assert.throws(into(rays), /the output x is also an input/);
  assert.throws(into(segcast.table(0, ['flags'])), /needs one of: t, segment/);
  assert.throws(into({ t: floats(0, 0) } as unknown as Table), /must be a table/);
  assert.throws(into((await load()).table(2, ['t'])), /of the same load/);
  assert.throws(() => scene.closest({ ...rays, mask: words(1) }), /mask has 1 .* table has 2/);
  assert.throws(() => segcast.table(1, ['w' as 'x']), /no column is called w/);
  assert.throws(() => segcast.table(-1, ['x']), /count must be a whole number/);
  assert.throws(rays.resize.bind(rays, 2 ** 30), { status: -2 });
  assert.equal(scene.closest(rays).t.length, 2);
  rays.destroy();
  rays.destroy();
  assert.throws(() => scene.closest(rays), /table has been destroyed/);
});
