// The module's memory. Growing it empties every typed array over it, so they are all made again.
import type { Column, ColumnType } from './layouts.js';
import { NO_MEMORY } from './raw.js';
import { SegcastError } from './types.js';
import type { Wasm } from './wasm.js';

const MEMORY_LIMIT = 2 ** 31;

export class Heap {
  buffer!: ArrayBuffer;
  bytes!: Uint8Array;
  words!: Uint32Array;
  floats!: Float32Array;
  /** Those who keep views of their own. */
  readonly viewers = new Set<{ makeViews(): void }>();
  private readonly outgrown = new WeakSet();

  private constructor(readonly wasm: Wasm) {
    this.makeViews();
  }

  static async instantiate(code: ArrayBuffer | Uint8Array): Promise<Heap> {
    const onGrowth = (): void => {
      heap.outgrown.add(heap.buffer);
      heap.makeViews();
    };
    const env = { emscripten_notify_memory_growth: onGrowth };
    const { instance } = await WebAssembly.instantiate(code, { env });
    const heap = new Heap(instance.exports as unknown as Wasm);
    heap.wasm._initialize();
    return heap;
  }

  allocate(bytes: number): number {
    const block = bytes < MEMORY_LIMIT ? this.wasm.malloc(bytes) : 0;
    if (block === 0) throw new SegcastError(this.message(NO_MEMORY), NO_MEMORY);
    return block;
  }

  /** Whether this is a view from before the memory last grew. */
  isStale(column: Column): boolean {
    return column.length === 0 && this.outgrown.has(column.buffer);
  }

  write(column: Column, address: number): void {
    if (column instanceof Float32Array) this.floats.set(column, address >>> 2);
    else if (column instanceof Uint32Array) this.words.set(column, address >>> 2);
    else this.bytes.set(column, address);
  }

  /** A copy, which stays valid when the memory grows. */
  read(type: ColumnType, address: number, count: number): Column {
    return new type(this.buffer, address, count).slice();
  }

  string(address: number): string {
    return new TextDecoder().decode(this.bytes.subarray(address, this.bytes.indexOf(0, address)));
  }

  message(status: number): string {
    return this.string(this.wasm.segcast_status_message(status));
  }

  private makeViews(): void {
    this.buffer = this.wasm.memory.buffer;
    this.bytes = new Uint8Array(this.buffer);
    this.words = new Uint32Array(this.buffer);
    this.floats = new Float32Array(this.buffer);
    for (const viewer of this.viewers) viewer.makeViews();
  }
}
