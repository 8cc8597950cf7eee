// Room for results in the module's memory.
import { type Call, NO_ROOM } from './call.js';
import type { Answer, Hits, SafePoints } from './types.js';

/** The size of a segcast_hits, which other structs embed. */
const HITS_WORDS = 25;

export class HitColumns {
  /** The whole segcast_hits. */
  readonly members = new Array<number>(HITS_WORDS).fill(0);

  constructor(
    private readonly call: Call,
    capacity: number,
    withSafePoints = false,
  ) {
    for (let column = 0; column < (withSafePoints ? 9 : 7); column++) {
      this.members[column] = call.allocateWords(capacity);
    }
  }

  read(count: number): Hits {
    return {
      t: this.floats(0, count),
      segment: this.call.read(Uint32Array, this.members[1], count),
      id: this.call.read(Uint32Array, this.members[2], count),
      x: this.floats(3, count),
      y: this.floats(4, count),
      nx: this.floats(5, count),
      ny: this.floats(6, count),
    };
  }

  readSafePoints(count: number): SafePoints {
    return { safeX: this.floats(7, count), safeY: this.floats(8, count) };
  }

  private floats(column: number, count: number): Float32Array {
    return this.call.read(Float32Array, this.members[column], count);
  }
}

export interface Attempt<T> {
  status: number;
  read(count: number): T;
}

/** Room for a list of unknown length. It remembers the last one, so a frame seldom asks twice. */
export class ListRoom {
  private capacity = 256;

  fill<T>(call: Call, ask: (capacity: number, countAddress: number) => Attempt<T>): T & Answer {
    const countAddress = call.struct([0]);
    let attempt = ask(this.capacity, countAddress);
    const count = call.readWord(countAddress);
    if (attempt.status === NO_ROOM) attempt = ask(count, countAddress);
    const answer = call.check(attempt.status);
    this.capacity = 256 + Math.ceil(1.25 * count);
    return { ...attempt.read(count), ...answer };
  }
}
