// Generated from segcast.h by tools/bindings/generate.py. Do not edit.
// A struct is so many 32-bit words, and `at` has each member's.

export const VERSION_MAJOR = 2;
export const VERSION_MINOR = 0;
export const VERSION_PATCH = 0;
export const NONE = 0xFFFFFFFF;
export const INVALID = 0xFFFFFFFE;
export const ALL_LAYERS = 0xFFFFFFFF;
export const CONSTANT = 0xFFFFFFFF;
export const UNLIMITED = 0xFFFFFFFF;
export const MAX_COORDINATE = 1099511627776.0;
export const MAX_SEGMENTS = 100000000;
export const MAX_BATCH = 2000000000;
export const MAX_LEGS = 256;
export const FIRST_CHUNK_SEGMENT = 0x40000000;
export const OK = 0;
export const BAD_RAY = 1;
export const BAD_AGENT = 2;
export const BAD_TARGET = 3;
export const BAD_PROBE = 4;
export const NO_ROOM = -1;
export const NO_MEMORY = -2;
export const BAD_SEGMENT = -3;
export const BAD_POINT = -4;
export const BAD_INDEX = -5;
export const NULL_ARGUMENT = -6;
export const MISSING_COLUMN = -7;
export const AMBIGUOUS_RAYS = -8;
export const BAD_STRIDE = -9;
export const BAD_OPTION = -10;
export const COUNT_MISMATCH = -12;
export const TOO_MANY = -13;
export const UNKNOWN_BACKEND = -14;
export const UNSUPPORTED_BACKEND = -15;
export const SMALL_WORKSPACE = -16;
export const BAD_CHUNK = -17;
export const NO_FACES = -18;
export const BAD_HEIGHT = -19;
export const BAD_DENSITY = -20;
export const BAD_SOLID = -21;
export const BACKEND_AUTO = 0;
export const BACKEND_SCALAR = 1;
export const BACKEND_PORTABLE = 2;
export const BACKEND_SSE2 = 3;
export const BACKEND_AVX2 = 4;
export const BACKEND_NEON = 5;
export const BACKEND_WASM = 6;
export const BACKEND_AVX512 = 7;
export const PLAIN_WALL = 0;
export const SOLID_BEHIND = 1;
export const SOLID_IN_FRONT = -1;
export const SEAM_BEHIND = 2;
export const SEAM_IN_FRONT = -2;
export const MESH_AUTO = 0;
export const MESH_ON = 1;
export const MESH_OFF = 2;
export const BULLET_STOPPED = 1;
export const BULLET_CAPPED = 2;
export const BULLET_IN_CONTACT = 4;
export const BULLET_INVALID = 8;
export const BULLET_CRUSHED = 16;
export const UNDEFINED = 2;
export const SOLID_INSIDE = 1;
export const SOLID_OUTSIDE = -1;

/** Each column's type, in the first struct that has it. */
export const COLUMN_TYPES = {
  ax: Float32Array, ay: Float32Array, bx: Float32Array, by: Float32Array, id: Uint32Array,
  layers: Uint32Array, radius: Float32Array, oneSided: Uint8Array, moveX: Float32Array,
  moveY: Float32Array, solid: Int8Array, bottom: Float32Array, top: Float32Array,
  density: Float32Array, x: Float32Array, y: Float32Array, dx: Float32Array, dy: Float32Array,
  endX: Float32Array, endY: Float32Array, mask: Uint32Array, ignore: Uint32Array,
  ignore2: Uint32Array, z: Float32Array, dz: Float32Array, endZ: Float32Array, t: Float32Array,
  segment: Uint32Array, nx: Float32Array, ny: Float32Array, safeX: Float32Array,
  safeY: Float32Array, entering: Int8Array, nz: Float32Array, safeZ: Float32Array,
  enabled: Uint8Array, offsets: Uint32Array, ray: Uint32Array, bounceMask: Uint32Array,
  loss: Float32Array, bouncesLeft: Uint32Array, pierceMask: Uint32Array, piercesLeft: Uint32Array,
  bounces: Uint32Array, flags: Uint32Array, bullet: Uint32Array, range: Float32Array,
  facingX: Float32Array, facingY: Float32Array, fov: Float32Array, targetRadius: Float32Array,
  targetLayers: Uint32Array, targetMask: Uint32Array, target: Uint32Array, observer: Uint32Array,
  distance: Float32Array, depth: Float32Array, probe: Uint32Array, length: Uint32Array,
  closed: Uint8Array,
};

export const SEGMENTS = {
  words: 29,
  at: { count: 0, ax: 1, ay: 2, bx: 3, by: 4, id: 5, layers: 6, radius: 7, oneSided: 8, moveX: 9,
    moveY: 10, solid: 11, bottom: 12, top: 13, density: 14, },
  fields: [
    { name: 'ax', type: Float32Array, pointer: 1, stride: 15 },
    { name: 'ay', type: Float32Array, pointer: 2, stride: 16 },
    { name: 'bx', type: Float32Array, pointer: 3, stride: 17 },
    { name: 'by', type: Float32Array, pointer: 4, stride: 18 },
    { name: 'id', type: Uint32Array, pointer: 5, stride: 19 },
    { name: 'layers', type: Uint32Array, pointer: 6, stride: 20 },
    { name: 'radius', type: Float32Array, pointer: 7, stride: 21 },
    { name: 'oneSided', type: Uint8Array, pointer: 8, stride: 22 },
    { name: 'moveX', type: Float32Array, pointer: 9, stride: 23 },
    { name: 'moveY', type: Float32Array, pointer: 10, stride: 24 },
    { name: 'solid', type: Int8Array, pointer: 11, stride: 25 },
    { name: 'bottom', type: Float32Array, pointer: 12, stride: 26 },
    { name: 'top', type: Float32Array, pointer: 13, stride: 27 },
    { name: 'density', type: Float32Array, pointer: 14, stride: 28 },
  ],
} as const;

export const RAYS = {
  words: 27,
  at: { count: 0, x: 1, y: 2, dx: 3, dy: 4, endX: 5, endY: 6, mask: 7, ignore: 8, ignore2: 9,
    radius: 10, z: 11, dz: 12, endZ: 13, },
  fields: [
    { name: 'x', type: Float32Array, pointer: 1, stride: 14 },
    { name: 'y', type: Float32Array, pointer: 2, stride: 15 },
    { name: 'dx', type: Float32Array, pointer: 3, stride: 16 },
    { name: 'dy', type: Float32Array, pointer: 4, stride: 17 },
    { name: 'endX', type: Float32Array, pointer: 5, stride: 18 },
    { name: 'endY', type: Float32Array, pointer: 6, stride: 19 },
    { name: 'mask', type: Uint32Array, pointer: 7, stride: 20 },
    { name: 'ignore', type: Uint32Array, pointer: 8, stride: 21 },
    { name: 'ignore2', type: Uint32Array, pointer: 9, stride: 22 },
    { name: 'radius', type: Float32Array, pointer: 10, stride: 23 },
    { name: 'z', type: Float32Array, pointer: 11, stride: 24 },
    { name: 'dz', type: Float32Array, pointer: 12, stride: 25 },
    { name: 'endZ', type: Float32Array, pointer: 13, stride: 26 },
  ],
} as const;

export const HITS = {
  words: 26,
  at: { t: 0, segment: 1, id: 2, x: 3, y: 4, nx: 5, ny: 6, safeX: 7, safeY: 8, entering: 9, z: 10,
    nz: 11, safeZ: 12, },
  fields: [
    { name: 't', type: Float32Array, pointer: 0, stride: 13 },
    { name: 'segment', type: Uint32Array, pointer: 1, stride: 14 },
    { name: 'id', type: Uint32Array, pointer: 2, stride: 15 },
    { name: 'x', type: Float32Array, pointer: 3, stride: 16 },
    { name: 'y', type: Float32Array, pointer: 4, stride: 17 },
    { name: 'nx', type: Float32Array, pointer: 5, stride: 18 },
    { name: 'ny', type: Float32Array, pointer: 6, stride: 19 },
    { name: 'safeX', type: Float32Array, pointer: 7, stride: 20 },
    { name: 'safeY', type: Float32Array, pointer: 8, stride: 21 },
    { name: 'entering', type: Int8Array, pointer: 9, stride: 22 },
    { name: 'z', type: Float32Array, pointer: 10, stride: 23 },
    { name: 'nz', type: Float32Array, pointer: 11, stride: 24 },
    { name: 'safeZ', type: Float32Array, pointer: 12, stride: 25 },
  ],
} as const;

export const ALLOCATOR = {
  words: 3,
  at: { allocate: 0, release: 1, user: 2, },
} as const;

export const SCENE_OPTIONS = {
  words: 5,
  at: { allocate: 0, release: 1, user: 2, badIndex: 3, mesh: 4, },
} as const;

export const SEGMENT_COLUMNS = {
  words: 30,
  at: { ax: 0, ay: 1, bx: 2, by: 3, radius: 4, moveX: 5, moveY: 6, id: 7, layers: 8, oneSided: 9,
    enabled: 10, solid: 11, bottom: 12, top: 13, density: 14, },
  fields: [
    { name: 'ax', type: Float32Array, pointer: 0, stride: 15 },
    { name: 'ay', type: Float32Array, pointer: 1, stride: 16 },
    { name: 'bx', type: Float32Array, pointer: 2, stride: 17 },
    { name: 'by', type: Float32Array, pointer: 3, stride: 18 },
    { name: 'radius', type: Float32Array, pointer: 4, stride: 19 },
    { name: 'moveX', type: Float32Array, pointer: 5, stride: 20 },
    { name: 'moveY', type: Float32Array, pointer: 6, stride: 21 },
    { name: 'id', type: Uint32Array, pointer: 7, stride: 22 },
    { name: 'layers', type: Uint32Array, pointer: 8, stride: 23 },
    { name: 'oneSided', type: Uint8Array, pointer: 9, stride: 24 },
    { name: 'enabled', type: Uint8Array, pointer: 10, stride: 25 },
    { name: 'solid', type: Int8Array, pointer: 11, stride: 26 },
    { name: 'bottom', type: Float32Array, pointer: 12, stride: 27 },
    { name: 'top', type: Float32Array, pointer: 13, stride: 28 },
    { name: 'density', type: Float32Array, pointer: 14, stride: 29 },
  ],
} as const;

export const SCENE_INFO = {
  words: 7,
  at: { staticCount: 0, movingCount: 1, bytes: 2, indexBytes: 3, meshBytes: 4, chunkCount: 5,
    chunkSegmentCount: 6, },
} as const;

export const QUERY_OPTIONS = {
  words: 16,
  at: { backend: 0, skipStart: 1, skipEnd: 2, maxPerRay: 3, onePerCollidable: 4, maxLegs: 5,
    resultStride: 6, skipLeaving: 7, withMotion: 8, accumulate: 9, extra: 10, parallelFor: 11,
    parallelUser: 12, badIndex: 13, workspace: 14, workspaceSize: 15, },
} as const;

export const CONTACTS = {
  words: 31,
  at: { capacity: 0, offsets: 1, ray: 2, t: 3, segment: 4, id: 5, x: 6, y: 7, nx: 8, ny: 9,
    safeX: 10, safeY: 11, entering: 12, z: 13, nz: 14, safeZ: 15, },
  fields: [
    { name: 'offsets', type: Uint32Array, pointer: 1, stride: 29 },
    { name: 'ray', type: Uint32Array, pointer: 2, stride: 30 },
    { name: 't', type: Float32Array, pointer: 3, stride: 16 },
    { name: 'segment', type: Uint32Array, pointer: 4, stride: 17 },
    { name: 'id', type: Uint32Array, pointer: 5, stride: 18 },
    { name: 'x', type: Float32Array, pointer: 6, stride: 19 },
    { name: 'y', type: Float32Array, pointer: 7, stride: 20 },
    { name: 'nx', type: Float32Array, pointer: 8, stride: 21 },
    { name: 'ny', type: Float32Array, pointer: 9, stride: 22 },
    { name: 'safeX', type: Float32Array, pointer: 10, stride: 23 },
    { name: 'safeY', type: Float32Array, pointer: 11, stride: 24 },
    { name: 'entering', type: Int8Array, pointer: 12, stride: 25 },
    { name: 'z', type: Float32Array, pointer: 13, stride: 26 },
    { name: 'nz', type: Float32Array, pointer: 14, stride: 27 },
    { name: 'safeZ', type: Float32Array, pointer: 15, stride: 28 },
  ],
} as const;

export const HIT = {
  words: 7,
  at: { t: 0, segment: 1, id: 2, x: 3, y: 4, nx: 5, ny: 6, },
} as const;

export const BULLETS = {
  words: 31,
  at: { count: 0, x: 1, y: 2, dx: 3, dy: 4, mask: 5, ignore: 6, ignore2: 7, radius: 8,
    bounceMask: 9, loss: 10, bouncesLeft: 11, pierceMask: 12, piercesLeft: 13, z: 14, dz: 15, },
  fields: [
    { name: 'x', type: Float32Array, pointer: 1, stride: 16 },
    { name: 'y', type: Float32Array, pointer: 2, stride: 17 },
    { name: 'dx', type: Float32Array, pointer: 3, stride: 18 },
    { name: 'dy', type: Float32Array, pointer: 4, stride: 19 },
    { name: 'mask', type: Uint32Array, pointer: 5, stride: 20 },
    { name: 'ignore', type: Uint32Array, pointer: 6, stride: 21 },
    { name: 'ignore2', type: Uint32Array, pointer: 7, stride: 22 },
    { name: 'radius', type: Float32Array, pointer: 8, stride: 23 },
    { name: 'bounceMask', type: Uint32Array, pointer: 9, stride: 24 },
    { name: 'loss', type: Float32Array, pointer: 10, stride: 25 },
    { name: 'bouncesLeft', type: Uint32Array, pointer: 11, stride: 26 },
    { name: 'pierceMask', type: Uint32Array, pointer: 12, stride: 27 },
    { name: 'piercesLeft', type: Uint32Array, pointer: 13, stride: 28 },
    { name: 'z', type: Float32Array, pointer: 14, stride: 29 },
    { name: 'dz', type: Float32Array, pointer: 15, stride: 30 },
  ],
} as const;

export const FLIGHT = {
  words: 22,
  at: { x: 0, y: 1, dx: 2, dy: 3, bouncesLeft: 4, bounces: 5, flags: 6, piercesLeft: 7, ignore2: 8,
    z: 9, dz: 10, },
  fields: [
    { name: 'x', type: Float32Array, pointer: 0, stride: 11 },
    { name: 'y', type: Float32Array, pointer: 1, stride: 12 },
    { name: 'dx', type: Float32Array, pointer: 2, stride: 13 },
    { name: 'dy', type: Float32Array, pointer: 3, stride: 14 },
    { name: 'bouncesLeft', type: Uint32Array, pointer: 4, stride: 15 },
    { name: 'bounces', type: Uint32Array, pointer: 5, stride: 16 },
    { name: 'flags', type: Uint32Array, pointer: 6, stride: 17 },
    { name: 'piercesLeft', type: Uint32Array, pointer: 7, stride: 18 },
    { name: 'ignore2', type: Uint32Array, pointer: 8, stride: 19 },
    { name: 'z', type: Float32Array, pointer: 9, stride: 20 },
    { name: 'dz', type: Float32Array, pointer: 10, stride: 21 },
  ],
} as const;

export const IMPACTS = {
  words: 35,
  at: { capacity: 0, bullet: 1, t: 2, segment: 3, id: 4, x: 5, y: 6, nx: 7, ny: 8, safeX: 9,
    safeY: 10, entering: 11, z: 12, nz: 13, safeZ: 14, dx: 28, dy: 29, dz: 30, },
  fields: [
    { name: 'bullet', type: Uint32Array, pointer: 1, stride: 31 },
    { name: 't', type: Float32Array, pointer: 2, stride: 15 },
    { name: 'segment', type: Uint32Array, pointer: 3, stride: 16 },
    { name: 'id', type: Uint32Array, pointer: 4, stride: 17 },
    { name: 'x', type: Float32Array, pointer: 5, stride: 18 },
    { name: 'y', type: Float32Array, pointer: 6, stride: 19 },
    { name: 'nx', type: Float32Array, pointer: 7, stride: 20 },
    { name: 'ny', type: Float32Array, pointer: 8, stride: 21 },
    { name: 'safeX', type: Float32Array, pointer: 9, stride: 22 },
    { name: 'safeY', type: Float32Array, pointer: 10, stride: 23 },
    { name: 'entering', type: Int8Array, pointer: 11, stride: 24 },
    { name: 'z', type: Float32Array, pointer: 12, stride: 25 },
    { name: 'nz', type: Float32Array, pointer: 13, stride: 26 },
    { name: 'safeZ', type: Float32Array, pointer: 14, stride: 27 },
    { name: 'dx', type: Float32Array, pointer: 28, stride: 32 },
    { name: 'dy', type: Float32Array, pointer: 29, stride: 33 },
    { name: 'dz', type: Float32Array, pointer: 30, stride: 34 },
  ],
} as const;

export const AGENTS = {
  words: 25,
  at: { count: 0, x: 1, y: 2, range: 3, facingX: 4, facingY: 5, fov: 6, id: 7, mask: 8,
    targetRadius: 9, targetLayers: 10, targetMask: 11, z: 12, },
  fields: [
    { name: 'x', type: Float32Array, pointer: 1, stride: 13 },
    { name: 'y', type: Float32Array, pointer: 2, stride: 14 },
    { name: 'range', type: Float32Array, pointer: 3, stride: 15 },
    { name: 'facingX', type: Float32Array, pointer: 4, stride: 16 },
    { name: 'facingY', type: Float32Array, pointer: 5, stride: 17 },
    { name: 'fov', type: Float32Array, pointer: 6, stride: 18 },
    { name: 'id', type: Uint32Array, pointer: 7, stride: 19 },
    { name: 'mask', type: Uint32Array, pointer: 8, stride: 20 },
    { name: 'targetRadius', type: Float32Array, pointer: 9, stride: 21 },
    { name: 'targetLayers', type: Uint32Array, pointer: 10, stride: 22 },
    { name: 'targetMask', type: Uint32Array, pointer: 11, stride: 23 },
    { name: 'z', type: Float32Array, pointer: 12, stride: 24 },
  ],
} as const;

export const SIGHTINGS = {
  words: 5,
  at: { capacity: 0, offsets: 1, target: 2, },
  fields: [
    { name: 'offsets', type: Uint32Array, pointer: 1, stride: 3 },
    { name: 'target', type: Uint32Array, pointer: 2, stride: 4 },
  ],
} as const;

export const PAIRS = {
  words: 5,
  at: { count: 0, observer: 1, target: 2, },
  fields: [
    { name: 'observer', type: Uint32Array, pointer: 1, stride: 3 },
    { name: 'target', type: Uint32Array, pointer: 2, stride: 4 },
  ],
} as const;

export const POLYGONS = {
  words: 14,
  at: { capacity: 0, offsets: 1, x: 2, y: 3, segment: 4, tolerance: 5, boxLowX: 6, boxLowY: 7,
    boxHighX: 8, boxHighY: 9, },
  fields: [
    { name: 'offsets', type: Uint32Array, pointer: 1, stride: 10 },
    { name: 'x', type: Float32Array, pointer: 2, stride: 11 },
    { name: 'y', type: Float32Array, pointer: 3, stride: 12 },
    { name: 'segment', type: Uint32Array, pointer: 4, stride: 13 },
  ],
} as const;

export const BEAMS = {
  words: 5,
  at: { count: 0, dx: 1, dy: 2, },
  fields: [
    { name: 'dx', type: Float32Array, pointer: 1, stride: 3 },
    { name: 'dy', type: Float32Array, pointer: 2, stride: 4 },
  ],
} as const;

export const SCANS = {
  words: 32,
  at: { t: 0, segment: 1, id: 2, x: 3, y: 4, nx: 5, ny: 6, safeX: 7, safeY: 8, entering: 9, z: 10,
    nz: 11, safeZ: 12, distance: 26, endX: 27, endY: 28, },
  fields: [
    { name: 't', type: Float32Array, pointer: 0, stride: 13 },
    { name: 'segment', type: Uint32Array, pointer: 1, stride: 14 },
    { name: 'id', type: Uint32Array, pointer: 2, stride: 15 },
    { name: 'x', type: Float32Array, pointer: 3, stride: 16 },
    { name: 'y', type: Float32Array, pointer: 4, stride: 17 },
    { name: 'nx', type: Float32Array, pointer: 5, stride: 18 },
    { name: 'ny', type: Float32Array, pointer: 6, stride: 19 },
    { name: 'safeX', type: Float32Array, pointer: 7, stride: 20 },
    { name: 'safeY', type: Float32Array, pointer: 8, stride: 21 },
    { name: 'entering', type: Int8Array, pointer: 9, stride: 22 },
    { name: 'z', type: Float32Array, pointer: 10, stride: 23 },
    { name: 'nz', type: Float32Array, pointer: 11, stride: 24 },
    { name: 'safeZ', type: Float32Array, pointer: 12, stride: 25 },
    { name: 'distance', type: Float32Array, pointer: 26, stride: 29 },
    { name: 'endX', type: Float32Array, pointer: 27, stride: 30 },
    { name: 'endY', type: Float32Array, pointer: 28, stride: 31 },
  ],
} as const;

export const PROBES = {
  words: 13,
  at: { count: 0, x: 1, y: 2, radius: 3, mask: 4, ignore: 5, ignore2: 6, },
  fields: [
    { name: 'x', type: Float32Array, pointer: 1, stride: 7 },
    { name: 'y', type: Float32Array, pointer: 2, stride: 8 },
    { name: 'radius', type: Float32Array, pointer: 3, stride: 9 },
    { name: 'mask', type: Uint32Array, pointer: 4, stride: 10 },
    { name: 'ignore', type: Uint32Array, pointer: 5, stride: 11 },
    { name: 'ignore2', type: Uint32Array, pointer: 6, stride: 12 },
  ],
} as const;

export const NEIGHBORS = {
  words: 16,
  at: { segment: 0, id: 1, distance: 2, depth: 3, x: 4, y: 5, nx: 6, ny: 7, },
  fields: [
    { name: 'segment', type: Uint32Array, pointer: 0, stride: 8 },
    { name: 'id', type: Uint32Array, pointer: 1, stride: 9 },
    { name: 'distance', type: Float32Array, pointer: 2, stride: 10 },
    { name: 'depth', type: Float32Array, pointer: 3, stride: 11 },
    { name: 'x', type: Float32Array, pointer: 4, stride: 12 },
    { name: 'y', type: Float32Array, pointer: 5, stride: 13 },
    { name: 'nx', type: Float32Array, pointer: 6, stride: 14 },
    { name: 'ny', type: Float32Array, pointer: 7, stride: 15 },
  ],
} as const;

export const OVERLAP_LIST = {
  words: 21,
  at: { capacity: 0, offsets: 1, probe: 2, segment: 3, id: 4, distance: 5, depth: 6, x: 7, y: 8,
    nx: 9, ny: 10, },
  fields: [
    { name: 'offsets', type: Uint32Array, pointer: 1, stride: 19 },
    { name: 'probe', type: Uint32Array, pointer: 2, stride: 20 },
    { name: 'segment', type: Uint32Array, pointer: 3, stride: 11 },
    { name: 'id', type: Uint32Array, pointer: 4, stride: 12 },
    { name: 'distance', type: Float32Array, pointer: 5, stride: 13 },
    { name: 'depth', type: Float32Array, pointer: 6, stride: 14 },
    { name: 'x', type: Float32Array, pointer: 7, stride: 15 },
    { name: 'y', type: Float32Array, pointer: 8, stride: 16 },
    { name: 'nx', type: Float32Array, pointer: 9, stride: 17 },
    { name: 'ny', type: Float32Array, pointer: 10, stride: 18 },
  ],
} as const;

export const POINTS = {
  words: 5,
  at: { count: 0, x: 1, y: 2, },
  fields: [
    { name: 'x', type: Float32Array, pointer: 1, stride: 3 },
    { name: 'y', type: Float32Array, pointer: 2, stride: 4 },
  ],
} as const;

export const SEGMENT_BUFFER = {
  words: 21,
  at: { capacity: 0, ax: 1, ay: 2, bx: 3, by: 4, id: 5, layers: 6, solid: 7, bottom: 8, top: 9,
    density: 10, },
  fields: [
    { name: 'ax', type: Float32Array, pointer: 1, stride: 11 },
    { name: 'ay', type: Float32Array, pointer: 2, stride: 12 },
    { name: 'bx', type: Float32Array, pointer: 3, stride: 13 },
    { name: 'by', type: Float32Array, pointer: 4, stride: 14 },
    { name: 'id', type: Uint32Array, pointer: 5, stride: 15 },
    { name: 'layers', type: Uint32Array, pointer: 6, stride: 16 },
    { name: 'solid', type: Int8Array, pointer: 7, stride: 17 },
    { name: 'bottom', type: Float32Array, pointer: 8, stride: 18 },
    { name: 'top', type: Float32Array, pointer: 9, stride: 19 },
    { name: 'density', type: Float32Array, pointer: 10, stride: 20 },
  ],
} as const;

export const TILES = {
  words: 22,
  at: { width: 0, height: 1, solid: 2, id: 3, originX: 4, originY: 5, tileWidth: 6, tileHeight: 7,
    unmerged: 8, solidOutside: 9, windowColumn: 10, windowRow: 11, windowWidth: 12,
    windowHeight: 13, materialLayers: 14, materialBottom: 15, materialTop: 16, materialDensity: 17,
    z: 18, },
  fields: [
    { name: 'solid', type: Uint8Array, pointer: 2, stride: 19 },
    { name: 'id', type: Uint32Array, pointer: 3, stride: 20 },
    { name: 'z', type: Float32Array, pointer: 18, stride: 21 },
  ],
} as const;

export const PATHS = {
  words: 15,
  at: { count: 0, length: 1, closed: 2, id: 3, solid: 4, bottom: 5, top: 6, density: 7, },
  fields: [
    { name: 'length', type: Uint32Array, pointer: 1, stride: 8 },
    { name: 'closed', type: Uint8Array, pointer: 2, stride: 9 },
    { name: 'id', type: Uint32Array, pointer: 3, stride: 10 },
    { name: 'solid', type: Int8Array, pointer: 4, stride: 11 },
    { name: 'bottom', type: Float32Array, pointer: 5, stride: 12 },
    { name: 'top', type: Float32Array, pointer: 6, stride: 13 },
    { name: 'density', type: Float32Array, pointer: 7, stride: 14 },
  ],
} as const;

export interface Exports {
  segcast_version: () => number;
  segcast_version_string: () => number;
  segcast_status_message: (status: number) => number;
  segcast_backend_list: (backends: number, capacity: number) => number;
  segcast_backend_chosen: (backend: number) => number;
  segcast_backend_find: (name: number, backend: number) => number;
  segcast_backend_name: (backend: number) => number;
  segcast_scene_create: (segments: number, options: number, out: number) => number;
  segcast_scene_destroy: (scene: number) => void;
  segcast_scene_set_moving: (scene: number, segments: number, badIndex: number) => number;
  segcast_scene_replace_moving: (scene: number, segments: number, badIndex: number) => number;
  segcast_scene_update_moving: (scene: number, numbers: number, changes: number,
    badIndex: number) => number;
  segcast_scene_set_enabled: (scene: number, segment: number, enabled: number) => number;
  segcast_scene_set_layers: (scene: number, segment: number, layers: number) => number;
  segcast_scene_add_chunk: (scene: number, segments: number, chunk: number,
    badIndex: number) => number;
  segcast_scene_replace_chunk: (scene: number, chunk: number, segments: number,
    badIndex: number) => number;
  segcast_scene_remove_chunk: (scene: number, chunk: number) => number;
  segcast_scene_get_chunk: (scene: number, chunk: number, first: number, count: number) => number;
  segcast_scene_get_segments: (scene: number, numbers: number, count: number, columns: number,
    badIndex: number) => number;
  segcast_scene_get_info: (scene: number, info: number) => number;
  segcast_workspace_size: (threads: number) => number;
  segcast_release_memory: () => number;
  segcast_closest: (scene: number, rays: number, hits: number, options: number) => number;
  segcast_flat_closest: (segments: number, rays: number, hits: number, options: number) => number;
  segcast_blocked: (scene: number, rays: number, blocked: number, options: number) => number;
  segcast_flat_blocked: (segments: number, rays: number, blocked: number,
    options: number) => number;
  segcast_all: (scene: number, rays: number, contacts: number, count: number,
    options: number) => number;
  segcast_flat_all: (segments: number, rays: number, contacts: number, count: number,
    options: number) => number;
  segcast_absorption: (scene: number, rays: number, absorption: number, options: number) => number;
  segcast_closest_one_at: (subject: number, ray: number, result: number, options: number) => number;
  segcast_blocked_one_at: (subject: number, ray: number, result: number, options: number) => number;
  segcast_flat_closest_one_at: (subject: number, ray: number, result: number,
    options: number) => number;
  segcast_flat_blocked_one_at: (subject: number, ray: number, result: number,
    options: number) => number;
  segcast_cast_one_at: (subject: number, ray: number, result: number, options: number) => number;
  segcast_fly: (scene: number, bullets: number, flight: number, impacts: number, count: number,
    options: number) => number;
  segcast_sight_matrix: (scene: number, observers: number, targets: number, bits: number,
    options: number) => number;
  segcast_sight_lists: (scene: number, observers: number, targets: number, sightings: number,
    count: number, options: number) => number;
  segcast_sight_nearest: (scene: number, observers: number, targets: number, nearest: number,
    options: number) => number;
  segcast_sight_any: (scene: number, observers: number, targets: number, bits: number,
    options: number) => number;
  segcast_sight_pairs: (scene: number, observers: number, targets: number, pairs: number,
    visible: number, options: number) => number;
  segcast_exposure: (scene: number, observers: number, targets: number, pairs: number,
    exposure: number, options: number) => number;
  segcast_view: (scene: number, observers: number, polygons: number, count: number,
    options: number) => number;
  segcast_scan: (scene: number, observers: number, beams: number, scans: number,
    options: number) => number;
  segcast_fog: (scene: number, observers: number, cells: number, bits: number,
    options: number) => number;
  segcast_nearest: (scene: number, probes: number, nearest: number, options: number) => number;
  segcast_overlaps: (scene: number, probes: number, list: number, count: number,
    options: number) => number;
  segcast_inside: (scene: number, probes: number, inside: number, options: number) => number;
  segcast_nearest_free: (scene: number, probes: number, x: number, y: number,
    options: number) => number;
  segcast_side: (ax: number, ay: number, bx: number, by: number, px: number, py: number) => number;
  segcast_line_crosses: (ax: number, ay: number, bx: number, by: number, cx: number, cy: number,
    dx: number, dy: number) => number;
  segcast_segments_meet: (ax: number, ay: number, bx: number, by: number, cx: number, cy: number,
    dx: number, dy: number) => number;
  segcast_normal: (ax: number, ay: number, bx: number, by: number, nx: number,
    ny: number) => number;
  segcast_point_at: (ax: number, ay: number, bx: number, by: number, t: number, x: number,
    y: number) => number;
  segcast_side_batch: (lines: number, points: number, side: number, options: number) => number;
  segcast_line_crosses_batch: (lines: number, segments: number, crosses: number,
    options: number) => number;
  segcast_segments_meet_batch: (first: number, second: number, meet: number,
    options: number) => number;
  segcast_segments_from_tiles: (tiles: number, buffer: number, count: number) => number;
  segcast_segments_from_paths: (points: number, paths: number, buffer: number, count: number,
    badIndex: number) => number;
}
