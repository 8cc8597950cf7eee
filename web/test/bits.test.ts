// The module against the native library, through every column of every query. See native.c.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import type { Agents, Bullets, ColumnName, Segments, Table, Tiles } from '../src/index.js';
import { type Column, COLUMN_TYPES } from '../src/layouts.js';
import { inWeb, segcast, words } from './room.js';

type Columns = Partial<Record<ColumnName, Column>>;

function runNative(): Record<string, Columns> {
  const library = process.env.SEGCAST_LIBRARY ?? inWeb('../build/library/src/libsegcast.a');
  const program = fileURLToPath(new URL('native', import.meta.url));
  const include = `-I${inWeb('../include')}`;
  execFileSync('cc', [include, inWeb('test/native.c'), library, '-lm', '-o', program]);
  const groups: Record<string, Columns> = {};
  for (const line of execFileSync(program, { maxBuffer: 1e8 }).toString().trim().split('\n')) {
    const [group, name, ...bits] = line.split(' ') as [string, ColumnName, ...string[]];
    const type = COLUMN_TYPES[name];
    const raw = type.BYTES_PER_ELEMENT === 4 ? Uint32Array : Uint8Array;
    (groups[group] ??= {})[name] = new type(new raw(bits.map(Number)).buffer);
  }
  return groups;
}

const native = runNative();
const namesOf = (group: string): ColumnName[] => Object.keys(native[group]) as ColumnName[];

function tableLike(group: string): Table {
  const table = segcast.table(96, namesOf(group));
  for (const name of namesOf(group)) table[name].set(native[group][name] ?? []);
  return table;
}

function compare(group: string, result: object): void {
  for (const name of namesOf(group)) {
    const expected = native[group][name] ?? assert.fail();
    const actual = (result as Columns)[name];
    const rows = 'count' in result ? (result as Table).count : undefined;
    const length = rows !== undefined && name === 'offsets' ? expected.length : rows;
    assert.deepEqual(actual?.slice(0, length), expected, `${group}.${name}`);
    assert.ok(expected.some(Boolean), `${group}.${name} is all zero, and shows nothing`);
  }
}

function compareAll(inTables: boolean): void {
  const input = (group: string): never =>
    (inTables ? tableLike(group) : structuredClone(native[group])) as never;
  const out = (group: string): { out?: Table } =>
    inTables || group === 'all' ? { out: segcast.table(0, namesOf(group)) } : {};
  const check = (group: string, ask: (options: { out?: Table }) => object): void => {
    compare(group, ask(out(group)));
  };

  const [walls, moving]: Segments[] = [input('walls'), input('moving')];
  const scene = segcast.createScene(walls, { mesh: inTables });
  scene.setMoving(moving);
  scene.addChunk(input('chunk'));

  const tiles = (): Tiles => ({
    ...(input('tiles') as object),
    ...{ width: 12, height: 8, originX: 3, originY: -2, tileWidth: 8, tileHeight: 11 },
    solidOutside: true,
    window: { column: 2, row: 1, width: 20, height: 5 },
    materialLayers: [0, 3, 1],
  });
  const paths = { length: words(90, 6), closed: Uint8Array.of(0, 1), id: words(4, 8) };
  check('merged', (to) => segcast.segmentsFromTiles(tiles(), to));
  check('unmerged', (to) => segcast.segmentsFromTiles({ ...tiles(), unmerged: true }, to));
  check('paths', (to) => segcast.segmentsFromPaths(input('corners'), paths, to));

  const options = { extra: input('extra'), withMotion: true, skipLeaving: true, safe: true };
  check('closest', (to) => scene.closest(input('rays'), { ...options, ...to }));
  check('blocked', (to) => scene.blocked(input('rays'), { ...options, ...to }));
  check('all', (to) => scene.all(input('rays'), { ...options, ...to }));
  check('getSegments', (to) => scene.getSegments(input('numbers'), to));

  const bullets: Bullets = input('bullets');
  const impacts = out('impacts').out;
  const flight = scene.fly(bullets, { safe: true, impacts });
  compare('impacts', flight.impacts);
  compare('flight', { ...bullets, ...flight });

  const [observers, targets]: Agents[] = [input('observers'), input('targets')];
  check('sightLists', (to) => scene.sightLists(observers, targets, { skipSelf: true, ...to }));
  check('sightMatrix', (to) => scene.sightMatrix(observers, undefined, to));
  check('sightAny', (to) => scene.sightAny(observers, targets, to));
  check('sightNearest', (to) => scene.sightNearest(observers, targets, to));
  check('sightPairs', (to) => scene.sightPairs(observers, targets, input('pairs'), to));

  const shape = { tolerance: 0.05, box: { lowX: -1, lowY: -2, highX: 103, highY: 104 } };
  check('view', (to) => scene.view({ ...observers, range: undefined }, { ...shape, ...to }));
  check('scan', (to) => scene.scan(observers, 7, { safe: true, ...to }));
  check('scanTable', (to) => scene.scan(observers, input('beams'), { safe: true, ...to }));
  check('fog', (to) => scene.fog(observers, tiles(), to));

  check('nearest', (to) => scene.nearest(input('probes'), to));
  check('overlaps', (to) => scene.overlaps(input('probes'), to));
  check('inside', (to) => scene.inside(input('probes'), to));
  check('side', (to) => segcast.sideBatch(walls, input('probes'), to));
  check('crosses', (to) => segcast.lineCrossesBatch(walls, moving, to));
  check('meet', (to) => segcast.segmentsMeetBatch(walls, moving, to));
}

await test("plain arrays give the C library's bits", () => {
  compareAll(false);
});

await test("tables give the C library's bits", () => {
  compareAll(true);
});
