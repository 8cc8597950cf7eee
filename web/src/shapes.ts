// Segments from tiles and from paths.
import type { Call } from './call.js';
import { wholeNumber } from './checks.js';
import { Extra } from './outputs.js';
import { ALL_LAYERS, PATHS, POINTS, SEGMENT_BUFFER, TILES } from './raw.js';
import type { Answer, Options, Paths, Points, Tiles } from './types.js';

const MATERIALS = 256;

/** The library looks up any byte in these tables, so each is filled up with its default. */
const BY_MATERIAL = [
  { name: 'materialLayers', view: 'words', defaults: new Uint32Array(MATERIALS).fill(ALL_LAYERS) },
  { name: 'materialBottom', view: 'floats', defaults: new Float32Array(MATERIALS).fill(-Infinity) },
  { name: 'materialTop', view: 'floats', defaults: new Float32Array(MATERIALS).fill(Infinity) },
  { name: 'materialDensity', view: 'floats', defaults: new Float32Array(MATERIALS).fill(1) },
] as const;

function writeMaterials(call: Call, struct: number, tiles: Tiles): void {
  for (let i = 0; i < BY_MATERIAL.length; i++) {
    const { name, view, defaults } = BY_MATERIAL[i];
    const values = tiles[name];
    if (values === undefined) continue;
    if (!(values.length <= MATERIALS)) {
      throw new RangeError(`${name} must be an array of at most ${MATERIALS} elements`);
    }
    const address = call.struct(MATERIALS);
    call.heap[view].set(defaults, address >>> 2);
    call.heap[view].set(values, address >>> 2);
    call.set(struct, TILES.at[name], address);
  }
}

/** Segments get heights and densities only if they were given some. */
function prismsIf(given: unknown): number {
  return given === undefined ? 0 : Extra.prisms;
}

export function writeTiles(call: Call, tiles: Tiles): number {
  const { at } = TILES;
  const { window } = tiles;
  const count = wholeNumber('width', tiles.width) * wholeNumber('height', tiles.height);
  const struct = call.batch(TILES, tiles);
  if (!call.uniform && call.count !== count) {
    throw new RangeError(`the grid has ${count} tiles, but its columns have ${call.count}`);
  }
  call.set(struct, at.width, tiles.width);
  call.set(struct, at.height, tiles.height);
  call.setFloat(struct, at.originX, tiles.originX ?? 0);
  call.setFloat(struct, at.originY, tiles.originY ?? 0);
  call.setFloat(struct, at.tileWidth, tiles.tileWidth ?? 0);
  call.setFloat(struct, at.tileHeight, tiles.tileHeight ?? 0);
  call.set(struct, at.unmerged, tiles.unmerged ? 1 : 0);
  call.set(struct, at.solidOutside, tiles.solidOutside ? 1 : 0);
  if (window) {
    call.set(struct, at.windowColumn, wholeNumber('window.column', window.column));
    call.set(struct, at.windowRow, wholeNumber('window.row', window.row));
    call.set(struct, at.windowWidth, wholeNumber('window.width', window.width));
    call.set(struct, at.windowHeight, wholeNumber('window.height', window.height));
  }
  writeMaterials(call, struct, tiles);
  return struct;
}

export function segmentsFromTiles(call: Call, tiles: Tiles, options: Options): Answer {
  const grid = writeTiles(call, tiles);
  call.copyColumns();
  const { result, wasm } = call;
  const extras =
    Extra.solid | prismsIf(tiles.materialBottom ?? tiles.materialTop ?? tiles.materialDensity);
  const buffer = result.openList(SEGMENT_BUFFER, 0, options.out, extras);
  let status;
  do status = wasm.segcast_segments_from_tiles(grid, buffer, result.countAddress);
  while (result.outgrew(status));
  return result.close(status);
}

export function segmentsFromPaths(
  call: Call,
  points: Points,
  paths: Paths,
  options: Options,
): Answer {
  const corners = call.batch(POINTS, points);
  const lengths = call.batch(PATHS, paths);
  if (call.uniform && typeof paths.length === 'number' && paths.length > 0) {
    call.set(lengths, PATHS.at.count, call.get(corners, POINTS.at.count) / paths.length);
  }
  call.copyColumns();
  const { result, wasm, badIndex } = call;
  // A column of zeros would tell `inside` that plain walls were meant.
  const solid = paths.solid === undefined ? 0 : Extra.solid;
  const extras = solid | prismsIf(paths.bottom ?? paths.top ?? paths.density);
  const buffer = result.openList(SEGMENT_BUFFER, 0, options.out, extras);
  const count = result.countAddress;
  let status;
  do status = wasm.segcast_segments_from_paths(corners, lengths, buffer, count, badIndex);
  while (result.outgrew(status));
  return result.close(status);
}
