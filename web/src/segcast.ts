// The calls that need no scene.
import { Call, NO_OPTIONS } from './call.js';
import { wholeNumber } from './checks.js';
import type { Heap } from './heap.js';
import { type ColumnName, CROSSES, MEET, SIDE } from './layouts.js';
import { aim, blockedOne, closestOne, type Hit } from './one.js';
import { type Point, pointFrom, predicateBatch } from './predicates.js';
import { ALL, BLOCKED, CLOSEST, query } from './queries.js';
import { POINTS, SEGMENTS } from './raw.js';
import type { RayScene } from './ray-scene.js';
import type { Scene } from './scene.js';
import { segmentsFromPaths, segmentsFromTiles } from './shapes.js';
import { Table, type TableOf } from './table.js';
import type * as api from './types.js';
import type { Answer, Options, Rays, Result, Segments } from './types.js';
import type { Wasm } from './wasm.js';

const MOST_BACKENDS = 16;

type Ends = [ax: number, ay: number, bx: number, by: number];
type OtherEnds = [cx: number, cy: number, dx: number, dy: number];

/** One instance of the library, with a memory of its own. */
export class Segcast<S extends RayScene = Scene> {
  readonly version: string;
  /** The name of the back end that answers queries. */
  readonly backend: string;
  /** The back ends that can run here, fastest first. */
  readonly backends: readonly string[];
  /** Copies and indexes the static segments, of which there may be none. */
  readonly createScene: (segments?: Segments, options?: api.SceneOptions) => S;

  private readonly call: Call;
  private readonly wasm: Wasm;

  /** Use `load`. */
  constructor(
    private readonly heap: Heap,
    Kind: new (...all: ConstructorParameters<typeof RayScene>) => S,
  ) {
    const call = (this.call = new Call(heap).begin());
    const wasm = (this.wasm = heap.wasm);
    if ('fly' in Kind.prototype && !Object.hasOwn(wasm, 'segcast_fly')) {
      throw new Error("segcast: rays.wasm has only the casts: load it with 'segcast/rays'");
    }
    const out = call.struct(MOST_BACKENDS);
    const nameAt = (i: number): string => heap.string(wasm.segcast_backend_name(call.get(out, i)));
    call.check(wasm.segcast_backend_chosen(out));
    this.backend = nameAt(0);
    const length = wasm.segcast_backend_list(out, MOST_BACKENDS);
    this.backends = Array.from({ length }, (_, i) => nameAt(i));
    this.version = heap.string(wasm.segcast_version_string());
    this.createScene = (segments, options) => new Kind(call, segments, options);
  }

  // ---- Memory

  /** Columns of `count` zeros in the module's memory, and numbers that serve for every row. */
  table<Name extends ColumnName, Constants extends Partial<Record<ColumnName, number>> = object>(
    count: number,
    names: readonly Name[],
    constants?: Constants,
  ): TableOf<Name> & Constants;
  table(count: number, names: readonly ColumnName[], constants: object = {}): Table {
    this.call.begin();
    return new Table(this.heap, count, names, constants);
  }

  /** Grows the memory now, so that it need not until about so many more bytes are in use. */
  reserve(bytes: number): void {
    this.call.begin();
    this.wasm.free(this.heap.allocate(wholeNumber('bytes', bytes)));
  }

  /** Frees the queries' working memory for other uses, and returns its size in bytes. */
  releaseMemory(): number {
    this.call.begin();
    return this.wasm.segcast_release_memory();
  }

  // ---- Making segments

  /** The faces of solid tiles. */
  segmentsFromTiles<O extends Options>(tiles: api.Tiles, options?: O): Result<O, api.MadeSegments>;
  segmentsFromTiles(tiles: api.Tiles, options = NO_OPTIONS): Answer {
    return segmentsFromTiles(this.call.begin(), tiles, options);
  }

  /** The edges of polylines and polygons. They are plain walls unless `solid` is given. */
  segmentsFromPaths<O extends Options>(
    points: api.Points,
    paths?: api.Paths,
    options?: O,
  ): Result<O, api.MadeSegments>;
  segmentsFromPaths(points: api.Points, paths: api.Paths = {}, options = NO_OPTIONS): Answer {
    return segmentsFromPaths(this.call.begin(), points, paths, options);
  }

  // ---- A scene's casts, straight on up to a few hundred segments

  flatClosest<R extends Rays, O extends Options>(
    segments: Segments,
    rays: R,
    options?: O,
  ): Result<O, api.Hits & api.HitExtras<R, O>>;
  flatClosest(segments: Segments, rays: Rays, options = NO_OPTIONS): Answer {
    const { call, wasm } = this;
    return query(call, wasm.segcast_flat_closest, CLOSEST, this.flat(segments), rays, options);
  }

  flatBlocked<O extends Options>(
    segments: Segments,
    rays: Rays,
    options?: O,
  ): Result<O, { blocked: Uint8Array }>;
  flatBlocked(segments: Segments, rays: Rays, options = NO_OPTIONS): Answer {
    const { call, wasm } = this;
    return query(call, wasm.segcast_flat_blocked, BLOCKED, this.flat(segments), rays, options);
  }

  flatAll<R extends Rays, O extends Options>(
    segments: Segments,
    rays: R,
    options?: O,
  ): Result<O, api.Contacts & api.ContactExtras<R, O>>;
  flatAll(segments: Segments, rays: Rays, options = NO_OPTIONS): Answer {
    return query(this.call, this.wasm.segcast_flat_all, ALL, this.flat(segments), rays, options);
  }

  flatClosestOne(
    segments: Segments,
    x: number,
    y: number,
    endX: number,
    endY: number,
    options?: api.ThinRayOptions,
  ): Hit {
    aim(x, y, endX, endY);
    const { call, wasm } = this;
    return closestOne(call, wasm.segcast_flat_closest_one_at, this.flat(segments), options);
  }

  flatBlockedOne(
    segments: Segments,
    x: number,
    y: number,
    endX: number,
    endY: number,
    options?: api.ThinRayOptions,
  ): boolean {
    aim(x, y, endX, endY);
    const { call, wasm } = this;
    return blockedOne(call, wasm.segcast_flat_blocked_one_at, this.flat(segments), options);
  }

  // ---- Exact predicates. For a coordinate that is NaN or out of range they give UNDEFINED.

  /** 1 if p is in front of the line through a and b, -1 if behind it, and 0 if on it. */
  side(...points: [...Ends, px: number, py: number]): number {
    return this.wasm.segcast_side(...points);
  }

  /** 1 if the infinite line through a and b shares a point with the segment c to d, else 0. */
  lineCrosses(...points: [...Ends, ...OtherEnds]): number {
    return this.wasm.segcast_line_crosses(...points);
  }

  /** 1 if the segments a to b and c to d share a point, else 0. */
  segmentsMeet(...points: [...Ends, ...OtherEnds]): number {
    return this.wasm.segcast_segments_meet(...points);
  }

  /** The unit front normal, or (0, 0) if a = b. */
  normal(ax: number, ay: number, bx: number, by: number): Point {
    return pointFrom(this.call.begin(), this.wasm.segcast_normal, ax, ay, bx, by);
  }

  /** The point a + t (b - a). */
  pointAt(ax: number, ay: number, bx: number, by: number, t: number): Point {
    return pointFrom(this.call.begin(), this.wasm.segcast_point_at, ax, ay, bx, by, t);
  }

  sideBatch<O extends Options>(
    lines: Segments,
    points: api.Points,
    options?: O,
  ): Result<O, { side: Int8Array }>;
  sideBatch(lines: Segments, points: api.Points, options = NO_OPTIONS): Answer {
    const run = this.wasm.segcast_side_batch;
    return predicateBatch(this.call.begin(), run, SIDE, lines, POINTS, points, options);
  }

  lineCrossesBatch<O extends Options>(
    lines: Segments,
    segments: Segments,
    options?: O,
  ): Result<O, { crosses: Uint8Array }>;
  lineCrossesBatch(lines: Segments, segments: Segments, options = NO_OPTIONS): Answer {
    const run = this.wasm.segcast_line_crosses_batch;
    return predicateBatch(this.call.begin(), run, CROSSES, lines, SEGMENTS, segments, options);
  }

  segmentsMeetBatch<O extends Options>(
    first: Segments,
    second: Segments,
    options?: O,
  ): Result<O, { meet: Uint8Array }>;
  segmentsMeetBatch(first: Segments, second: Segments, options = NO_OPTIONS): Answer {
    const run = this.wasm.segcast_segments_meet_batch;
    return predicateBatch(this.call.begin(), run, MEET, first, SEGMENTS, second, options);
  }

  /** Begins a flat cast. */
  private flat(segments: Segments): number {
    return this.call.begin().batch(SEGMENTS, segments);
  }
}
