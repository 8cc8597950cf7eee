// What segcast.wasm exports.

export type CFunction = (...values: number[]) => number;

/** Names that end in `_at` are from one_ray.c. */
type Cast = 'closest' | 'blocked' | 'all' | 'closest_one_at' | 'blocked_one_at';

type CName =
  | `scene_${'create' | 'destroy' | 'set_enabled' | 'set_layers'}`
  | `scene_${'set' | 'replace' | 'update'}_moving`
  | `scene_${'add' | 'replace' | 'remove' | 'get'}_chunk`
  | `scene_get_${'segments' | 'info'}`
  | Cast
  | `flat_${Cast}`
  | 'cast_one_at'
  | 'fly'
  | `sight_${'scratch_size' | 'matrix' | 'lists' | 'nearest' | 'any' | 'pairs'}`
  | ('view' | 'scan' | 'fog')
  | ('nearest' | 'overlaps' | 'inside')
  | `${'side' | 'line_crosses' | 'segments_meet'}${'' | '_batch'}`
  | ('normal' | 'point_at')
  | `segments_from_${'tiles' | 'paths'}`
  | `backend_${'list' | 'chosen' | 'find' | 'name'}`
  | ('status_message' | 'version_string');

export interface Wasm extends Record<`segcast_${CName}` | 'malloc' | 'free', CFunction> {
  memory: { buffer: ArrayBuffer };
  _initialize(): void;
}
