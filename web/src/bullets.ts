// One frame of ricochets.
import type { Call } from './call.js';
import { COLUMN_TYPES, FLIGHT } from './layouts.js';
import { extrasOf } from './outputs.js';
import * as raw from './raw.js';
import type { Answer, Bullets, Options } from './types.js';

const { BULLETS, IMPACTS } = raw;

type Advanced = keyof typeof raw.FLIGHT.at & keyof Bullets;

/** The columns that are advanced in place, and their words in segcast_flight. */
const OVERWRITTEN = raw.FLIGHT.fields
  .filter(({ name }) => name in BULLETS.at)
  .map(({ name, pointer }) => ({ name: name as Advanced, word: pointer }));

/** Returns a bit for each overwritten column that is flown as a copy. */
function findCopies(call: Call, bullets: Bullets): number {
  let copies = 0;
  for (let i = 0; i < OVERWRITTEN.length; i++) {
    const { name } = OVERWRITTEN[i];
    const column = bullets[name];
    if (name === 'ignore2' && !keepsPierced(bullets)) continue;
    if (typeof column === 'number') {
      throw new TypeError(`${name} must be a typed array, because fly overwrites it`);
    }
    if (column && column.buffer !== call.heap.buffer) copies |= 1 << i;
  }
  return copies;
}

function keepsPierced(bullets: Bullets): boolean {
  return bullets.pierceMask !== undefined && typeof bullets.ignore2 === 'object';
}

export function fly(call: Call, scene: number, bullets: Bullets, options: Options): Answer {
  const copies = findCopies(call, bullets);
  const batch = call.batch(BULLETS, bullets);
  const settings = call.options(options);
  const { count, result, impacts, wasm } = call;
  if (
    options.impacts &&
    (options.impacts === options.out || options.impacts === (bullets as object))
  ) {
    throw new TypeError('impacts must be a table of its own');
  }
  const flight = result.open(FLIGHT, count, options.out);
  for (let i = 0; i < OVERWRITTEN.length; i++) {
    const { name, word } = OVERWRITTEN[i];
    if (name === 'ignore2' && !keepsPierced(bullets)) continue;
    call.set(flight, word, call.get(batch, BULLETS.at[name]));
  }

  const listed = options.impacts ?? !options.out;
  const extras = extrasOf(options, call.get(batch, BULLETS.at.z) !== 0);
  const list = listed ? impacts.openList(IMPACTS, count, options.impacts, extras) : 0;
  let status;
  do status = wasm.segcast_fly(scene, batch, flight, list, list && impacts.countAddress, settings);
  while (impacts.outgrew(status));

  const answer = result.close(status);
  for (let i = 0; i < OVERWRITTEN.length; i++) {
    if ((copies & (1 << i)) === 0) continue;
    const { name, word } = OVERWRITTEN[i];
    const flown = new COLUMN_TYPES[name](call.heap.buffer, call.get(flight, word), count);
    (bullets[name] as typeof flown).set(flown);
  }
  const contacts = listed ? impacts.columns() : undefined;
  return options.out ? answer : Object.assign(answer, { impacts: contacts });
}
