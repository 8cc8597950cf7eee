// Who sees whom.
import type { Call } from './call.js';
import { BITS, type Layout, NEAREST } from './layouts.js';
import { AGENTS, PAIRS, SIGHTINGS } from './raw.js';
import type { Agents, Answer, Options, Pairs, SightBits } from './types.js';
import type { CFunction } from './wasm.js';

/** Bits come in 64-bit words, which the results show as pairs of 32-bit ones. */
export function wordsForBits(bits: number): number {
  return bits < 2 ** 30 ? ((bits + 63) >>> 6) << 1 : 2 * Math.ceil(bits / 64);
}

/** The arguments that every sight call takes. One object serves each call in turn. */
export class Sight {
  private scene = 0;
  private observers = 0;
  private targets = 0;

  constructor(private readonly call: Call) {}

  between(scene: number, observers: Agents, targets: Agents = observers): this {
    this.scene = scene;
    this.observers = this.call.batch(AGENTS, observers);
    this.targets = targets === observers ? this.observers : this.call.batch(AGENTS, targets);
    return this;
  }

  lists(options: Options): Answer {
    const { call, scene, observers, targets } = this;
    const { result, wasm } = call;
    const settings = call.options(options);
    const list = result.openList(SIGHTINGS, call.get(observers, 0), options.out);
    const count = result.countAddress;
    let status;
    do status = wasm.segcast_sight_lists(scene, observers, targets, list, count, settings);
    while (result.outgrew(status));
    return result.close(status);
  }

  nearest(options: Options): Answer {
    const { call, scene, observers, targets } = this;
    const settings = call.options(options);
    const out = call.result.openColumn(NEAREST, call.get(observers, 0), options.out);
    return call.result.close(
      call.wasm.segcast_sight_nearest(scene, observers, targets, out, settings),
    );
  }

  /** The matrix, or with `any` the union of its rows. */
  bits(any: boolean, options: Options): Answer {
    const { call, scene, observers, targets } = this;
    const settings = call.options(options);
    const wordsPerRow = wordsForBits(call.get(targets, 0));
    const rows = any ? 1 : call.get(observers, 0);
    const out = call.result.openColumn(BITS, rows * wordsPerRow, options.out);
    const run = any ? call.wasm.segcast_sight_any : call.wasm.segcast_sight_matrix;
    const answer = call.result.close(run(scene, observers, targets, out, settings));
    (answer as SightBits).wordsPerRow = wordsPerRow;
    return answer;
  }

  /** A call that has one answer for each pair. */
  pairs(run: CFunction, output: Layout, pairs: Pairs, options: Options): Answer {
    const { call, scene, observers, targets } = this;
    const batch = call.batch(PAIRS, pairs);
    const settings = call.options(options);
    const out = call.result.openColumn(output, call.count, options.out);
    return call.result.close(run(scene, observers, targets, batch, out, settings));
  }
}
