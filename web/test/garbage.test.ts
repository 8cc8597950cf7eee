// Counts the bytes that calls allocate on the JavaScript heap.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { GCProfiler, getHeapSpaceStatistics, setFlagsFromString } from 'node:v8';
import { type ColumnName, Hit, NONE, type TableOf } from '../src/index.js';
import { segcast, threeWalls } from './room.js';

// Inlining can hide garbage, and what the engine inlines varies from run to run.
setFlagsFromString('--no-turbo-inlining');

/** Measuring allocates a few kilobytes itself, and the smallest object has 12 bytes. */
const CALLS = 5000;
const NOISE = 4;

/** New objects start in this space. */
function youngBytes(): number {
  const young = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
  return young?.space_used_size ?? NaN;
}

/** Bytes for each call of `run`, or infinity if there were enough to start a collection. */
function garbageOf(run: (i: number) => unknown): number {
  const profiler = new GCProfiler();
  profiler.start();
  const before = youngBytes();
  for (let i = 0; i < CALLS; i++) run(i);
  const bytes = youngBytes() - before;
  return profiler.stop().statistics.length > 0 ? Infinity : bytes / CALLS;
}

/** The first rounds allocate, as tables grow and the engine compiles. */
function assertNoGarbage(run: (i: number) => unknown, rounds: number): void {
  let bytes = Infinity;
  for (let round = 0; round < rounds && !(bytes < NOISE); round++) bytes = garbageOf(run);
  assert.ok(bytes < NOISE, `${bytes} bytes for each call`);
}

const scene = threeWalls();

function into<Name extends ColumnName>(...names: Name[]): { out: TableOf<Name> } {
  return { out: segcast.table(0, names) };
}

await test('the count sees the garbage of a call that returns new arrays', () => {
  assert.ok(garbageOf(() => scene.blocked({ x: 0, y: 0, dx: 8, dy: 0 })) > 100);
});

await test('a frame on tables makes no garbage', () => {
  const bodies = segcast.table(2, ['ax', 'bx'], { ay: 9.5, by: 9.5, radius: 0.5, id: NONE });
  const crowd = segcast.table(2, ['x', 'y', 'dx', 'dy'], { radius: 0.1, range: 2.5, fov: 99.5 });
  crowd.x.set([2.5, 3.5]);
  crowd.dx.fill(0.7);
  const cells = { width: 4, height: 2, solid: new Uint8Array(8).fill(1, 3, 4), tileWidth: 2 };
  const flight = { ...into('flags'), impacts: into('id', 'x').out, skipLeaving: true };
  const [hits, contacts, blocked] = [into('t', 'segment'), into('offsets', 'id'), into('blocked')];
  const [lists, nearest, bits] = [into('offsets', 'target'), into('nearest'), into('bits')];
  const [polygons, distances] = [into('offsets', 'x', 'y'), into('distance')];
  const walls = into('ax', 'ay', 'bx', 'by');
  const chunk = scene.addChunk();
  assertNoGarbage(() => {
    scene.setMoving(bodies);
    scene.updateMoving(bodies);
    scene.setEnabled(3, true);
    scene.replaceChunk(chunk, segcast.segmentsFromTiles(cells, walls));
    scene.fly(crowd, flight);
    scene.getSegments(scene.closest(crowd, hits), walls);
    scene.all(crowd, contacts);
    scene.blocked(crowd, blocked);
    scene.sightLists(crowd, undefined, lists);
    scene.sightNearest(crowd, undefined, nearest);
    scene.sightMatrix(crowd, undefined, bits);
    scene.view(crowd, polygons);
    scene.scan(crowd, 4, distances);
    scene.fog(crowd, cells, bits);
    scene.nearest(crowd, distances);
    scene.overlaps(crowd, contacts);
  }, 6);
});

// The engine would box a computed fraction to pass it, so these are constants and whole numbers.
await test('single rays make no garbage of their own, once the engine has optimised them', () => {
  const options = { out: new Hit(), ignore: 70, radius: 0.25, safe: true };
  assertNoGarbage((i) => {
    scene.closestOne(0.5, i % 5, 7.5, 0.5, options);
    scene.castOne(0.5, i % 5, 7.5, 0.5, options);
    scene.blockedOne(0.5, i % 5, 7.5, 0.5);
  }, 500);
});
