// The arguments of one call into the module, and the status that it returns.
//
// A call given tables makes no garbage, even before the engine has optimised it. So the code on its
// path has no closure, iterator or array literal, and one Call serves every call in turn.
import type { Heap } from './heap.js';
import type { Column, Field, Layout } from './layouts.js';
import { Output } from './outputs.js';
import { CONSTANT, NONE, QUERY_OPTIONS, SEGMENTS } from './raw.js';
import { STORAGE, type Table } from './table.js';
import { type Answer, type Options, SegcastError } from './types.js';
import type { Wasm } from './wasm.js';

/** Room for the structs and constants of any one call. */
const STRUCT_BYTES = 8192;
/** Room for one ray and its answer. */
const ONE_RAY_BYTES = 128;
/** Signed, because the engine boxes a larger number. */
const CONSTANT_STRIDE = CONSTANT | 0;
const LONGEST_BACKEND_NAME = 15;
const FILTERS = ['mask', 'ignore', 'ignore2', 'radius'];
const NO_COLUMN = new Uint8Array();

export const NO_OPTIONS: Options = Object.freeze({});

/** `solid` is signed for segments and unsigned for tiles, so one name in a table serves both. */
function holds({ name, type }: Field, value: unknown): value is Column {
  if (value instanceof type) return true;
  return name === 'solid' && (value instanceof Int8Array || value instanceof Uint8Array);
}

export class Call {
  readonly wasm: Wasm;
  /** Where the library reports the index of a bad element. */
  readonly badIndex: number;
  /** One ray and its answer have a place of their own, since clearing memory would slow them. */
  readonly oneRay: number;
  readonly result = new Output(this);
  readonly impacts = new Output(this);
  /** The size of the batch that was last written. */
  count = 0;
  /** Whether that batch was all numbers, so that any count would do. */
  uniform = false;

  private readonly queryOptions: number;
  /** The structs lie from `bottom` to `top`, and above that all is 0. */
  private readonly bottom: number;
  private top: number;
  /** Memory that the next call frees. */
  private readonly blocks: number[] = [];
  private blockCount = 0;
  /** Columns that are yet to be copied in, and the words that will point to them. */
  private readonly foreign: Column[] = [];
  private readonly foreignPointers: number[] = [];
  private foreignCount = 0;
  /** The start and the end of each input that is used in place. */
  private readonly inPlace: number[] = [];
  private inPlaceCount = 0;

  constructor(readonly heap: Heap) {
    this.wasm = heap.wasm;
    this.badIndex = heap.allocate(STRUCT_BYTES);
    this.oneRay = this.badIndex + 4;
    this.queryOptions = this.oneRay + ONE_RAY_BYTES;
    this.top = this.bottom = this.queryOptions + 4 * QUERY_OPTIONS.words;
    heap.bytes.fill(0, this.badIndex, this.badIndex + STRUCT_BYTES);
    this.set(this.queryOptions, QUERY_OPTIONS.at.badIndex, this.badIndex);
  }

  /** Forgets the last call. */
  begin(): this {
    while (this.blockCount > 0) this.wasm.free(this.blocks[--this.blockCount]);
    if (this.top > this.bottom) this.heap.bytes.fill(0, this.bottom, this.top);
    this.set(this.badIndex, 0, -1);
    this.top = this.bottom;
    this.foreignCount = this.inPlaceCount = 0;
    return this;
  }

  /** A struct of zeros. This never grows the memory. */
  struct(words: number): number {
    const address = this.top;
    this.top += 4 * words;
    return address;
  }

  get(struct: number, word: number): number {
    return this.heap.words[(struct >>> 2) + word];
  }

  set(struct: number, word: number, value: number): void {
    this.heap.words[(struct >>> 2) + word] = value;
  }

  getFloat(struct: number, word: number): number {
    return this.heap.floats[(struct >>> 2) + word];
  }

  setFloat(struct: number, word: number, value: number): void {
    this.heap.floats[(struct >>> 2) + word] = value;
  }

  /** Memory for this call. Growth would empty the caller's views, so write every batch first. */
  allocate(bytes: number): number {
    const block = this.heap.allocate(bytes);
    this.blocks[this.blockCount++] = block;
    return block;
  }

  /** A batch: a count and columns. It is complete after `copyColumns` or `options`. */
  batch(layout: Layout, batch: object): number {
    const struct = this.struct(layout.words);
    const table = STORAGE in batch ? (batch as Table) : undefined;
    if (table?.[STORAGE].destroyed) throw new Error('segcast: this table has been destroyed');
    let first = table ? 'the table' : '';
    let count = table ? table.count : 1;
    for (let i = 0; i < layout.fields.length; i++) {
      const field = layout.fields[i];
      const value = (batch as Record<string, unknown>)[field.name];
      if (value === undefined) continue;
      const length = this.column(struct, field, value);
      if (length < 0) continue;
      if (first === '') {
        first = field.name;
        count = length;
      }
      if (table ? !(count >= 0 && count <= length) : length !== count) {
        throw new RangeError(`${field.name} has ${length} elements, but ${first} has ${count}`);
      }
    }
    this.set(struct, 0, count);
    this.count = this.get(struct, 0);
    this.uniform = first === '';
    return struct;
  }

  /** Copies in the columns that are not in the module's memory. */
  copyColumns(): void {
    while (this.foreignCount > 0) {
      const column = this.foreign[--this.foreignCount];
      this.foreign[this.foreignCount] = NO_COLUMN;
      const address = this.allocate(column.byteLength);
      this.heap.write(column, address);
      this.set(this.foreignPointers[this.foreignCount], 0, address);
    }
  }

  /** A segcast_query_options. It comes after the last batch, and leaves `count` as it was. */
  options(options: Options): number {
    for (let i = 0; i < FILTERS.length; i++) {
      if (FILTERS[i] in options) throw new TypeError(`${FILTERS[i]} is a column, not an option`);
    }
    return this.rayOptions(options);
  }

  /** The same for one ray, whose filters are among its options. */
  rayOptions(options: Options): number {
    if (options.accumulate && !options.out) {
      throw new TypeError('accumulate needs an out table, whose bits it keeps');
    }
    const { at } = QUERY_OPTIONS;
    const { words } = this.heap;
    const first = this.queryOptions >>> 2;
    words[first + at.skipStart] = options.skipStart ? 1 : 0;
    words[first + at.skipEnd] = options.skipEnd ? 1 : 0;
    words[first + at.maxPerRay] = options.maxPerRay ?? 0;
    words[first + at.onePerCollidable] = options.onePerCollidable ? 1 : 0;
    words[first + at.maxLegs] = options.maxLegs ?? 0;
    words[first + at.skipLeaving] = options.skipLeaving ? 1 : 0;
    words[first + at.withMotion] = options.withMotion ? 1 : 0;
    words[first + at.accumulate] = options.accumulate ? 1 : 0;
    words[first + at.backend] = words[first + at.extra] = 0;
    if (options.backend) this.findBackend(options.backend, this.queryOptions + 4 * at.backend);
    if (options.extra) {
      const { count } = this;
      this.set(this.queryOptions, at.extra, this.batch(SEGMENTS, options.extra));
      this.count = count;
    }
    if (this.foreignCount > 0) this.copyColumns();
    return this.queryOptions;
  }

  /** Lets an output be the very column that an input is, if their addresses are the same. */
  allowInPlace(input: number, output: number): void {
    for (let i = 0; i < this.inPlaceCount && input === output; i += 2) {
      if (this.inPlace[i] !== input) continue;
      this.inPlace[i] = this.inPlace[i + 1] = 0;
      return;
    }
  }

  /** Whether the library will read any of these bytes as an input. */
  reads(start: number, end: number): boolean {
    for (let i = 0; i < this.inPlaceCount; i += 2) {
      if (start < this.inPlace[i + 1] && this.inPlace[i] < end) return true;
    }
    return false;
  }

  /** Throws for a refused call. */
  check(status: number): Answer['bad'] {
    if (status === 0) return null;
    const message = this.heap.message(status);
    const index = this.get(this.badIndex, 0);
    if (status < 0) throw new SegcastError(message, status, index === NONE ? null : index);
    return { status, message, index };
  }

  /** Returns the column's length, or -1 for a number. */
  private column(struct: number, field: Field, value: unknown): number {
    const { name, type } = field;
    if (typeof value === 'number' || (typeof value === 'boolean' && type === Uint8Array)) {
      const constant = this.struct(1);
      if (type === Float32Array) this.heap.floats[constant >>> 2] = value as number;
      else this.heap.words[constant >>> 2] = value as number;
      this.set(struct, field.pointer, constant);
      this.set(struct, field.stride, CONSTANT_STRIDE);
      return -1;
    }
    if (!holds(field, value)) throw new TypeError(`${name} must be a ${type.name} or a number`);
    if (value.buffer === this.heap.buffer) {
      this.set(struct, field.pointer, value.byteOffset);
      this.inPlace[this.inPlaceCount++] = value.byteOffset;
      this.inPlace[this.inPlaceCount++] = value.byteOffset + value.byteLength;
    } else if (this.heap.isStale(value)) {
      throw new TypeError(`${name} was emptied when the memory grew: take it from its table again`);
    } else {
      this.foreign[this.foreignCount] = value;
      this.foreignPointers[this.foreignCount++] = struct + 4 * field.pointer;
    }
    return value.length;
  }

  private findBackend(name: string, out: number): void {
    const text = this.struct((LONGEST_BACKEND_NAME + 1) >>> 2);
    for (let i = 0; i < name.length && i < LONGEST_BACKEND_NAME; i++) {
      this.heap.bytes[text + i] = name.charCodeAt(i);
    }
    this.check(this.wasm.segcast_backend_find(text, out));
  }
}
