// Queries of one batch and one result. `subject` is a scene, or for a flat cast the segments.
import type { Call } from './call.js';
import * as layouts from './layouts.js';
import { extrasOf } from './outputs.js';
import { HITS, NEIGHBORS, OVERLAP_LIST, PROBES, RAYS } from './raw.js';
import { STORAGE, Table } from './table.js';
import type { Answer, Options, Probes } from './types.js';
import type { CFunction } from './wasm.js';

interface Signature {
  readonly input: layouts.Layout;
  readonly output: layouts.Layout;
  /** A struct with a row for each element, one bare column, or a list. */
  readonly form: 'rows' | 'column' | 'list';
}

export const CLOSEST: Signature = { input: RAYS, output: HITS, form: 'rows' };
export const BLOCKED: Signature = { input: RAYS, output: layouts.BLOCKED, form: 'column' };
export const ALL: Signature = { input: RAYS, output: layouts.CONTACTS, form: 'list' };
export const ABSORPTION: Signature = { input: RAYS, output: layouts.ABSORPTION, form: 'column' };
export const NEAREST: Signature = { input: PROBES, output: NEIGHBORS, form: 'rows' };
export const INSIDE: Signature = { input: PROBES, output: layouts.INSIDE, form: 'column' };
export const OVERLAPS: Signature = { input: PROBES, output: OVERLAP_LIST, form: 'list' };

export function query(
  call: Call,
  run: CFunction,
  { input, output, form }: Signature,
  subject: number,
  batch: object,
  options: Options,
): Answer {
  const elements = call.batch(input, batch);
  const settings = call.options(options);
  const { result, count } = call;
  const extras = extrasOf(options, input === RAYS && call.get(elements, RAYS.at.z) !== 0);
  if (form === 'list') {
    const list = result.openList(output, count, options.out, extras);
    let status;
    do status = run(subject, elements, list, result.countAddress, settings);
    while (result.outgrew(status));
    return result.close(status);
  }
  const rows =
    form === 'rows'
      ? result.open(output, count, options.out, extras)
      : result.openColumn(output, count, options.out);
  return result.close(run(subject, elements, rows, settings));
}

export function nearestFree(call: Call, scene: number, probes: Probes, options: Options): Answer {
  const batch = call.batch(PROBES, probes);
  const settings = call.options(options);
  const { result, count, wasm } = call;
  const { out } = options;
  if (out instanceof Table) {
    call.allowInPlace(call.get(batch, PROBES.at.x), out[STORAGE].address('x'));
    call.allowInPlace(call.get(batch, PROBES.at.y), out[STORAGE].address('y'));
  }
  const places = result.open(layouts.PLACES, count, out);
  const x = call.get(places, 0);
  const y = call.get(places, layouts.lastColumn(layouts.PLACES));
  return result.close(wasm.segcast_nearest_free(scene, batch, x, y, settings));
}
