import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BulletFlag, type Bullets } from '../src/index.js';
import { floats, threeWalls, words } from './room.js';

/** Bullets midway between the first two walls. */
function between(count: number, speed: number): Bullets {
  const [x, y, dx, dy] = [3, 0, speed, 0].map((value) => new Float32Array(count).fill(value));
  return { x, y, dx, dy };
}

await test('a bullet bounces in place and reports the impact', () => {
  const bullets = { ...between(2, 2), dx: floats(0.5, 2), bouncesLeft: words(5, 5) };
  const { bounces, flags, impacts } = threeWalls().fly(bullets);
  assert.deepEqual([bullets.dx, bullets.bouncesLeft], [floats(0.5, -2), words(5, 4)]);
  assert.ok(bullets.x[0] === 3.5 && Math.abs(bullets.x[1] - 3) < 1e-4);
  assert.deepEqual([bounces, flags], [words(0, 1), words(0, 0)]);
  assert.deepEqual([impacts.bullet, impacts.id], [words(1), words(71)]);
  assert.deepEqual([impacts.x, impacts.dx, impacts.dy], [floats(4), floats(2), floats(0)]);
});

await test('bounce masks, loss and the cap on legs reach the library', () => {
  const scene = threeWalls();
  const bullets = { ...between(2, 2), bounceMask: words(1, 2), loss: 0.5 };
  assert.deepEqual(scene.fly(bullets).flags, words(BulletFlag.stopped, 0));
  assert.deepEqual(bullets.dx, floats(0, -1));
  assert.deepEqual(scene.fly(between(1, 20), { maxLegs: 2 }).flags, words(BulletFlag.capped));
});

await test('a long list of impacts advances no bullet twice', () => {
  const bullets = between(5000, 2);
  assert.equal(threeWalls().fly(bullets).impacts.t.length, 5000);
  assert.ok(bullets.dx.every((dx) => dx === -2));
});

await test('a column that fly overwrites cannot be a number', () => {
  const bullets = { ...between(2, 2), x: 3 } as unknown as Bullets;
  assert.throws(() => threeWalls().fly(bullets), /x must be a typed array/);
});
