// Segments from tiles and from paths.
import type { Call } from './call.js';
import { wholeNumber } from './checks.js';
import { PATHS, POINTS, SEGMENT_BUFFER, TILES } from './layouts.js';
import type { Answer, Options, Paths, Points, Tiles } from './types.js';

const MATERIALS = 256;

function writeMaterials(call: Call, layers: ArrayLike<number>): number {
  if (layers.length > MATERIALS) {
    throw new RangeError(`materialLayers has ${layers.length} elements, but 256 is the most`);
  }
  const address = call.struct(MATERIALS);
  call.heap.bytes.fill(0xff, address, address + 4 * MATERIALS);
  call.heap.words.set(layers, address >>> 2);
  return address;
}

export function writeTiles(call: Call, tiles: Tiles): number {
  const { at } = TILES;
  const { window, materialLayers } = tiles;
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
  if (materialLayers) call.set(struct, at.materialLayers, writeMaterials(call, materialLayers));
  return struct;
}

export function segmentsFromTiles(call: Call, tiles: Tiles, options: Options): Answer {
  const grid = writeTiles(call, tiles);
  call.copyColumns();
  const { result, wasm } = call;
  const buffer = result.openList(SEGMENT_BUFFER, 0, options.out);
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
  const buffer = result.openList(SEGMENT_BUFFER, 0, options.out);
  const count = result.countAddress;
  let status;
  do status = wasm.segcast_segments_from_paths(corners, lengths, buffer, count, badIndex);
  while (result.outgrew(status));
  return result.close(status);
}
