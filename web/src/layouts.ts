// What the package adds to the structs of raw.ts.
import * as raw from './raw.js';

/** Results that C takes as a bare column. */
const BARE_TYPES = {
  absorption: Float32Array,
  exposure: Float32Array,
  nearest: Uint32Array,
  bits: Uint32Array,
  blocked: Uint8Array,
  visible: Uint8Array,
  inside: Uint8Array,
  crosses: Uint8Array,
  meet: Uint8Array,
  side: Int8Array,
};

/** A column's name fixes its type in tables and results. */
export const COLUMN_TYPES = { ...raw.COLUMN_TYPES, ...BARE_TYPES };

export type ColumnName = keyof typeof COLUMN_TYPES;
export type Column = Float32Array | Uint32Array | Uint8Array | Int8Array;

export interface ColumnType {
  new (buffer: ArrayBuffer, byteOffset?: number, length?: number): Column;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** A column of a struct, and the words that hold its address and its stride. */
export interface Field {
  readonly name: ColumnName;
  readonly type: ColumnType;
  readonly pointer: number;
  readonly stride: number;
}

export interface Layout {
  readonly words: number;
  readonly fields: readonly Field[];
}

/** A struct, and behind it the arguments that C takes as bare columns. */
function extended({ words, fields }: Layout, ...names: ColumnName[]): Layout {
  const added = names.map((name, i) => {
    const pointer = words + 2 * i;
    return { name, type: COLUMN_TYPES[name], pointer, stride: pointer + 1 };
  });
  return { words: words + 2 * names.length, fields: [...fields, ...added] };
}

function only({ words, fields }: Layout, keeps: (name: ColumnName) => boolean): Layout {
  return { words, fields: fields.filter(({ name }) => keeps(name)) };
}

const bare = (...names: ColumnName[]): Layout => extended({ words: 0, fields: [] }, ...names);

export const CHANGES = extended(raw.SEGMENTS, 'segment');
/** A count, and then the numbers. */
export const NUMBERS = extended({ words: 1, fields: [] }, 'segment');

/** Safe points belong to first contacts. */
export const CONTACTS = only(raw.CONTACTS, (name) => !name.startsWith('safe'));
/** The other columns of a flight are the bullets' own. */
export const FLIGHT = only(raw.FLIGHT, (name) => !(name in raw.BULLETS.at));

export const ABSORPTION = bare('absorption');
export const BITS = bare('bits');
export const BLOCKED = bare('blocked');
export const CROSSES = bare('crosses');
export const EXPOSURE = bare('exposure');
export const INSIDE = bare('inside');
export const MEET = bare('meet');
export const NEAREST = bare('nearest');
export const PLACES = bare('x', 'y');
export const SIDE = bare('side');
export const VISIBLE = bare('visible');

/** The word of a layout's last column. */
export function lastColumn({ fields }: Layout): number {
  return fields[fields.length - 1].pointer;
}
