// What every entry point exports, besides `load`.
export * from './types.js';
export { Hit } from './one.js';
export type { ColumnName } from './layouts.js';
export type { Point } from './predicates.js';
export type { RayScene } from './ray-scene.js';
export type { Scene } from './scene.js';
export type { Segcast } from './segcast.js';
export type { Source } from './source.js';
export type { Table, TableOf } from './table.js';
