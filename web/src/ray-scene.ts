import { type Call, NO_OPTIONS } from './call.js';
import { segmentNumber, wholeNumber } from './checks.js';
import { CHANGES, lastColumn, NUMBERS } from './layouts.js';
import { aim, blockedOne, closestOne, type Hit } from './one.js';
import { Extra } from './outputs.js';
import { ABSORPTION, ALL, BLOCKED, CLOSEST, query } from './queries.js';
import { MESH_OFF, MESH_ON, SCENE_INFO, SCENE_OPTIONS, SEGMENT_COLUMNS, SEGMENTS } from './raw.js';
import type * as api from './types.js';
import type { Answer, Options, Result } from './types.js';
import type { Wasm } from './wasm.js';

const abandoned = new FinalizationRegistry<{ wasm: Wasm; handle: number }>(({ wasm, handle }) => {
  wasm.segcast_scene_destroy(handle);
});

function writeSegments(call: Call, segments: api.Segments | undefined): number {
  const struct = segments ? call.batch(SEGMENTS, segments) : call.struct(SEGMENTS.words);
  call.copyColumns();
  return struct;
}

/** Indexed segments to cast rays at. Static ones are numbered from 0, and moving ones follow. */
export class RayScene {
  protected handle: number;
  protected readonly wasm: Wasm;

  /** Use `Segcast.createScene`. */
  constructor(
    protected readonly call: Call,
    segments?: api.Segments,
    { mesh }: api.SceneOptions = {},
  ) {
    this.wasm = call.wasm;
    const batch = writeSegments(call.begin(), segments);
    const options = call.struct(SCENE_OPTIONS.words);
    call.set(options, SCENE_OPTIONS.at.badIndex, call.badIndex);
    if (mesh !== undefined) call.set(options, SCENE_OPTIONS.at.mesh, mesh ? MESH_ON : MESH_OFF);
    const out = call.struct(1);
    call.check(this.wasm.segcast_scene_create(batch, options, out));
    this.handle = call.get(out, 0);
    abandoned.register(this, { wasm: this.wasm, handle: this.handle }, this);
  }

  /** Frees the scene now. The garbage collector would in time, but cannot see how large it is. */
  destroy(): void {
    abandoned.unregister(this);
    this.wasm.segcast_scene_destroy(this.handle);
    this.handle = 0;
  }

  // ---- Changes

  /** Replaces the moving set, with all its segments switched on. */
  setMoving(segments: api.Segments): void {
    const call = this.begin();
    const batch = writeSegments(call, segments);
    call.check(this.wasm.segcast_scene_set_moving(this.handle, batch, call.badIndex));
  }

  /** The same, but a segment that takes the number of one that was switched off is off too. */
  replaceMoving(segments: api.Segments): void {
    const call = this.begin();
    const batch = writeSegments(call, segments);
    call.check(this.wasm.segcast_scene_replace_moving(this.handle, batch, call.badIndex));
  }

  /** Changes some columns of some moving segments. */
  updateMoving(changes: api.Changes): void {
    const call = this.begin();
    const batch = call.batch(CHANGES, changes);
    if (typeof changes.segment === 'number' && call.count > 1) {
      throw new RangeError(`segment is one number, but there are ${call.count} changes`);
    }
    call.copyColumns();
    const numbers = call.get(batch, lastColumn(CHANGES));
    call.check(this.wasm.segcast_scene_update_moving(this.handle, numbers, batch, call.badIndex));
  }

  setEnabled(segment: number, enabled: boolean): void {
    this.begin().check(
      this.wasm.segcast_scene_set_enabled(this.handle, segmentNumber(segment), Number(enabled)),
    );
  }

  setLayers(segment: number, layers: number): void {
    this.begin().check(
      this.wasm.segcast_scene_set_layers(this.handle, segmentNumber(segment), layers),
    );
  }

  /** Adds static segments that can be replaced and removed together. Returns their handle. */
  addChunk(segments?: api.Segments): number {
    const call = this.begin();
    const batch = writeSegments(call, segments);
    const out = call.struct(1);
    call.check(this.wasm.segcast_scene_add_chunk(this.handle, batch, out, call.badIndex));
    return call.get(out, 0);
  }

  replaceChunk(chunk: number, segments?: api.Segments): void {
    const call = this.begin();
    const batch = writeSegments(call, segments);
    wholeNumber('chunk', chunk);
    call.check(this.wasm.segcast_scene_replace_chunk(this.handle, chunk, batch, call.badIndex));
  }

  removeChunk(chunk: number): void {
    this.begin().check(
      this.wasm.segcast_scene_remove_chunk(this.handle, wholeNumber('chunk', chunk)),
    );
  }

  // ---- Reading back

  /** Segment i of the chunk has the number first + i, until the chunk is replaced or removed. */
  getChunk(chunk: number): { first: number; count: number } {
    const call = this.begin();
    const out = call.struct(2);
    wholeNumber('chunk', chunk);
    call.check(this.wasm.segcast_scene_get_chunk(this.handle, chunk, out, out + 4));
    return { first: call.get(out, 0), count: call.get(out, 1) };
  }

  /** The segments with these numbers. A query's result can be passed as it is. */
  getSegments<O extends Options>(
    numbers: api.SegmentNumbers,
    options?: O,
  ): Result<O, api.SegmentColumns>;
  getSegments(numbers: api.SegmentNumbers, options = NO_OPTIONS): Answer {
    const call = this.begin();
    if (typeof numbers === 'number' || ArrayBuffer.isView(numbers)) numbers = { segment: numbers };
    const batch = call.batch(NUMBERS, numbers);
    if (typeof numbers.segment === 'number') {
      segmentNumber(numbers.segment);
      call.count = 1;
    }
    call.copyColumns();
    const { count, badIndex, result } = call;
    const column = call.get(batch, lastColumn(NUMBERS));
    const out = result.open(SEGMENT_COLUMNS, count, options.out, Extra.solid | Extra.prisms);
    return result.close(
      this.wasm.segcast_scene_get_segments(this.handle, column, count, out, badIndex),
    );
  }

  getInfo(): api.SceneInfo {
    const call = this.begin();
    const out = call.struct(SCENE_INFO.words);
    call.check(this.wasm.segcast_scene_get_info(this.handle, out));
    const entries = Object.entries(SCENE_INFO.at).map(([name, at]) => [name, call.get(out, at)]);
    return Object.fromEntries(entries) as api.SceneInfo;
  }

  // ---- Rays

  /** Each ray's first contact. With `safe`, also a point to which the way is exactly clear. */
  closest<R extends api.Rays, O extends Options>(
    rays: R,
    options?: O,
  ): Result<O, api.Hits & api.HitExtras<R, O>>;
  closest(rays: api.Rays, options = NO_OPTIONS): Answer {
    return query(this.begin(), this.wasm.segcast_closest, CLOSEST, this.handle, rays, options);
  }

  /** 1 for each ray that has a contact. */
  blocked<O extends Options>(rays: api.Rays, options?: O): Result<O, { blocked: Uint8Array }>;
  blocked(rays: api.Rays, options = NO_OPTIONS): Answer {
    return query(this.begin(), this.wasm.segcast_blocked, BLOCKED, this.handle, rays, options);
  }

  /** Every contact of each ray, in order. */
  all<R extends api.Rays, O extends Options>(
    rays: R,
    options?: O,
  ): Result<O, api.Contacts & api.ContactExtras<R, O>>;
  all(rays: api.Rays, options = NO_OPTIONS): Answer {
    return query(this.begin(), this.wasm.segcast_all, ALL, this.handle, rays, options);
  }

  /** Each ray's sum of density times its length in each solid, and of plain walls' densities. */
  absorption<O extends Options>(
    rays: api.Rays,
    options?: O,
  ): Result<O, { absorption: Float32Array }>;
  absorption(rays: api.Rays, options = NO_OPTIONS): Answer {
    const run = this.wasm.segcast_absorption;
    return query(this.begin(), run, ABSORPTION, this.handle, rays, options);
  }

  /** One thin ray's first contact. */
  closestOne(x: number, y: number, endX: number, endY: number, options?: api.ThinRayOptions): Hit {
    aim(x, y, endX, endY);
    return closestOne(this.begin(), this.wasm.segcast_closest_one_at, this.handle, options);
  }

  /** Whether one thin ray has a contact. A bad ray counts as blocked. */
  blockedOne(
    x: number,
    y: number,
    endX: number,
    endY: number,
    options?: api.ThinRayOptions,
  ): boolean {
    aim(x, y, endX, endY);
    return blockedOne(this.begin(), this.wasm.segcast_blocked_one_at, this.handle, options);
  }

  /** One ray with everything: a radius, two ignored ids and the safe point. */
  castOne(x: number, y: number, endX: number, endY: number, options?: api.RayOptions): Hit {
    aim(x, y, endX, endY);
    return closestOne(this.begin(), this.wasm.segcast_cast_one_at, this.handle, options);
  }

  protected begin(): Call {
    if (this.handle === 0) throw new Error('segcast: this scene has been destroyed');
    return this.call.begin();
  }
}
