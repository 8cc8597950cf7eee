// The playground's simulation, without a page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BLOCKING, HEIGHT, TILE, WIDTH } from '../playground/level.js';
import { World } from '../playground/world.js';
import { ALL, segcast } from './room.js';

/** Every fifth pixel still meets each tile's faces. */
const STEP = ALL ? 1 : 5;

function fillLevel(world: World): void {
  for (let y = TILE / 2; y < HEIGHT; y += TILE) world.paint({ x: 0, y }, { x: WIDTH, y }, true);
}

/** Points all over the level, and checks where the lamp would go. */
function sweep(world: World): void {
  const { scene } = world.terrain;
  const { radius, mask } = world.lamp.table;
  const x = Float32Array.from({ length: WIDTH / STEP + 1 }, (_, column) => STEP * column);
  for (let y = 0; y <= HEIGHT; y += STEP) {
    const lamps = { ...scene.nearestFree({ x, y, radius, mask }), mask };
    assert.ok(
      lamps.x.every((at) => at > TILE && at < WIDTH - TILE),
      `across row ${y}`,
    );
    assert.ok(
      lamps.y.every((at) => at > TILE && at < HEIGHT - TILE),
      `down row ${y}`,
    );
    assert.ok(!scene.inside(lamps).inside.includes(1), `buried in row ${y}`);
    const { offsets } = scene.view({ ...lamps, range: radius / 2 }, { tolerance: 1 });
    assert.ok(
      x.every((_, i) => offsets[i + 1] > offsets[i]),
      `dark in row ${y}`,
    );
  }
}

await test('speed does not depend on the frame rate', () => {
  for (const rate of [8, 60, 240]) {
    const world = new World(segcast);
    world.agents.setCount(1);
    world.agents.place(0, { x: 400, y: 300 }, 0);
    for (let frame = 0; frame < rate / 4; frame++) world.step(1 / rate);
    assert.ok(Math.abs(world.agents.table.x[0] - 407.5) < 0.01, `at ${rate} frames a second`);
  }
});

await test('a change in the number of agents leaves the others where they are', () => {
  const { agents } = new World(segcast);
  agents.setCount(10);
  const before = agents.table.x.slice(0, 8);
  agents.setCount(500);
  agents.setCount(8);
  assert.deepEqual(agents.table.x.slice(0, 8), before);
});

await test('building and digging change what is blocked, across chunks, and lose no bullet', () => {
  const world = new World(segcast);
  const { scene } = world.terrain;
  world.bullets.setCount(1000);
  world.paint({ x: 470, y: 310 }, { x: 490, y: 310 }, true);
  assert.equal(scene.closestOne(400, 310, 550, 310).x, 460);
  world.paint({ x: 470, y: 310 }, { x: 470, y: 310 }, false);
  assert.equal(scene.closestOne(400, 310, 550, 310).x, 480);
  world.paint({ x: -50, y: 150 }, { x: 1000, y: 150 }, false);
  for (let frame = 0; frame < 40; frame++) world.step(0.1);
  assert.equal(world.countEscaped(), 0);
  world.bullets.place(0, { x: -5, y: 150 });
  assert.equal(world.countEscaped(), 1);
});

await test('the lamp is lit wherever it is aimed, before and after building', () => {
  const world = new World(segcast);
  sweep(world);
  // These join tiles, a pillar, a block, a low wall, the pink wall and the border.
  world.paint({ x: 30, y: 290 }, { x: 650, y: 290 }, true);
  world.paint({ x: 350, y: 30 }, { x: 350, y: 400 }, true);
  world.paint({ x: 500, y: 380 }, { x: 900, y: 500 }, true);
  sweep(world);
});

await test('movers wait while the level is full, and then come into a new room', () => {
  const world = new World(segcast);
  const counts = (): number[] =>
    [world.lamp, world.robot, world.agents, world.bullets].map(({ table }) => table.count);
  world.bullets.setCount(20_000);
  fillLevel(world);
  world.step(0.1);
  assert.deepEqual(counts(), [0, 0, 0, 0]);

  world.paint({ x: 50, y: 50 }, { x: 90, y: 50 }, false);
  for (let frame = 0; frame < 3; frame++) world.step(0.1);
  assert.deepEqual(counts(), [1, 1, 12, 20_000]);
  assert.equal(world.countEscaped(), 0);
  assert.ok(world.agents.table.x.slice(0, 12).every((x) => x > 40 && x < 100));
});

await test('two agents who see each other are one pair', () => {
  const world = new World(segcast);
  const posts = [400, 440, 480].map((x, i) => ({ x, y: 310, heading: i === 1 ? Math.PI : 0 }));
  world.agents.reset(posts);
  world.step(0);
  const pairs: unknown[] = [];
  assert.equal(
    world.visitPairs((...pair) => pairs.push(pair)),
    2,
  );
  assert.deepEqual(pairs, [
    [0, 1, true],
    [0, 2, false],
  ]);
});

await test('the tower sees over a low wall that stops everyone else, but not just behind it', () => {
  const world = new World(segcast);
  const exposureAt = (x: number, y: number): number => {
    world.moveLamp({ x, y });
    world.step(0);
    return world.tower.exposure;
  };
  assert.deepEqual([exposureAt(405, 260), exposureAt(385, 320)], [0, 1]);
  assert.ok(world.terrain.scene.blockedOne(385, 320, 425, 207, { mask: BLOCKING }));
});
