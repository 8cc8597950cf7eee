// The module against the native library, through every column of every query.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import type { Agents, Bullets, ColumnName, Segments, Table, Tiles } from '../src/index.js';
import { type Group, runFixture } from './fixture.js';
import { segcast } from './room.js';

const native = runFixture();
const namesOf = (group: string): ColumnName[] => Object.keys(native[group]) as ColumnName[];

function tableLike(group: string): Table {
  const table = segcast.table(Object.values(native[group])[0].length, namesOf(group));
  for (const name of namesOf(group)) table[name].set(native[group][name]);
  return table;
}

function compare(group: string, result: object): void {
  const rows = 'count' in result ? (result as Table).count : undefined;
  for (const [name, expected] of Object.entries(native[group])) {
    const length = rows !== undefined && name === 'offsets' ? expected.length : rows;
    const actual = (result as Partial<Group>)[name]?.slice(0, length);
    assert.deepEqual(actual, expected, `${group}.${name}`);
  }
}

function compareAll(inTables: boolean): void {
  const unused = new Set(Object.keys(native));
  const input = (group: string): never => {
    unused.delete(group);
    return (inTables ? tableLike(group) : structuredClone(native[group])) as never;
  };
  // Only a table can have the column `ray`.
  const out = (group: string): Table | undefined =>
    inTables || 'ray' in native[group] ? segcast.table(0, namesOf(group)) : undefined;
  const check = (group: string, ask: (options: { out?: Table }) => object): void => {
    unused.delete(group);
    compare(group, ask({ out: out(group), ...{ safe: true, entering: true } }));
  };

  unused.delete('materials');
  const tiles = (): Tiles => ({
    ...(input('tiles') as object),
    ...native.materials,
    ...{ width: 12, height: 8, originX: 3, originY: -2, tileWidth: 8, tileHeight: 11 },
    solidOutside: true,
    window: { column: 2, row: 1, width: 20, height: 5 },
  });
  check('segmentsFromTiles', (to) => segcast.segmentsFromTiles(tiles(), to));
  check('unmerged', (to) => segcast.segmentsFromTiles({ ...tiles(), unmerged: true }, to));
  check('segmentsFromPaths', (to) =>
    segcast.segmentsFromPaths(input('points'), input('paths'), to),
  );

  const walls: Segments = input('walls');
  const scene = segcast.createScene(walls, { mesh: inTables });
  scene.setMoving(input('moving'));
  scene.addChunk(input('segmentsFromPaths'));
  check('getSegments', (to) => scene.getSegments(input('numbers'), to));

  const timed = { extra: input('extra'), withMotion: true, skipLeaving: true };
  const few = { maxPerRay: 2, onePerCollidable: true, skipEnd: true };
  check('closest', (to) => scene.closest(input('rays'), { ...timed, ...to }));
  check('blocked', (to) => scene.blocked(input('rays'), { skipStart: true, ...to }));
  check('all', (to) => scene.all(input('rays'), { ...few, ...to }));
  check('absorption', (to) => scene.absorption(input('thinRays'), to));
  check('flatClosest', (to) => segcast.flatClosest(walls, input('thinRays'), to));
  check('flatBlocked', (to) => segcast.flatBlocked(walls, input('thinRays'), to));
  check('flatAll', (to) => segcast.flatAll(walls, input('thinRays'), to));

  const bullets: Bullets = input('bullets');
  const impacts = out('impacts');
  const flight = scene.fly(bullets, { safe: true, entering: true, maxLegs: 2, impacts });
  check('impacts', () => flight.impacts);
  check('fly', () => ({ ...bullets, ...flight }));

  const [observers, targets]: Agents[] = [input('observers'), input('targets')];
  check('sightLists', (to) => scene.sightLists(observers, targets, to));
  check('sightMatrix', (to) => scene.sightMatrix(observers, undefined, to));
  check('sightAny', (to) => scene.sightAny(observers, targets, to));
  check('sightNearest', (to) => scene.sightNearest(observers, targets, to));
  check('sightPairs', (to) => scene.sightPairs(observers, targets, input('pairs'), to));
  check('exposure', (to) => scene.exposure(observers, targets, input('pairs'), to));

  check('view', (to) => scene.view(observers, { tolerance: 0.05, ...to }));
  check('scan', (to) => scene.scan(observers, 7, to));
  check('scanBeams', (to) => scene.scan(observers, input('beams'), to));
  check('fog', (to) => scene.fog(input('scouts'), tiles(), to));

  check('nearest', (to) => scene.nearest(input('probes'), to));
  check('overlaps', (to) => scene.overlaps(input('probes'), to));
  check('inside', (to) => scene.inside(input('probes'), to));
  check('nearestFree', (to) => scene.nearestFree(input('probes'), to));
  check('side', (to) => segcast.sideBatch(input('lines'), { x: walls.ax, y: walls.ay }, to));
  check('lineCrosses', (to) => segcast.lineCrossesBatch(input('lines'), walls, to));
  check('segmentsMeet', (to) => segcast.segmentsMeetBatch(input('lines'), walls, to));
  assert.deepEqual([...unused], []);
}

await test("the fixture's columns would show a mistake", () => {
  const zero = Object.entries(native).flatMap(([group, columns]) =>
    Object.entries(columns).flatMap(([name, values]) =>
      values.some(Boolean) ? [] : `${group}.${name}`,
    ),
  );
  // A level scan meets no roof.
  assert.deepEqual(zero, ['scan.nz', 'scanBeams.nz']);
});

await test("plain arrays give the C library's bits", () => {
  compareAll(false);
});

await test("tables give the C library's bits", () => {
  compareAll(true);
});
