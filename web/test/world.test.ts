// The playground's simulation, without a page.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { World } from '../playground/world.js';
import { segcast } from './room.js';

await test('speed does not depend on the frame rate', () => {
  for (const rate of [15, 60, 240]) {
    const world = new World(segcast);
    world.agents.setCount(1);
    world.agents.place(0, { x: 400, y: 300 }, 0);
    for (let frame = 0; frame < rate; frame++) world.step(1 / rate);
    assert.ok(Math.abs(world.agents.table.x[0] - 430) < 0.01, `at ${rate} frames a second`);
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
  assert.ok(scene.inside(world.bullets.table).inside.every((inside) => inside === 0));
});

await test('the lamp stays out of solid', () => {
  const world = new World(segcast);
  for (const point of [
    { x: 140, y: 300 },
    { x: 95, y: 100 },
    { x: 80, y: 100 },
    { x: 0, y: 0 },
  ]) {
    world.moveLamp(point);
    world.step(0);
    const { x, y } = world.lamp.table;
    assert.ok(world.terrain.isClear({ x: x[0], y: y[0] }, 0), `from ${point.x}, ${point.y}`);
  }
});
