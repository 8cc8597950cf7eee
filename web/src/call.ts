// The memory of one call into the module, and the status that the call returns.
import { type Answer, NONE, type Options, SegcastError } from './types.js';
import { readString, type Wasm } from './wasm.js';

export type Column = Float32Array | Uint32Array | Uint8Array;

export interface ColumnType<T extends Column = Column> {
  new (buffer: ArrayBuffer): T;
  of(value: number): T;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

export const NO_ROOM = -1;
const NO_MEMORY = -2;
const MEMORY_LIMIT = 2 ** 31;
/** No struct ends in more words than this of output strides and reserved room. */
const ZERO_TAIL = 16;

export class Call {
  private readonly blocks: number[] = [];
  private badIndex = 0;

  private constructor(readonly wasm: Wasm) {}

  /** Runs `body`, then frees all that it allocated. */
  static run<T>(wasm: Wasm, body: (call: Call) => T): T {
    const call = new Call(wasm);
    try {
      call.badIndex = call.write(Uint32Array.of(NONE));
      return body(call);
    } finally {
      call.blocks.forEach((block) => wasm.free(block));
    }
  }

  /** Where the library reports the index of a bad element. */
  get badIndexAddress(): number {
    return this.badIndex;
  }

  allocate(bytes: number): number {
    const block = bytes < MEMORY_LIMIT ? this.wasm.malloc(bytes) : 0;
    if (block === 0) throw new SegcastError(this.message(NO_MEMORY), NO_MEMORY);
    this.blocks.push(block);
    return block;
  }

  allocateWords(count: number): number {
    return this.allocate(4 * count);
  }

  write(column: Column): number {
    const address = this.allocate(column.byteLength);
    const bytes = new Uint8Array(column.buffer, column.byteOffset, column.byteLength);
    new Uint8Array(this.wasm.memory.buffer).set(bytes, address);
    return address;
  }

  /** A copy, which stays valid after the call and when the memory grows. */
  read<T extends Column>(type: ColumnType<T>, address: number, count: number): T {
    const end = address + count * type.BYTES_PER_ELEMENT;
    return new type(this.wasm.memory.buffer.slice(address, end));
  }

  readWord(address: number): number {
    return new DataView(this.wasm.memory.buffer).getUint32(address, true);
  }

  /** A struct that starts with these members, the rest zero. In wasm32 each is one 32-bit word. */
  struct(members: readonly number[]): number {
    const words = new Uint32Array(members.length + ZERO_TAIL);
    words.set(members);
    return this.write(words);
  }

  /** A segcast_query_options. */
  options(options: Options, scratchSize = 0): number {
    return this.struct([
      0, // backend
      Number(options.skipStart ?? false),
      Number(options.skipEnd ?? false),
      options.maxPerRay ?? 0,
      Number(options.onePerCollidable ?? false),
      options.maxLegs ?? 0,
      ...[0, 0, 0, 0, 0], // result_stride to parallel_user
      scratchSize === 0 ? 0 : this.allocate(scratchSize),
      scratchSize,
      this.badIndex,
    ]);
  }

  /** Throws for a refused call. */
  check(status: number): Answer {
    if (status === 0) return { bad: null };
    const message = this.message(status);
    const index = this.readWord(this.badIndex);
    if (status < 0) throw new SegcastError(message, status, index === NONE ? null : index);
    return { bad: { status, message, index } };
  }

  private message(status: number): string {
    return readString(this.wasm, this.wasm.segcast_status_message(status));
  }
}
