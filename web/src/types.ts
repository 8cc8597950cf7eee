// Inputs and results. Names, defaults and meanings are those of segcast.h.

/** No segment or target. As an id, it matches nothing. */
export const NONE = 0xffffffff;
/** The segment reported for a bad ray. */
export const INVALID = 0xfffffffe;
export const ALL_LAYERS = 0xffffffff;
/** Bounces left that never run out. */
export const UNLIMITED = 0xffffffff;
/** Bits of `Flight.flags`. */
export const BulletFlag = { stopped: 1, capped: 2, inContact: 4, invalid: 8 } as const;

/** A column: one value per element, or one number for the whole batch. */
export type Floats = Float32Array | number;
export type Words = Uint32Array | number;

export interface Segments {
  ax: Floats;
  ay: Floats;
  bx: Floats;
  by: Floats;
  id?: Words;
  layers?: Words;
  radius?: Floats;
  oneSided?: Uint8Array | number;
}

export interface Filters {
  mask?: Words;
  ignore?: Words;
  ignore2?: Words;
  radius?: Floats;
}

export type Rays = Filters & { x: Floats; y: Floats } & (
    { dx: Floats; dy: Floats } | { endX: Floats; endY: Floats }
  );

/** `fly` overwrites x, y, dx, dy and bouncesLeft. */
export interface Bullets extends Filters {
  x: Float32Array;
  y: Float32Array;
  dx: Float32Array;
  dy: Float32Array;
  bounceMask?: Words;
  loss?: Floats;
  bouncesLeft?: Uint32Array;
}

export interface Agents {
  x: Floats;
  y: Floats;
  range?: Floats;
  facingX?: Floats;
  facingY?: Floats;
  /** The cone's full angle, in degrees. */
  fov?: Floats;
  id?: Words;
  mask?: Words;
}

export interface Options {
  /** Casts: ignore the segments which that end of the ray touches. */
  skipStart?: boolean;
  skipEnd?: boolean;
  /** `all`: keep each ray's first so many contacts. */
  maxPerRay?: number;
  /** `all`: keep only a ray's first contact with each id. */
  onePerCollidable?: boolean;
  /** `fly`: legs per bullet and frame; 16 by default. */
  maxLegs?: number;
}

export interface Answer {
  /** Null unless some rays, bullets or agents were bad. The others are answered all the same. */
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
