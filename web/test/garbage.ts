// Prints the bytes that calls allocate on the JavaScript heap. garbage.test.ts sets the engine up.
import { setImmediate } from 'node:timers/promises';
import { getHeapSpaceStatistics } from 'node:v8';
import { type ColumnName, Hit, NONE, type TableOf } from '../src/index.js';
import { segcast, threeWalls } from './room.js';

const CALLS = 3000;

/** New objects start in this space. */
function youngBytes(): number {
  const young = getHeapSpaceStatistics().find((space) => space.space_name === 'new_space');
  return young?.space_used_size ?? NaN;
}

/** Bytes for each call in the last round. In the first ones, tables grow and the engine compiles. */
function garbageOf(rounds: number, run: (i: number) => unknown): number {
  let bytes = NaN;
  for (let round = 0; round < rounds; round++) {
    gc?.({ type: 'minor' });
    const before = youngBytes();
    for (let i = 0; i < CALLS; i++) run(i);
    bytes = youngBytes() - before;
  }
  return bytes / CALLS;
}

function into<Name extends ColumnName>(...names: Name[]): { out: TableOf<Name> } {
  return { out: segcast.table(0, names) };
}

const scene = threeWalls();

function frame(): () => void {
  const bodies = segcast.table(2, ['ax', 'bx'], { ay: 9.5, by: 9.5, radius: 0.5, id: NONE });
  const crowd = segcast.table(2, ['x', 'y', 'z', 'dx', 'dy', 'dz'], { range: 2.5, fov: 99.5 });
  crowd.x.set([2.5, 3.5]);
  crowd.dx.fill(0.7);
  const solid = new Uint8Array(8).fill(1, 3, 4);
  const cells = { width: 4, height: 2, solid, tileWidth: 2, materialTop: Float32Array.of(0, 1.5) };
  const pairs = segcast.table(1, ['observer'], { target: 1 });
  const flight = { ...into('flags'), impacts: into('id', 'x').out };
  const [hits, contacts, blocked] = [into('t', 'segment'), into('offsets', 'id'), into('blocked')];
  const [lists, nearest, bits] = [into('offsets', 'target'), into('nearest'), into('bits')];
  const [polygons, distances] = [into('offsets', 'x', 'y'), into('distance')];
  const [shares, inPlace] = [into('exposure', 'absorption'), { out: crowd }];
  const walls = into('ax', 'ay', 'bx', 'by', 'solid', 'top');
  const chunk = scene.addChunk();
  return () => {
    scene.setMoving(bodies);
    scene.updateMoving(bodies);
    scene.setEnabled(3, true);
    scene.replaceChunk(chunk, segcast.segmentsFromTiles(cells, walls));
    scene.fly(crowd, flight);
    scene.getSegments(scene.closest(crowd, hits), walls);
    scene.all(crowd, contacts);
    scene.blocked(crowd, blocked);
    scene.absorption(crowd, shares);
    scene.sightLists(crowd, undefined, lists);
    scene.sightNearest(crowd, undefined, nearest);
    scene.sightMatrix(crowd, undefined, bits);
    scene.exposure(crowd, undefined, pairs, shares);
    scene.view(crowd, polygons);
    scene.scan(crowd, 4, distances);
    scene.fog(crowd, cells, bits);
    scene.nearest(crowd, distances);
    scene.overlaps(crowd, contacts);
    scene.nearestFree(crowd, inPlace);
  };
}

// The engine would box a computed fraction to pass it, so these are constants and whole numbers.
function rays(): (i: number) => void {
  const thin = { out: new Hit(), ignore: 70 };
  const round = { ...thin, radius: 0.25, safe: true };
  return (i) => {
    scene.closestOne(0.5, i % 5, 7.5, 0.5, thin);
    scene.castOne(0.5, i % 5, 7.5, 0.5, round);
    scene.blockedOne(0.5, i % 5, 7.5, 0.5);
  };
}

/** By how many scenes' worth the module's memory grows, while so many are made and dropped. */
async function abandon(scenes: number): Promise<number> {
  const witness = segcast.table(1, ['x']);
  const x = Float32Array.from({ length: 20_000 }, (_, i) => i);
  const walls = { ax: x, ay: 0, bx: x, by: 1 };
  const before = witness.x.buffer.byteLength;
  let size = 0;
  for (let i = 0; i < scenes; i++) {
    size = segcast.createScene(walls, { mesh: false }).getInfo().bytes;
    gc?.();
    await setImmediate();
  }
  return (witness.x.buffer.byteLength - before) / size;
}

const bytes = {
  frame: garbageOf(2, frame()),
  rays: garbageOf(20, rays()),
  arrays: garbageOf(1, () => scene.blocked({ x: 0, y: 0, dx: 8, dy: 0 })),
};
console.log(JSON.stringify({ bytes, scenesKept: await abandon(30) }));
