// Defaults, solids, heights and cover, with answers that can be worked out by hand.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { type MadeSegments, NONE, type Paths, PathSolid, SolidSide } from '../src/index.js';
import { floats, segcast, words } from './room.js';

function square(side: number, paths: Paths = {}): MadeSegments {
  const corners = { x: floats(0, side, side, 0), y: floats(0, 0, side, side) };
  return segcast.segmentsFromPaths(corners, { closed: true, ...paths });
}

function assertNear(actual: number, expected: number, within = 1e-4): void {
  assert.ok(Math.abs(actual - expected) <= within, `${actual} is not ${expected}`);
}

await test('nothing has an id that it was not given, so no bullet ignores a wall', () => {
  const { id, ...walls } = square(10);
  assert.deepEqual(id, words(NONE, NONE, NONE, NONE));
  const [x, y, dx, dy] = [5, 5, 8, 0].map((value) => new Float32Array(4).fill(value));
  segcast.createScene(walls).fly({ x, y, dx, dy, ignore: words(0, 1, 2, 3) });
  for (const end of x) assertNear(end, 7);
});

await test('a body leaves a wall that it touches', () => {
  const body = { x: floats(0.5), y: floats(0), dx: floats(1), dy: floats(0), radius: 0.5 };
  segcast.createScene({ ax: 0, ay: -9, bx: 0, by: 9 }).fly(body);
  assert.deepEqual(body.x, floats(1.5));
});

await test('an observer never sees a target with its own id', () => {
  const crowd = { x: floats(0, 1, 3), y: 0, id: words(7, 8, 9) };
  assert.deepEqual(segcast.createScene().sightNearest(crowd, { ...crowd }).nearest, words(1, 0, 1));
});

await test("the queries' working memory is kept until it is released", () => {
  segcast.createScene(square(10)).view({ x: 5, y: 5 });
  assert.ok(segcast.releaseMemory() > 0);
  assert.equal(segcast.releaseMemory(), 0);
});

await test('an option that would be ignored is refused', () => {
  const scene = segcast.createScene(square(10));
  const [ray, filter] = [
    { x: 5, y: 5, dx: 8, dy: 0 },
    { radius: 1, skipEnd: true },
  ];
  assert.throws(() => scene.closest(ray, filter), /radius is a column, not an option/);
  assert.throws(() => scene.blockedOne(5, 5, 9.5, 5, filter), /need castOne/);
  assert.throws(() => scene.castOne(5, 5, 9, 5, { ...filter, ...{ z: 1 } }), /no z/);
});

await test('a closed path is a crate, a room or plain walls, as its `solid` says', () => {
  const probes = { x: floats(2, 9), y: 2 };
  const inside = (solid?: number): number[] => [
    ...segcast.createScene(square(4, { solid })).inside(probes).inside,
  ];
  assert.deepEqual(
    [inside(PathSolid.inside), inside(PathSolid.outside)],
    [
      [1, 0],
      [0, 1],
    ],
  );
  assert.throws(inside.bind(null, undefined), { status: -18, message: /solid/ });
  assert.equal(square(4, { solid: PathSolid.inside }).solid?.[0], SolidSide.behind);
});

await test('contacts enter and leave solid, and a lamp on a face lights its room', () => {
  const walls = segcast.segmentsFromTiles({
    width: 7,
    height: 1,
    solidOutside: true,
    solid: Uint8Array.of(0, 0, 0, 1, 0, 0, 0),
  });
  const scene = segcast.createScene(walls);
  const { entering } = scene.all({ x: 1, y: 0.5, dx: 4, dy: 0 }, { entering: true });
  assert.deepEqual(entering, Int8Array.of(1, -1));
  const { x } = scene.view({ x: 3, y: 0.5 });
  assert.deepEqual([Math.min(...x), Math.max(...x)], [0, 3]);
});

await test('nearestFree finds the way out, in new arrays or in place', () => {
  const scene = segcast.createScene(square(10, { solid: PathSolid.inside }));
  const probes = segcast.table(2, ['x'], { radius: 0.5, y: 5 });
  probes.x.set([0.2, -3]);
  const { x, y } = scene.nearestFree(probes);
  assert.ok(x[0] < -0.5 && x[0] > -0.51 && x[1] === -3);
  assertNear(y[0], 5, 0.1);

  const bodies = segcast.table(2, ['x', 'y'], { radius: 0.5 });
  bodies.x.set(probes.x);
  bodies.y.fill(5);
  scene.nearestFree(bodies, { out: bodies });
  assert.deepEqual([bodies.x, bodies.y], [x, y]);
  const swapped = { x: bodies.y, y: bodies.x };
  assert.throws(() => scene.nearestFree(swapped, { out: bodies }), /also an input/);

  const cupboard = segcast.createScene(square(1, { solid: PathSolid.outside }));
  assert.deepEqual(cupboard.nearestFree({ x: 0.5, y: 0.5, radius: 1 }).x, floats(NaN));
});

await test('a low wall hides only what is just behind it', () => {
  const scene = segcast.createScene({ ax: 4, ay: -5, bx: 4, by: 5, top: 2 });
  const [eye, x] = [{ x: 0, y: 0, z: 5 }, floats(10, 5)];
  assert.deepEqual(
    scene.blocked({ ...eye, endX: x, endY: 0, endZ: 0 }).blocked,
    Uint8Array.of(0, 1),
  );
  assert.deepEqual(scene.sightLists(eye, { x, y: 0, z: 0 }).target, words(0));
  const ground = { width: 10, height: 1, originY: -0.5, z: 0 };
  assert.equal(scene.fog(eye, ground).bits[0], 0b1110001111);
  assert.throws(() => scene.blocked({ ...eye, dx: 1, dy: 0 }), { status: -19 });
});

await test('a ray lands on a roof, and a bullet bounces off it', () => {
  const scene = segcast.createScene(square(4, { solid: PathSolid.inside, top: 2 }));
  const hits = scene.closest({ x: -1, y: 2, z: 5, dx: 3, dy: 0, dz: -5 }, { safe: true });
  assert.deepEqual(
    [hits.t, hits.z, hits.nx, hits.nz],
    [0.6, 2, 0, 1].map((value) => floats(value)),
  );
  assert.ok(hits.safeZ[0] > 2);

  const [x, y, z, dx, dy, dz] = [2, 2, 3, 0, 0, -4].map((value) => floats(value));
  const { impacts } = scene.fly({ x, y, z, dx, dy, dz });
  assert.deepEqual([impacts.dz, dz], [floats(-4), floats(4)]);
  assertNear(z[0], 5);
});

await test('materials give tiles their heights and densities', () => {
  const row = { width: 3, height: 1, solid: Uint8Array.of(1, 0, 2) };
  assert.equal(segcast.segmentsFromTiles(row).top, undefined);
  const made = segcast.segmentsFromTiles({ ...row, materialTop: [0, 2], materialDensity: [0, 3] });
  assert.deepEqual(new Set(made.top), new Set([2, Infinity]));
  const rays = { x: -1, y: 0.5, dx: 5, dy: 0, z: floats(1, 9), dz: 0 };
  const { absorption } = segcast.createScene(made).absorption(rays);
  assertNear(absorption[0], 4);
  assertNear(absorption[1], 1);
  assert.throws(() => segcast.segmentsFromTiles({ ...row, materialDensity: [0, -1] }), {
    status: -20,
  });
});

await test('a body shows through a door that is ajar', () => {
  const scene = segcast.createScene({ ax: 9, ay: floats(-5, 0.4), bx: 9, by: floats(0.05, 5) });
  const [eye, body] = [
    { x: 0, y: 0 },
    { x: 10, y: 0, targetRadius: 0.5 },
  ];
  assert.deepEqual(scene.sightLists(eye, body).target, words(0));
  assertNear(scene.exposure(eye, body, { observer: 0, target: 0 }).exposure[0], 0.35 / 0.9);
});

await test('smoke absorbs by the length of the way through it', () => {
  const scene = segcast.createScene({ ax: 0, ay: 0, bx: 0, by: 0, radius: 3 });
  const { absorption } = scene.absorption({ x: 2.9, y: 0, endX: floats(2.8, -50), endY: 0 });
  assertNear(absorption[0], 0.1);
  assertNear(absorption[1], 5.9);
});
