// Who sees whom.
import type { Call } from './call.js';
import { AGENTS, BITS, NEAREST, PAIRS, QUERY_OPTIONS, SIGHTINGS, VISIBLE } from './layouts.js';
import type { Agents, Answer, Options, Pairs, SightBits } from './types.js';

/** Bits come in 64-bit words, which the results show as pairs of 32-bit ones. */
export function wordsForBits(bits: number): number {
  return bits < 2 ** 30 ? ((bits + 63) >>> 6) << 1 : 2 * Math.ceil(bits / 64);
}

function writeAgents(call: Call, agents: Agents): number {
  const struct = call.batch(AGENTS, agents);
  if ((agents.targetRadius ?? agents.targetLayers ?? agents.targetMask) !== undefined) {
    call.set(struct, AGENTS.at.targeting, struct + 4 * AGENTS.at.targetRadius);
  }
  return struct;
}

/** The arguments that every sight call takes. One object serves each call in turn. */
export class Sight {
  private scene = 0;
  private observers = 0;
  private targets = 0;

  constructor(private readonly call: Call) {}

  between(scene: number, observers: Agents, targets: Agents = observers): this {
    this.scene = scene;
    this.observers = writeAgents(this.call, observers);
    this.targets = targets === observers ? this.observers : writeAgents(this.call, targets);
    return this;
  }

  lists(options: Options): Answer {
    const { call, scene, observers, targets } = this;
    const { result, wasm } = call;
    const settings = call.options(options);
    const list = result.openList(SIGHTINGS, call.get(observers, 0), options.out);
    const count = result.countAddress;
    let status;
    do {
      this.addScratch(settings, result.capacity);
      status = wasm.segcast_sight_lists(scene, observers, targets, list, count, settings);
    } while (result.outgrew(status));
    return result.close(status);
  }

  nearest(options: Options): Answer {
    const { call, scene, observers, targets } = this;
    const settings = this.addScratch(call.options(options), 0);
    const out = call.result.openColumn(NEAREST, call.get(observers, 0), options.out);
    return call.result.close(
      call.wasm.segcast_sight_nearest(scene, observers, targets, out, settings),
    );
  }

  /** The matrix, or with `any` the union of its rows. */
  bits(any: boolean, options: Options): Answer {
    const { call, scene, observers, targets } = this;
    const settings = this.addScratch(call.options(options), 0);
    const wordsPerRow = wordsForBits(call.get(targets, 0));
    const rows = any ? 1 : call.get(observers, 0);
    const out = call.result.openColumn(BITS, rows * wordsPerRow, options.out);
    const run = any ? call.wasm.segcast_sight_any : call.wasm.segcast_sight_matrix;
    const answer = call.result.close(run(scene, observers, targets, out, settings));
    (answer as SightBits).wordsPerRow = wordsPerRow;
    return answer;
  }

  pairs(pairs: Pairs, options: Options): Answer {
    const { call, scene, observers, targets } = this;
    const batch = call.batch(PAIRS, pairs);
    const settings = call.options(options);
    const out = call.result.openColumn(VISIBLE, call.count, options.out);
    return call.result.close(
      call.wasm.segcast_sight_pairs(scene, observers, targets, batch, out, settings),
    );
  }

  private addScratch(settings: number, listed: number): number {
    const { call, observers, targets } = this;
    const targetCount = targets === observers ? 0 : call.get(targets, 0);
    const size =
      call.wasm.segcast_sight_scratch_size(call.get(observers, 0), targetCount, listed) >>> 0;
    call.set(settings, QUERY_OPTIONS.at.scratch, size && call.allocate(size));
    call.set(settings, QUERY_OPTIONS.at.scratchSize, size);
    return settings;
  }
}
