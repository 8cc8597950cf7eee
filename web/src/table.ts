// Columns that live in the module's memory.
import { wholeNumber } from './checks.js';
import type { Heap } from './heap.js';
import { COLUMN_TYPES, type ColumnName } from './layouts.js';
import type { Answer } from './types.js';

/** The key of a table's storage. `{ ...table }` keeps it, and so keeps the meaning of `count`. */
export const STORAGE = Symbol('segcast table');

function grow(room: number, need: number): number {
  return need > room ? Math.max(need, 2 * room) : room;
}

/** A table's blocks of memory. */
export class Storage {
  /** Rows that each column has room for. */
  capacity = 0;
  destroyed = false;
  private offsetCapacity = 0;
  private readonly addresses = new Map<ColumnName, number>();
  /** Outgrown blocks are kept, so that a write through an old view cannot damage a scene. */
  private readonly blocks: number[] = [];

  constructor(
    readonly heap: Heap,
    private readonly table: object,
    private readonly names: readonly ColumnName[],
  ) {
    heap.viewers.add(this);
  }

  /** 0 if the table has no such column. */
  address(name: ColumnName): number {
    return this.addresses.get(name) ?? 0;
  }

  /** Makes room for so many rows, and so many `offsets`, keeping the values. */
  reserve(rows: number, offsets = 0): void {
    if (this.destroyed) throw new Error('segcast: this table has been destroyed');
    if (rows <= this.capacity && offsets <= this.offsetCapacity && this.addresses.size > 0) return;
    this.reallocate(grow(this.capacity, rows), grow(this.offsetCapacity, offsets));
  }

  makeViews(): void {
    for (const [name, address] of this.addresses) {
      const view = new COLUMN_TYPES[name](this.heap.buffer, address, this.lengthOf(name));
      Reflect.set(this.table, name, view);
    }
  }

  destroy(): void {
    for (const block of this.blocks.splice(0)) this.heap.wasm.free(block);
    this.heap.viewers.delete(this);
    this.capacity = this.offsetCapacity = 0;
    this.destroyed = true;
    this.makeViews();
  }

  private lengthOf(name: ColumnName, rows = this.capacity, offsets = this.offsetCapacity): number {
    return name === 'offsets' ? offsets : rows;
  }

  /** All columns share one block, so that a failure changes nothing. */
  private reallocate(rows: number, offsets: number): void {
    const { heap, names } = this;
    const width = (name: ColumnName): number => COLUMN_TYPES[name].BYTES_PER_ELEMENT;
    const sizes = names.map(
      (name) => 16 * Math.ceil((width(name) * this.lengthOf(name, rows, offsets)) / 16),
    );
    const total = sizes.reduce((sum, size) => sum + size, 0);
    let address = heap.allocate(total);
    this.blocks.push(address);
    heap.bytes.fill(0, address, address + total);
    names.forEach((name, column) => {
      const old = this.address(name);
      heap.bytes.copyWithin(address, old, old + width(name) * this.lengthOf(name));
      this.addresses.set(name, address);
      address += sizes[column];
    });
    this.capacity = rows;
    this.offsetCapacity = offsets;
    this.makeViews();
  }
}

/**
 * Columns in the module's memory: a batch that is not copied, or the `out` of a query.
 *
 * Its typed arrays are replaced when it or the memory grows, which any call may cause. So keep the
 * table, and take the arrays from it again after each call.
 */
export class Table implements Answer {
  /** The rows in use. The arrays may be longer. */
  readonly count: number = 0;
  /** Of the last query that had this table as `out`. */
  readonly bad: Answer['bad'] = null;
  /** Of the last `sightMatrix` or `sightAny` that had this table as `out`. */
  readonly wordsPerRow: number = 0;
  readonly [STORAGE]: Storage;

  /** Use `Segcast.table`. */
  constructor(heap: Heap, count: number, names: readonly ColumnName[], constants: object) {
    const all = [...names, ...Object.keys(constants)];
    for (const [index, name] of all.entries()) {
      if (!Object.hasOwn(COLUMN_TYPES, name)) throw new TypeError(`no column is called ${name}`);
      if (all.indexOf(name) < index) throw new TypeError(`the column ${name} is named twice`);
      // V8 copies a number each time it is read from a property that has only ever held numbers.
      Reflect.set(this, name, undefined);
    }
    Object.assign(this, constants);
    this[STORAGE] = new Storage(heap, this, [...names]);
    try {
      this.resize(count);
    } catch (error) {
      this.destroy();
      throw error;
    }
  }

  /** Sets `count`, and makes room if there is too little. Rows keep their values; new room is 0. */
  resize(count: number): void {
    this[STORAGE].reserve(wholeNumber('count', count));
    (this as { count: number }).count = count;
  }

  /** Frees the columns, which the garbage collector does not do. Their arrays must not be used. */
  destroy(): void {
    this[STORAGE].destroy();
    (this as { count: number }).count = 0;
  }
}

/** A table with these columns. */
export type TableOf<Name extends ColumnName> = Table & {
  readonly [N in Name]: ReturnType<(typeof COLUMN_TYPES)[N]['of']>;
};
