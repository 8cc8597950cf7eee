// What segcast.wasm exports.
import type { Exports } from './raw.js';

export type CFunction = (...values: number[]) => number;

export interface Wasm extends Exports {
  memory: { buffer: ArrayBuffer };
  malloc(size: number): number;
  free(block: number): void;
  _initialize(): void;
}
