// The structs of segcast.h. In wasm32 every member is one 32-bit word.

const f32 = Float32Array;
const u32 = Uint32Array;
const u8 = Uint8Array;

/** A column's name fixes its type, in every batch and result. */
// prettier-ignore
export const COLUMN_TYPES = {
  ax: f32, ay: f32, bx: f32, by: f32, moveX: f32, moveY: f32, radius: f32,
  x: f32, y: f32, dx: f32, dy: f32, endX: f32, endY: f32, loss: f32,
  t: f32, nx: f32, ny: f32, safeX: f32, safeY: f32, distance: f32, depth: f32,
  range: f32, facingX: f32, facingY: f32, fov: f32, targetRadius: f32,
  id: u32, layers: u32, mask: u32, ignore: u32, ignore2: u32, targetLayers: u32, targetMask: u32,
  bounceMask: u32, bouncesLeft: u32, pierceMask: u32, piercesLeft: u32, bounces: u32, flags: u32,
  segment: u32, ray: u32, bullet: u32, probe: u32, observer: u32, target: u32, nearest: u32,
  offsets: u32, bits: u32, length: u32,
  oneSided: u8, enabled: u8, solid: u8, closed: u8,
  blocked: u8, visible: u8, inside: u8, crosses: u8, meet: u8, side: Int8Array,
};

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

export interface Layout<Member extends string = never> {
  readonly words: number;
  readonly fields: readonly Field[];
  /** Each member's word. */
  readonly at: Readonly<Record<Member, number>>;
}

type Words<T extends string> = T extends `${infer First} ${infer Rest}` ? First | Words<Rest> : T;

/** No struct ends in more words than this of output strides and reserved room. */
const ZERO_TAIL = 28;

/** A struct from its members in order: columns, `stride.` and a column, and anything else. */
function struct<T extends string>(...parts: T[]): Layout<Words<T>> {
  const members = parts.join(' ').split(' ');
  const fields = members
    .filter((member): member is ColumnName => member in COLUMN_TYPES)
    .map((name) => ({
      name,
      type: COLUMN_TYPES[name],
      pointer: members.indexOf(name),
      stride: members.indexOf(`stride.${name}`),
    }));
  const at = Object.fromEntries(members.map((member, word) => [member, word]));
  return { words: members.length + ZERO_TAIL, fields, at: at as Record<Words<T>, number> };
}

// In their types, '-' stands for the members that no code looks up by name.
const unused = (words: number): '-' => Array<string>(words).fill('-').join(' ') as '-';
const strides = (names: string): '-' => names.replace(/\S+/g, 'stride.$&') as '-';
/** Columns that are followed by their strides. */
const strided = <T extends string>(names: T): T => `${names} ${strides(names)}` as T;

// ---- Inputs

const segments = [
  'count',
  strided('ax ay bx by id layers radius oneSided'),
  strides('moveX moveY'),
  'moveX moveY',
] as const;
export const SEGMENTS = struct(...segments);
/** Not in the header: `segment` is the argument `numbers`, kept behind the struct. */
export const CHANGES = struct(...segments, unused(2), strided('segment'));
export const NUMBERS = struct('count', strided('segment'));
export const RAYS = struct('count', strided('x y dx dy endX endY mask ignore ignore2 radius'));
export const BULLETS = struct(
  'count',
  strided('x y dx dy mask ignore ignore2 radius bounceMask loss bouncesLeft'),
  unused(1),
  strides('pierceMask piercesLeft'),
  'pierceMask piercesLeft',
);
/** A segcast_agents, and then its segcast_targeting. */
export const AGENTS = struct(
  'count',
  strided('x y range facingX facingY fov id mask'),
  'targeting',
  unused(5),
  strided('targetRadius targetLayers targetMask'),
);
export const PAIRS = struct('count', strided('observer target'));
export const BEAMS = struct('count', strided('dx dy'));
export const PROBES = struct('count', strided('x y radius mask ignore ignore2'));
export const POINTS = struct('count', strided('x y'));
export const PATHS = struct('count', strided('length closed id'));
export const TILES = struct(
  'width height solid id originX originY tileWidth tileHeight unmerged solidOutside',
  strides('solid id'),
  'windowColumn windowRow windowWidth windowHeight materialLayers',
);
export const SCENE_OPTIONS = struct(unused(3), 'badIndex mesh');
export const QUERY_OPTIONS = struct(
  'backend skipStart skipEnd maxPerRay onePerCollidable maxLegs',
  unused(2),
  'extra',
  unused(2),
  'scratch scratchSize badIndex',
  unused(2),
  'skipLeaving withMotion skipSelf accumulate',
);

// ---- Outputs. A list starts with its capacity.

const hits = ['t segment id x y nx ny safeX safeY', unused(16)] as const;
const neighbors = 'segment id distance depth x y nx ny';

export const HITS = struct(...hits);
/** Safe points belong to first contacts. */
export const CONTACTS = struct('capacity offsets ray', 't segment id x y nx ny');
export const FLIGHT = struct(
  'nextX nextY nextDx nextDy nextBouncesLeft bounces flags',
  unused(10),
  'nextPiercesLeft nextIgnore2',
);
export const IMPACTS = struct('capacity bullet', ...hits, 'dx dy');
export const SIGHTINGS = struct('capacity offsets target');
export const POLYGONS = struct(
  'capacity offsets x y segment',
  unused(4),
  'tolerance',
  unused(1),
  'lowX lowY highX highY',
);
export const SCANS = struct(...hits, 'distance endX endY');
export const NEIGHBORS = struct(neighbors);
export const OVERLAPS = struct('capacity offsets probe', neighbors);
export const SEGMENT_COLUMNS = struct('ax ay bx by radius moveX moveY id layers oneSided enabled');
export const SEGMENT_BUFFER = struct('capacity ax ay bx by id', unused(8), 'layers');
export const SCENE_INFO = struct(
  'staticCount movingCount bytes indexBytes meshBytes chunkCount chunkSegmentCount',
);

// ---- Results that C takes as a bare column.

export const BLOCKED = struct('blocked');
export const NEAREST = struct('nearest');
export const BITS = struct('bits');
export const VISIBLE = struct('visible');
export const INSIDE = struct('inside');
export const SIDE = struct('side');
export const CROSSES = struct('crosses');
export const MEET = struct('meet');
