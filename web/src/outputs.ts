// Where a call writes its results: the caller's table, or else memory that is copied to new arrays.
import type { Call } from './call.js';
import type { ColumnName, Layout } from './layouts.js';
import { HITS, NO_ROOM } from './raw.js';
import { STORAGE, Table } from './table.js';
import type { Answer, Options } from './types.js';

const LEAST_CAPACITY = 256;

/** Kinds of column that a result in new arrays has only if they are asked for, or have a meaning. */
export const Extra = { safe: 1, entering: 2, heights: 4, solid: 8, prisms: 16, never: 32 } as const;

const NEEDS: Partial<Record<ColumnName, number>> = {
  safeX: Extra.safe,
  safeY: Extra.safe,
  safeZ: Extra.safe | Extra.heights,
  entering: Extra.entering,
  z: Extra.heights,
  nz: Extra.heights,
  dz: Extra.heights,
  solid: Extra.solid,
  bottom: Extra.prisms,
  top: Extra.prisms,
  density: Extra.prisms,
  ray: Extra.never,
};

export function extrasOf({ safe, entering }: Options, hasHeights: boolean): number {
  return (
    (safe ? Extra.safe : 0) | (entering ? Extra.entering : 0) | (hasHeights ? Extra.heights : 0)
  );
}

type Writable<T> = { -readonly [K in keyof T]: T[K] };

export class Output {
  /** Where the library reports a list's length. */
  countAddress = 0;

  /** The rows that there is room for. */
  private capacity = 0;
  private layout: Layout = HITS;
  private struct = 0;
  private table: Table | undefined;
  private extras = 0;
  private offsetCount = 0;
  /** Room for each kind of list, from its last length, so that a frame seldom asks twice. */
  private readonly guesses = new Map<Layout, number>();

  constructor(private readonly call: Call) {}

  /** A struct of columns with so many rows. Without a table, `extras` chooses some of them. */
  open(layout: Layout, rows: number, table: Table | undefined, extras = 0): number {
    this.start(layout, table, extras);
    this.countAddress = this.offsetCount = 0;
    this.bind(rows);
    return this.struct;
  }

  /** The address of a result that C takes as a bare column. */
  openColumn(layout: Layout, rows: number, table: Table | undefined): number {
    return this.call.get(this.open(layout, rows, table), 0);
  }

  /** A list for a batch of so many elements. Make the call again for as long as it `outgrew`. */
  openList(layout: Layout, batchCount: number, table: Table | undefined, extras = 0): number {
    this.start(layout, table, extras);
    this.countAddress = this.call.struct(1);
    this.offsetCount = batchCount + 1;
    this.bindList(table ? table[STORAGE].capacity : (this.guesses.get(layout) ?? LEAST_CAPACITY));
    return this.struct;
  }

  /** If the list did not fit, makes room for it. */
  outgrew(status: number): boolean {
    if (status !== NO_ROOM) return false;
    this.bindList(this.call.get(this.countAddress, 0));
    return true;
  }

  /** The result. Throws for a refused call. */
  close(status: number): Answer {
    const bad = this.call.check(status);
    const result = this.columns() as Answer;
    result.bad = bad;
    return result;
  }

  /** The table with its count set, or an object of new arrays. */
  columns(): object {
    const { call, layout, table } = this;
    const rows = this.countAddress ? call.get(this.countAddress, 0) : this.capacity;
    if (table) {
      (table as Writable<Table>).count = rows;
      return table;
    }
    if (this.countAddress) this.guesses.set(layout, LEAST_CAPACITY + Math.ceil(1.25 * rows));
    const result: Record<string, unknown> = {};
    for (const { name, type, pointer } of layout.fields) {
      const address = call.get(this.struct, pointer);
      if (address) result[name] = call.heap.read(type, address, this.lengthOf(name, rows));
    }
    return result;
  }

  private start(layout: Layout, table: Table | undefined, extras: number): void {
    if (table && !(table instanceof Table && table[STORAGE].heap === this.call.heap)) {
      throw new TypeError('an output must be a table from table(), of the same load()');
    }
    this.layout = layout;
    this.struct = this.call.struct(layout.words);
    this.table = table;
    this.extras = extras;
  }

  private lengthOf(name: ColumnName, rows: number): number {
    return name === 'offsets' ? this.offsetCount : rows;
  }

  private bindList(capacity: number): void {
    this.bind(capacity);
    this.call.set(this.struct, 0, capacity);
  }

  private bind(rows: number): void {
    this.capacity = rows;
    if (this.table) this.bindTable(this.table, rows);
    else this.bindTemporary(rows);
  }

  private bindTable(table: Table, rows: number): void {
    const { call, layout } = this;
    const storage = table[STORAGE];
    storage.reserve(rows, storage.address('offsets') ? this.offsetCount : 0);
    let bound = false;
    for (let i = 0; i < layout.fields.length; i++) {
      const { name, type, pointer } = layout.fields[i];
      const address = storage.address(name);
      if (address === 0) continue;
      if (call.reads(address, address + type.BYTES_PER_ELEMENT * this.lengthOf(name, rows))) {
        throw new TypeError(`the output ${name} is also an input: use another table`);
      }
      call.set(this.struct, pointer, address);
      bound = true;
    }
    if (!bound) throw new TypeError(`the output table needs one of: ${namesOf(layout)}`);
  }

  private bindTemporary(rows: number): void {
    const { call } = this;
    for (const { name, type, pointer } of this.layout.fields) {
      if (((NEEDS[name] ?? 0) & ~this.extras) !== 0) continue;
      const bytes = type.BYTES_PER_ELEMENT * this.lengthOf(name, rows);
      call.set(this.struct, pointer, call.allocate(bytes));
    }
  }
}

function namesOf(layout: Layout): string {
  return layout.fields.map(({ name }) => name).join(', ');
}
