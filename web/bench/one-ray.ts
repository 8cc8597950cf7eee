// Times one ray to a call, in this module and in another build of it, in interleaved rounds.
// Usage: npm run bench -- OTHER/web/dist/src/index.js
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import * as ours from '../src/index.js';

const [WALLS, RAYS, ROUNDS] = [2000, 4096, 15];
const [LEVEL_SIZE, WALL_REACH, RAY_REACH] = [1000, 20, 150];
const ROUND_MICROSECONDS = 50_000;

let seed = 1;
function random(): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

function scatter(length: number, reach: number): Record<'ax' | 'ay' | 'bx' | 'by', Float32Array> {
  const [ax, ay] = [0, 1].map(() => Float32Array.from({ length }, () => LEVEL_SIZE * random()));
  const [bx, by] = [ax, ay].map((start) => start.map((at) => at + reach * (2 * random() - 1)));
  return { ax, ay, bx, by };
}

/** Casts every ray, and returns the sum of their t. */
type Pass = () => number;

const walls = scatter(WALLS, WALL_REACH);
const { ax, ay, bx, by } = scatter(RAYS, RAY_REACH);

function batchesOfOne(scene: ours.Scene): Pass {
  return () => {
    let sum = 0;
    for (let i = 0; i < RAYS; i++) {
      sum += scene.closest({ x: ax[i], y: ay[i], endX: bx[i], endY: by[i] }).t[0];
    }
    return sum;
  };
}

function singleRays(scene: ours.Scene): Pass {
  const options = { out: new ours.Hit() };
  return () => {
    let sum = 0;
    for (let i = 0; i < RAYS; i++) sum += scene.closestOne(ax[i], ay[i], bx[i], by[i], options).t;
    return sum;
  };
}

/** Nanoseconds of the process's CPU time for each ray, the garbage collector's included. */
function time(pass: Pass): number {
  const start = process.cpuUsage();
  for (let passes = 1; ; passes++) {
    pass();
    const { user, system } = process.cpuUsage(start);
    if (user + system >= ROUND_MICROSECONDS) return (1000 * (user + system)) / (passes * RAYS);
  }
}

if (process.argv.length !== 3) {
  console.error('usage: npm run bench -- OTHER/web/dist/src/index.js');
  process.exit(2);
}
const otherPath = resolve(process.env.INIT_CWD ?? '.', process.argv[2]);
const other = await ((await import(pathToFileURL(otherPath).href)) as typeof ours).load();
const segcast = await ours.load();
const scene = segcast.createScene(walls);
const entries = [
  { name: `${other.version} closest`, pass: batchesOfOne(other.createScene(walls)) },
  { name: `${segcast.version} closest`, pass: batchesOfOne(scene) },
  { name: `${segcast.version} closestOne`, pass: singleRays(scene) },
];
if (new Set(entries.map(({ pass }) => pass())).size > 1) throw new Error('the answers differ');

const rounds = Array.from({ length: ROUNDS }, () => entries.map(({ pass }) => time(pass)));
const medians = entries.map(
  (_, i) => rounds.map((row) => row[i]).sort((a, b) => a - b)[ROUNDS >> 1],
);
console.log(`Node ${process.version}, ${WALLS} walls, median of ${ROUNDS} rounds`);
for (const [i, { name }] of entries.entries()) {
  const [each, ratio] = [medians[i].toFixed(0), (medians[0] / medians[i]).toFixed(1)];
  console.log(`${name.padEnd(18)}${each.padStart(8)} ns a ray${ratio.padStart(8)}x`);
}
