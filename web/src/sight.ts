// Who sees whom.
import { AGENTS, writeBatch } from './batches.js';
import type { Call } from './call.js';
import type { ListRoom } from './outputs.js';
import type { Agents, Answer, SightBits, Sightings } from './types.js';

export class SightQuery {
  /** The scene, the observers and the targets, with which every sight call starts. */
  private readonly subjects: number[];
  private readonly observerCount: number;
  private readonly targetCount: number;
  private readonly looksAtItself: boolean;

  constructor(
    private readonly call: Call,
    scene: number,
    observers: Agents,
    targets: Agents = observers,
  ) {
    this.looksAtItself = targets === observers;
    const from = writeBatch(call, AGENTS, observers);
    const to = this.looksAtItself ? from : writeBatch(call, AGENTS, targets);
    this.subjects = [scene, from.address, to.address];
    this.observerCount = from.count;
    this.targetCount = to.count;
  }

  lists(room: ListRoom): Sightings {
    const { call, subjects } = this;
    const offsets = call.allocateWords(this.observerCount + 1);
    return room.fill(call, (capacity, countAddress) => {
      const target = call.allocateWords(capacity);
      const lists = call.struct([capacity, offsets, target]);
      const options = this.options(capacity);
      return {
        status: call.wasm.segcast_sight_lists(...subjects, lists, countAddress, options),
        read: (count) => ({
          offsets: call.read(Uint32Array, offsets, this.observerCount + 1),
          target: call.read(Uint32Array, target, count),
        }),
      };
    });
  }

  nearest(): { nearest: Uint32Array } & Answer {
    const { words, bad } = this.askForWords('segcast_sight_nearest', this.observerCount);
    return { nearest: words, bad };
  }

  matrix(): SightBits {
    return this.askForRows('segcast_sight_matrix', this.observerCount);
  }

  any(): SightBits {
    return this.askForRows('segcast_sight_any', 1);
  }

  private askForRows(name: `segcast_sight_${'matrix' | 'any'}`, rows: number): SightBits {
    const wordsPerRow = 2 * Math.ceil(this.targetCount / 64);
    const { words, bad } = this.askForWords(name, rows * wordsPerRow);
    return { bits: words, wordsPerRow, bad };
  }

  private askForWords(
    name: `segcast_sight_${'matrix' | 'any' | 'nearest'}`,
    count: number,
  ): { words: Uint32Array } & Answer {
    const { call } = this;
    const out = call.allocateWords(count);
    const { bad } = call.check(call.wasm[name](...this.subjects, out, this.options(0)));
    return { words: call.read(Uint32Array, out, count), bad };
  }

  private options(listed: number): number {
    const targets = this.looksAtItself ? 0 : this.targetCount;
    const size = this.call.wasm.segcast_sight_scratch_size(this.observerCount, targets, listed);
    return this.call.options({}, size >>> 0);
  }
}
