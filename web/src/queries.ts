// Queries of one batch and one result. `subject` is a scene, or for a flat cast the segments.
import type { Call } from './call.js';
import * as layouts from './layouts.js';
import type { Answer, Options } from './types.js';
import type { CFunction } from './wasm.js';

interface Signature {
  readonly input: layouts.Layout;
  readonly output: layouts.Layout;
  /** A struct with a row for each element, one bare column, or a list. */
  readonly form: 'rows' | 'column' | 'list';
}

const { RAYS, PROBES } = layouts;
export const CLOSEST: Signature = { input: RAYS, output: layouts.HITS, form: 'rows' };
export const BLOCKED: Signature = { input: RAYS, output: layouts.BLOCKED, form: 'column' };
export const ALL: Signature = { input: RAYS, output: layouts.CONTACTS, form: 'list' };
export const NEAREST: Signature = { input: PROBES, output: layouts.NEIGHBORS, form: 'rows' };
export const INSIDE: Signature = { input: PROBES, output: layouts.INSIDE, form: 'column' };
export const OVERLAPS: Signature = { input: PROBES, output: layouts.OVERLAPS, form: 'list' };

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
  if (form === 'list') {
    const list = result.openList(output, count, options.out);
    let status;
    do status = run(subject, elements, list, result.countAddress, settings);
    while (result.outgrew(status));
    return result.close(status);
  }
  const rows =
    form === 'rows'
      ? result.open(output, count, options.out, options.safe)
      : result.openColumn(output, count, options.out);
  return result.close(run(subject, elements, rows, settings));
}
