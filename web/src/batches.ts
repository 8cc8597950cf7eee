// Input batches: a count, a pointer per column, then a stride per column, in the header's order.
import type { Call, Column, ColumnType } from './call.js';

type Layout = Record<string, ColumnType>;

const f32 = Float32Array;
const u32 = Uint32Array;
const CONSTANT_STRIDE = 0xffffffff;

const motion = { x: f32, y: f32, dx: f32, dy: f32 };
const filters = { mask: u32, ignore: u32, ignore2: u32, radius: f32 };
const ends = { ax: f32, ay: f32, bx: f32, by: f32 };
const view = { range: f32, facingX: f32, facingY: f32, fov: f32 };

export const SEGMENTS: Layout = {
  ...ends,
  id: u32,
  layers: u32,
  radius: f32,
  oneSided: Uint8Array,
};
export const RAYS: Layout = { ...motion, endX: f32, endY: f32, ...filters };
export const BULLETS: Layout = {
  ...motion,
  ...filters,
  bounceMask: u32,
  loss: f32,
  bouncesLeft: u32,
};
export const AGENTS: Layout = { x: f32, y: f32, ...view, id: u32, mask: u32 };

export interface Batch {
  address: number;
  count: number;
  /** Each column's address, or 0. */
  columns: Record<string, number>;
}

/** The arrays' common length, or 1 if every column is a number. */
function countOf(layout: Layout, input: Record<string, unknown>): number {
  let first: { name: string; length: number } | undefined;
  for (const [name, type] of Object.entries(layout)) {
    const value = input[name];
    if (value === undefined || typeof value === 'number') continue;
    if (!(value instanceof type)) throw new TypeError(`${name} must be a ${type.name} or a number`);
    first ??= { name, length: value.length };
    if (value.length !== first.length) {
      throw new RangeError(
        `${name} has ${value.length} elements, but ${first.name} has ${first.length}`,
      );
    }
  }
  return first?.length ?? 1;
}

export function writeBatch(call: Call, layout: Layout, batch: object): Batch {
  const input = batch as Record<string, Column | number | undefined>;
  const count = countOf(layout, input);
  const columns: Record<string, number> = {};
  const strides: number[] = [];
  for (const [name, type] of Object.entries(layout)) {
    const value = input[name];
    const column = typeof value === 'number' ? type.of(value) : value;
    columns[name] = column ? call.write(column) : 0;
    strides.push(typeof value === 'number' ? CONSTANT_STRIDE : 0);
  }
  return { address: call.struct([count, ...Object.values(columns), ...strides]), count, columns };
}
