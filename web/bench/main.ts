// The `wasm` workload: the standard loads in Node, beside Box2D 3 and Rapier. See docs/web.md.
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { parseArgs } from 'node:util';
import { type Form, type Load, readLoads } from './loads.js';
import type * as Builds from './own.js';

const USAGE =
  'usage: npm run bench -- LOADS [--against OTHER/dist/src/index.js] [--scene NAME] [--load NAME]' +
  ' [--rounds N] [--no-peers]';
const TURN_MICROSECONDS = 10_000;
/** Forms are tried on so many rays. */
const TRIAL_RAYS = 8192;
/** A peer's answer differs if it is further off. */
const TOLERANCE = 0.001;
/** Peers miss corners, but more differences than this are a fault of our adapter. */
const MOST_DIFFERENT = 0.01;

const text = { type: 'string' } as const;
const { values: chosen, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    against: text,
    scene: text,
    load: text,
    rounds: text,
    'no-peers': { type: 'boolean' },
  },
});
const rounds = Number(chosen.rounds ?? 5);
if (positionals.length !== 1 || !(rounds >= 1)) {
  console.error(USAGE);
  process.exit(2);
}
const given = (path: string): string => resolve(process.env.INIT_CWD ?? '.', path);

/** Each build gets its own copy of the loops, so that the engine optimises them for it alone. */
async function openBuild(entry: URL): Promise<Builds.Own> {
  const copy = (await import(`./own.js?${encodeURIComponent(entry.href)}`)) as typeof Builds;
  return copy.open(entry.href);
}

const ours = await openBuild(new URL('../src/index.js', import.meta.url));
const other = chosen.against && (await openBuild(pathToFileURL(given(chosen.against))));
const peers = chosen['no-peers']
  ? undefined
  : { box2d: await import('./box2d.js'), rapier: await import('./rapier.js') };

/** Nanoseconds of the process's CPU time for each ray, the garbage collector's included. */
function time({ cast }: Form, count: number): number {
  const start = process.cpuUsage();
  for (let passes = 1; ; passes++) {
    cast(count);
    const { user, system } = process.cpuUsage(start);
    if (user + system >= TURN_MICROSECONDS) return (1000 * (user + system)) / (passes * count);
  }
}

function fastest(forms: Form[]): Form {
  const best = forms.map((form) => Math.min(...[0, 1, 2].map(() => time(form, TRIAL_RAYS))));
  return forms[best.indexOf(Math.min(...best))];
}

/** With one wall that no ray comes near, the time is that of the call. */
function emptied(load: Load): Load {
  const far = (offset: number): Float32Array => Float32Array.of(-50_000 + offset);
  return { ...load, walls: { ax: far(0), ay: far(0), bx: far(1), by: far(1) } };
}

function countDifferent(form: Form, expected: Float32Array, tolerance: number): number {
  const found = form.cast(expected.length);
  return expected.filter((answer, i) => !(Math.abs(found[i] - answer) <= tolerance)).length;
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];

/** Prints a row's forms and differences, and returns its figures by their titles. */
function measure(load: Load): Record<string, number> {
  const count = load.rays.x.length;
  const entrants: Record<string, Form> = { batch: ours.batch(load), one: ours.single(load) };
  if (other) [entrants.otherBatch, entrants.otherOne] = [other.batch(load), other.single(load)];
  const expected = Float32Array.from(entrants.batch.cast(count));
  for (const [name, form] of Object.entries(entrants)) {
    if (countDifferent(form, expected, 0) > 0) throw new Error(`${name} gives other answers`);
  }
  const notes = Object.entries(peers ?? {}).map(([name, peer]) => {
    const form = (entrants[name] = fastest(peer.forms(load)));
    const different = countDifferent(form, expected, TOLERANCE);
    if (different > MOST_DIFFERENT * count) throw new Error(`${name} gets ${different} rays wrong`);
    const empty = peer.forms(emptied(load));
    entrants[`${name}Call`] = empty.find((each) => each.name === form.name) ?? empty[0];
    return `${name}: ${form.name}, ${different} differ`;
  });
  if (peers) {
    entrants.oneCall = ours.single(emptied(load));
    entrants.box2dUsual = peers.box2d.usual(emptied(load));
    console.log(`${load.scene} ${load.name}: ${notes.join('; ')}`);
  }

  const turn = (): Record<string, number> =>
    Object.fromEntries(Object.entries(entrants).map(([name, form]) => [name, time(form, count)]));
  const turns = Array.from({ length: rounds }, turn);
  peers?.box2d.release();
  const figure = (of: (times: Record<string, number>) => number): number => median(turns.map(of));
  return {
    'batch ns': figure((t) => t.batch),
    'one ns': figure((t) => t.one),
    ...(other && {
      [`batch x ${other.version}`]: figure((t) => t.otherBatch / t.batch),
      [`one x ${other.version}`]: figure((t) => t.otherOne / t.one),
    }),
    ...(peers && {
      'Box2D ns': figure((t) => t.box2d),
      'Rapier ns': figure((t) => t.rapier),
      'batch x peer': figure((t) => Math.min(t.box2d, t.rapier) / t.batch),
      'one x peer': figure((t) => Math.min(t.box2d, t.rapier) / t.one),
      'call %': figure((t) => (100 * t.oneCall) / t.one),
      'Box2D call %': figure((t) => (100 * t.box2dCall) / t.box2d),
      'Rapier call %': figure((t) => (100 * t.rapierCall) / t.rapier),
      'bindings ns': figure((t) => t.box2dUsual),
    }),
  };
}

const loads = readLoads(given(positionals[0])).filter(
  ({ scene, name }) => scene === (chosen.scene ?? scene) && name === (chosen.load ?? name),
);
if (loads.length === 0) throw new Error('no row has that --scene and --load');
console.log(`segcast ${ours.version}, Node ${process.version}, median of ${rounds} rounds`);
const rows = loads.map(measure);
const titles = Object.keys(rows[0]);
const mean = (title: string): number =>
  Math.exp(rows.reduce((sum, row) => sum + Math.log(row[title]), 0) / rows.length);

function print(label: string, cells: string[]): void {
  console.log(
    label.padEnd(20) + cells.map((cell, i) => cell.padStart(titles[i].length + 2)).join(''),
  );
}

const shown = (value: number): string => value.toFixed(value < 10 ? 2 : value < 100 ? 1 : 0);
print('', titles);
for (const [i, { scene, name }] of loads.entries()) {
  print(`${scene} ${name}`, Object.values(rows[i]).map(shown));
}
print('geometric mean', titles.map(mean).map(shown));
