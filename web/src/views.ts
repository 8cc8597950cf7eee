// Visibility polygons, scans and fog.
import type { Call } from './call.js';
import { wholeNumber } from './checks.js';
import { BITS } from './layouts.js';
import { extrasOf } from './outputs.js';
import { AGENTS, BEAMS, POLYGONS, SCANS } from './raw.js';
import { writeTiles } from './shapes.js';
import { wordsForBits } from './sight.js';
import type { Agents, Answer, Beams, Options, Tiles } from './types.js';

export function view(call: Call, scene: number, observers: Agents, options: Options): Answer {
  const batch = call.batch(AGENTS, observers);
  const settings = call.options(options);
  const { result, wasm } = call;
  const polygons = result.openList(POLYGONS, call.count, options.out);
  const { at } = POLYGONS;
  const { tolerance, box } = options;
  if (tolerance !== undefined) call.setFloat(polygons, at.tolerance, tolerance);
  if (box) {
    call.setFloat(polygons, at.boxLowX, box.lowX);
    call.setFloat(polygons, at.boxLowY, box.lowY);
    call.setFloat(polygons, at.boxHighX, box.highX);
    call.setFloat(polygons, at.boxHighY, box.highY);
  }
  let status;
  do status = wasm.segcast_view(scene, batch, polygons, result.countAddress, settings);
  while (result.outgrew(status));
  return result.close(status);
}

function writeBeams(call: Call, beams: Beams): number {
  if (typeof beams === 'object') return call.batch(BEAMS, beams);
  const struct = call.struct(BEAMS.words);
  call.set(struct, BEAMS.at.count, wholeNumber('beams', beams));
  return struct;
}

export function scan(
  call: Call,
  scene: number,
  observers: Agents,
  beams: Beams,
  options: Options,
): Answer {
  const fan = writeBeams(call, beams);
  const batch = call.batch(AGENTS, observers);
  const settings = call.options(options);
  const extras = extrasOf(options, call.get(batch, AGENTS.at.z) !== 0);
  const scans = call.result.open(SCANS, call.count * call.get(fan, 0), options.out, extras);
  return call.result.close(call.wasm.segcast_scan(scene, batch, fan, scans, settings));
}

/** A window is cut to the grid. One that is all zero is the whole grid. */
function countCells({ width, height, window }: Tiles): number {
  if (!window || window.width + window.height === 0) return width * height;
  const columns = Math.max(0, Math.min(window.width, width - window.column));
  return columns * Math.max(0, Math.min(window.height, height - window.row));
}

export function fog(
  call: Call,
  scene: number,
  observers: Agents,
  cells: Tiles,
  options: Options,
): Answer {
  const batch = call.batch(AGENTS, observers);
  const grid = writeTiles(call, cells);
  const settings = call.options(options);
  const bits = call.result.openColumn(BITS, wordsForBits(countCells(cells)), options.out);
  return call.result.close(call.wasm.segcast_fog(scene, batch, grid, bits, settings));
}
