// Inputs and results. Names, defaults and meanings are those of segcast.h.
import type { Hit } from './one.js';
import * as raw from './raw.js';
import type { Table } from './table.js';

/** No segment or target. As an id, it matches nothing. */
export const NONE = raw.NONE;
/** The segment reported for a bad ray. */
export const INVALID = raw.INVALID;
export const ALL_LAYERS = raw.ALL_LAYERS;
/** Bounces or pierces left that never run out. */
export const UNLIMITED = raw.UNLIMITED;
/** What a predicate gives for a coordinate that is NaN or out of range. */
export const UNDEFINED = raw.UNDEFINED;
export const MAX_COORDINATE = raw.MAX_COORDINATE;
/** Segments in chunks are numbered from here up. */
export const FIRST_CHUNK_SEGMENT = raw.FIRST_CHUNK_SEGMENT;
/** Bits of `Flight.flags`. */
export const BulletFlag = {
  stopped: raw.BULLET_STOPPED,
  capped: raw.BULLET_CAPPED,
  inContact: raw.BULLET_IN_CONTACT,
  invalid: raw.BULLET_INVALID,
  crushed: raw.BULLET_CRUSHED,
} as const;
/** A segment's `solid`. Its front is its right with y up. No ray meets a seam. */
export const SolidSide = {
  none: raw.PLAIN_WALL,
  behind: raw.SOLID_BEHIND,
  inFront: raw.SOLID_IN_FRONT,
  seamBehind: raw.SEAM_BEHIND,
  seamInFront: raw.SEAM_IN_FRONT,
} as const;
/** A closed path's `solid`: a crate is solid inside, and a room or a hole outside. */
export const PathSolid = {
  none: raw.PLAIN_WALL,
  inside: raw.SOLID_INSIDE,
  outside: raw.SOLID_OUTSIDE,
} as const;

/** A column: one value per element, or one number for the whole batch. */
export type Floats = Float32Array | number;
export type Words = Uint32Array | number;
export type Flags = Uint8Array | number | boolean;
export type Signs = Int8Array | number;

/** The heights that a wall spans, which are endless by default, and its density, which is 1. */
export interface Prisms {
  bottom?: Floats;
  top?: Floats;
  density?: Floats;
}

export interface Segments extends Prisms {
  ax: Floats;
  ay: Floats;
  bx: Floats;
  by: Floats;
  /** The collidable that it belongs to; NONE by default. */
  id?: Words;
  layers?: Words;
  radius?: Floats;
  oneSided?: Flags;
  /** How far a moving or extra segment travels in the coming frame. */
  moveX?: Floats;
  moveY?: Floats;
  /** A `SolidSide`. */
  solid?: Signs;
}

/** A column that is left out keeps its values. */
export interface Changes extends Partial<Segments> {
  /** The number of the segment that each row changes; by default, the moving ones in order. */
  segment?: Words;
}

export type SegmentNumbers = Words | { segment: Words };

export interface SceneOptions {
  /** Speeds up sight, polygons, scans and fog, and slows building. By default, on if not huge. */
  mesh?: boolean;
}

export interface Filters {
  mask?: Words;
  ignore?: Words;
  ignore2?: Words;
  radius?: Floats;
}

/** With heights, `z` goes with `dz` or `endZ`. */
export type Rays = Filters & { x: Floats; y: Floats; z?: Floats; dz?: Floats; endZ?: Floats } & (
    { dx: Floats; dy: Floats } | { endX: Floats; endY: Floats }
  );

/** `fly` overwrites position, delta, bouncesLeft and piercesLeft; with a pierceMask, ignore2 too. */
export interface Bullets extends Filters {
  x: Float32Array;
  y: Float32Array;
  dx: Float32Array;
  dy: Float32Array;
  /** Both or neither. */
  z?: Float32Array;
  dz?: Float32Array;
  bounceMask?: Words;
  loss?: Floats;
  bouncesLeft?: Uint32Array;
  /** Layers that are reported and passed. */
  pierceMask?: Words;
  piercesLeft?: Uint32Array;
}

export interface Agents {
  x: Floats;
  y: Floats;
  /** The height of its eye and its body. Observers and targets both have one, or neither. */
  z?: Floats;
  range?: Floats;
  facingX?: Floats;
  facingY?: Floats;
  /** The cone's full angle, in degrees. */
  fov?: Floats;
  id?: Words;
  /** The layers that block its sight. */
  mask?: Words;
  /** The size of its body, as a target. */
  targetRadius?: Floats;
  /** A target is seen only if its targetLayers share a bit with the observer's targetMask. */
  targetLayers?: Words;
  targetMask?: Words;
}

export interface Pairs {
  observer: Words;
  target: Words;
}

/** How many rays to space over the cone, or their directions in a frame whose x is the facing. */
export type Beams = number | { dx: Floats; dy: Floats };

export interface Points {
  x: Floats;
  y: Floats;
}

/** `radius` is how far to look. */
export type Probes = Points & Filters;

/** Polylines and polygons over one batch of points. By default the points are one open path. */
export interface Paths extends Prisms {
  /** Each path's number of points. */
  length?: Words;
  closed?: Flags;
  id?: Words;
  /** A `PathSolid`, for a closed path of either winding. */
  solid?: Signs;
}

/** A grid. Tile `row * width + column` has that element of `solid`, `id` and `z`. */
export interface Tiles {
  width: number;
  height: number;
  /** 0 for a free tile, or else its material. Only fog can do without it. */
  solid?: Flags | Int8Array;
  id?: Words;
  /** For fog: the height that is looked at; by default the observer's own. */
  z?: Floats;
  originX?: number;
  originY?: number;
  tileWidth?: number;
  tileHeight?: number;
  /** Four segments for each solid tile, instead of the merged outline. */
  unmerged?: boolean;
  solidOutside?: boolean;
  /** Only these tiles give segments, or bits of fog. */
  window?: { column: number; row: number; width: number; height: number };
  /** By material. Entry 0 is not read, and materials past the end have the default. */
  materialLayers?: ArrayLike<number>;
  materialBottom?: ArrayLike<number>;
  materialTop?: ArrayLike<number>;
  materialDensity?: ArrayLike<number>;
}

/** A call refuses an option that it cannot honour, if ignoring it would change an answer. */
export interface Options {
  /** The table to write the result to, instead of new arrays. Its columns choose what is found. */
  out?: Table;
  /** `fly`: the same for the impacts. With `out` alone, none are listed. */
  impacts?: Table;
  /** `closest`, `scan` and `fly`, with no table: also the safe points. */
  safe?: boolean;
  /** Those and `all`, with no table: also whether each contact enters or leaves solid. */
  entering?: boolean;
  /** Casts: ignore the segments which that end of the ray touches. */
  skipStart?: boolean;
  skipEnd?: boolean;
  /** Casts: a round contact counts only if the ray heads into the surface, as in `fly`. */
  skipLeaving?: boolean;
  /** Casts: segments travel by moveX and moveY while t goes from 0 to 1. */
  withMotion?: boolean;
  /** `all`: keep each ray's first so many contacts. */
  maxPerRay?: number;
  /** `all`: keep only a ray's first contact with each id. */
  onePerCollidable?: boolean;
  /** `fly`: legs per bullet and frame; 16 by default. */
  maxLegs?: number;
  /** `fog` and `sightAny`: keep the bits that are already set in `out`. */
  accumulate?: boolean;
  /** `view`: how far a chord may be from its arc, as a share of the radius; 0.01 by default. */
  tolerance?: number;
  /** `view`: what an observer with no range is clipped to. */
  box?: { lowX: number; lowY: number; highX: number; highY: number };
  /** A few more segments for this query alone, numbered after the moving ones. */
  extra?: Segments;
  /** One of `Segcast.backends`. All give the same bits. */
  backend?: string;
}

/** The options of the calls that take one thin ray. */
export interface ThinRayOptions extends Pick<
  Options,
  'skipStart' | 'skipEnd' | 'skipLeaving' | 'withMotion' | 'extra' | 'backend'
> {
  mask?: number;
  ignore?: number;
  /** The hit to overwrite, instead of a new one. */
  out?: Hit;
}

export interface RayOptions extends ThinRayOptions {
  radius?: number;
  ignore2?: number;
  safe?: boolean;
}

/** What a query returns: the table that was its `out`, or else (as for `any`) new arrays. */
export type Result<O, Arrays> = unknown extends O
  ? Arrays & Answer
  : O extends { out: infer T extends Table }
    ? T
    : Arrays & Answer;

export interface Answer {
  /** Null unless some elements of the batch were bad. The others are answered all the same. */
  bad: { status: number; message: string; index: number } | null;
}

export interface Hits {
  t: Float32Array;
  segment: Uint32Array;
  id: Uint32Array;
  x: Float32Array;
  y: Float32Array;
  nx: Float32Array;
  ny: Float32Array;
}

export interface SafePoints {
  safeX: Float32Array;
  safeY: Float32Array;
}

type If<T, Condition, Columns> = T extends Condition ? Columns : unknown;
type IfHeights<Batch, Name extends string> = If<Batch, { z: Floats }, Record<Name, Float32Array>>;

/** The columns that depend on the batch and the options. `entering` is 1, -1 for leaving, or 0. */
export type ContactExtras<Batch, O> = IfHeights<Batch, 'z' | 'nz'> &
  If<O, { entering: true }, { entering: Int8Array }>;
export type HitExtras<Batch, O> = ContactExtras<Batch, O> &
  If<O, { safe: true }, SafePoints & IfHeights<Batch, 'safeZ'>>;
export type ImpactExtras<Batch, O> = HitExtras<Batch, O> & IfHeights<Batch, 'dz'>;

/** Ray i has entries offsets[i] up to offsets[i + 1]. */
export interface Contacts extends Hits, Answer {
  offsets: Uint32Array;
}

/** A frame's contacts, by bullet and then in order of time. dx and dy are the delta on arrival. */
export interface Impacts extends Hits {
  bullet: Uint32Array;
  dx: Float32Array;
  dy: Float32Array;
}

export interface Flight extends Answer {
  bounces: Uint32Array;
  flags: Uint32Array;
  impacts: Impacts;
}

/** Observer i sees target[offsets[i]] up to target[offsets[i + 1]], in rising order. */
export interface Sightings extends Answer {
  offsets: Uint32Array;
  target: Uint32Array;
}

/** Target j is bit j % 32 of word (j >> 5) of a row. */
export interface SightBits extends Answer {
  bits: Uint32Array;
  wordsPerRow: number;
}

/** Observer i's polygon has the vertices offsets[i] up to offsets[i + 1], counter-clockwise. */
export interface Polygons {
  offsets: Uint32Array;
  x: Float32Array;
  y: Float32Array;
  /** What the edge to the next vertex lies on, or NONE. */
  segment: Uint32Array;
}

/** Element `observer * beams + beam` of each column. */
export interface Scans extends Hits {
  distance: Float32Array;
  endX: Float32Array;
  endY: Float32Array;
}

/** x and y are the nearest point of the surface; nx and ny are the way out. */
export interface Neighbors extends Omit<Hits, 't'> {
  distance: Float32Array;
  depth: Float32Array;
}

/** Probe i has entries offsets[i] up to offsets[i + 1]. */
export interface Overlaps extends Neighbors {
  offsets: Uint32Array;
  probe: Uint32Array;
}

export type Places = Record<'x' | 'y', Float32Array>;

/** It has `solid` if the maker was given that, and the last three if it was given any of them. */
export type MadeSegments = Record<'ax' | 'ay' | 'bx' | 'by', Float32Array> &
  Record<'id' | 'layers', Uint32Array> &
  Partial<Record<'solid', Int8Array> & Record<keyof Prisms, Float32Array>>;

export type SegmentColumns = Required<MadeSegments> &
  Record<'radius' | 'moveX' | 'moveY', Float32Array> &
  Record<'oneSided' | 'enabled', Uint8Array>;

export interface SceneInfo {
  staticCount: number;
  movingCount: number;
  chunkCount: number;
  chunkSegmentCount: number;
  /** All that the scene holds, and the parts of it that are the static index and the mesh. */
  bytes: number;
  indexBytes: number;
  meshBytes: number;
}

/** A call that the library refused. It has changed nothing. */
export class SegcastError extends Error {
  override name = 'SegcastError';

  constructor(
    message: string,
    /** The negative segcast_status. */
    readonly status: number,
    /** The element at fault, if there is one. */
    readonly index: number | null = null,
  ) {
    super(index === null ? message : `${message} (index ${index})`);
  }
}
