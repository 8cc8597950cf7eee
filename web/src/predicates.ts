// The predicates that need more than a call: batches, and those that give a point.
import type { Call } from './call.js';
import type { Layout } from './layouts.js';
import { SEGMENTS } from './raw.js';
import type { Answer, Options, Segments } from './types.js';
import type { CFunction } from './wasm.js';

export interface Point {
  x: number;
  y: number;
}

/** Element by element. A batch that is all numbers is tested against each of the other. */
export function predicateBatch(
  call: Call,
  run: CFunction,
  output: Layout,
  segments: Segments,
  otherLayout: Layout,
  other: object,
  options: Options,
): Answer {
  const first = call.batch(SEGMENTS, segments);
  const { uniform, count } = call;
  const second = call.batch(otherLayout, other);
  if (call.uniform) call.set(second, 0, count);
  else if (uniform) call.set(first, 0, call.count);
  const settings = call.options(options);
  const out = call.result.openColumn(output, call.get(first, 0), options.out);
  return call.result.close(run(first, second, out, settings));
}

/** Makes a call whose last arguments receive x and y. */
export function pointFrom(call: Call, run: CFunction, ...values: number[]): Point {
  const out = call.struct(2);
  call.check(run(...values, out, out + 4));
  return { x: call.getFloat(out, 0), y: call.getFloat(out, 1) };
}
