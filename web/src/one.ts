// One ray at a time. `subject` is a scene, or for a flat cast the segments.
import type { Call } from './call.js';
import { HIT, NONE } from './raw.js';
import type { Answer, RayOptions } from './types.js';
import type { CFunction } from './wasm.js';

/** Words from the start of `Call.oneRay`: the ray, then its answer, then its safe point. */
const ANSWER = 9;
const SAFE = ANSWER + HIT.words;
/** ALL_LAYERS and NONE, as WebAssembly takes them. */
const ALL_BITS = -1;
const NO_OPTIONS: RayOptions = {};

/** One ray's first contact. Pass one as `out` to use it again. */
export class Hit implements Answer {
  t = 1;
  segment = NONE;
  id = NONE;
  x = NaN;
  y = NaN;
  nx = NaN;
  ny = NaN;
  /** Set by `castOne` with `safe`; otherwise NaN. */
  safeX = NaN;
  safeY = NaN;
  bad: Answer['bad'] = null;
}

/**
 * The ray of the next cast. A fraction passed to a function that is not inlined becomes garbage, so
 * the public methods are tiny, and hand the ray on through this.
 */
const ray = new Float32Array(4);

export function aim(x: number, y: number, endX: number, endY: number): void {
  ray[0] = x;
  ray[1] = y;
  ray[2] = endX;
  ray[3] = endY;
}

/** Makes a call of one_ray.c. */
function cast(call: Call, run: CFunction, subject: number, options: RayOptions): number {
  if ('z' in options) throw new TypeError('one ray has no z: use a batch');
  if (('radius' in options || 'ignore2' in options) && run !== call.wasm.segcast_cast_one_at) {
    throw new TypeError('radius and ignore2 need castOne, or a batch');
  }
  const settings = call.rayOptions(options as Omit<RayOptions, 'out'>);
  const { oneRay } = call;
  const { floats, words } = call.heap;
  const at = oneRay >>> 2;
  for (let i = 0; i < 4; i++) floats[at + i] = ray[i];
  // A read that has also met options with no radius would box each fraction.
  floats[at + 4] = 0;
  if ('radius' in options) floats[at + 4] = options.radius ?? 0;
  words[at + 5] = options.mask ?? ALL_BITS;
  words[at + 6] = options.ignore ?? ALL_BITS;
  words[at + 7] = options.ignore2 ?? ALL_BITS;
  words[at + 8] = options.safe ? oneRay + 4 * SAFE : 0;
  floats[at + SAFE] = floats[at + SAFE + 1] = NaN;
  return run(subject, oneRay, oneRay + 4 * ANSWER, settings);
}

export function closestOne(call: Call, run: CFunction, subject: number, options = NO_OPTIONS): Hit {
  const status = cast(call, run, subject, options);
  const bad = status === 0 ? null : call.check(status);
  const hit = options.out ?? new Hit();
  if (!(hit instanceof Hit)) throw new TypeError('the out of one ray must be a Hit');
  const { floats, words } = call.heap;
  const at = (call.oneRay >>> 2) + ANSWER;
  hit.t = floats[at + HIT.at.t];
  hit.segment = words[at + HIT.at.segment];
  hit.id = words[at + HIT.at.id];
  hit.x = floats[at + HIT.at.x];
  hit.y = floats[at + HIT.at.y];
  hit.nx = floats[at + HIT.at.nx];
  hit.ny = floats[at + HIT.at.ny];
  hit.safeX = floats[at + HIT.words];
  hit.safeY = floats[at + HIT.words + 1];
  hit.bad = bad;
  return hit;
}

export function blockedOne(
  call: Call,
  run: CFunction,
  subject: number,
  options = NO_OPTIONS,
): boolean {
  const status = cast(call, run, subject, options);
  if (status < 0) call.check(status);
  return call.heap.bytes[call.oneRay + 4 * ANSWER] !== 0;
}
