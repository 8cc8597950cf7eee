/* Generated from segcast.h by tools/bindings/generate.py. Do not edit. */
#ifndef SEGCAST_PYTHON_MEMBERS_H
#define SEGCAST_PYTHON_MEMBERS_H

#include <segcast/segcast.h>

template <class F> void for_each_column(segcast_segments &r, F f) {
    f("ax", r.ax, r.stride.ax);
    f("ay", r.ay, r.stride.ay);
    f("bx", r.bx, r.stride.bx);
    f("by", r.by, r.stride.by);
    f("id", r.id, r.stride.id);
    f("layers", r.layers, r.stride.layers);
    f("radius", r.radius, r.stride.radius);
    f("one_sided", r.one_sided, r.stride.one_sided);
    f("move_x", r.move_x, r.stride.move_x);
    f("move_y", r.move_y, r.stride.move_y);
    f("solid", r.solid, r.stride.solid);
    f("bottom", r.bottom, r.stride.bottom);
    f("top", r.top, r.stride.top);
    f("density", r.density, r.stride.density);
}

template <class F> void for_each_value(segcast_segments &r, F f) {
    f("count", r.count);
}

template <class F> void for_each_column(segcast_rays &r, F f) {
    f("x", r.x, r.stride.x);
    f("y", r.y, r.stride.y);
    f("dx", r.dx, r.stride.dx);
    f("dy", r.dy, r.stride.dy);
    f("end_x", r.end_x, r.stride.end_x);
    f("end_y", r.end_y, r.stride.end_y);
    f("mask", r.mask, r.stride.mask);
    f("ignore", r.ignore, r.stride.ignore);
    f("ignore2", r.ignore2, r.stride.ignore2);
    f("radius", r.radius, r.stride.radius);
    f("z", r.z, r.stride.z);
    f("dz", r.dz, r.stride.dz);
    f("end_z", r.end_z, r.stride.end_z);
}

template <class F> void for_each_value(segcast_rays &r, F f) {
    f("count", r.count);
}

template <class F> void for_each_column(segcast_hits &r, F f) {
    f("t", r.t, r.stride.t);
    f("segment", r.segment, r.stride.segment);
    f("id", r.id, r.stride.id);
    f("x", r.x, r.stride.x);
    f("y", r.y, r.stride.y);
    f("nx", r.nx, r.stride.nx);
    f("ny", r.ny, r.stride.ny);
    f("safe_x", r.safe_x, r.stride.safe_x);
    f("safe_y", r.safe_y, r.stride.safe_y);
    f("entering", r.entering, r.stride.entering);
    f("z", r.z, r.stride.z);
    f("nz", r.nz, r.stride.nz);
    f("safe_z", r.safe_z, r.stride.safe_z);
}

template <class F> void for_each_value(segcast_hits & /*r*/, F /*f*/) {
}

template <class F> void for_each_column(segcast_allocator & /*r*/, F /*f*/) {
}

template <class F> void for_each_value(segcast_allocator & /*r*/, F /*f*/) {
}

template <class F> void for_each_column(segcast_scene_options & /*r*/, F /*f*/) {
}

template <class F> void for_each_value(segcast_scene_options &r, F f) {
    f("mesh", r.mesh);
}

template <class F> void for_each_column(segcast_segment_columns &r, F f) {
    f("ax", r.ax, r.stride.ax);
    f("ay", r.ay, r.stride.ay);
    f("bx", r.bx, r.stride.bx);
    f("by", r.by, r.stride.by);
    f("radius", r.radius, r.stride.radius);
    f("move_x", r.move_x, r.stride.move_x);
    f("move_y", r.move_y, r.stride.move_y);
    f("id", r.id, r.stride.id);
    f("layers", r.layers, r.stride.layers);
    f("one_sided", r.one_sided, r.stride.one_sided);
    f("enabled", r.enabled, r.stride.enabled);
    f("solid", r.solid, r.stride.solid);
    f("bottom", r.bottom, r.stride.bottom);
    f("top", r.top, r.stride.top);
    f("density", r.density, r.stride.density);
}

template <class F> void for_each_value(segcast_segment_columns & /*r*/, F /*f*/) {
}

template <class F> void for_each_column(segcast_scene_info & /*r*/, F /*f*/) {
}

template <class F> void for_each_value(segcast_scene_info &r, F f) {
    f("static_count", r.static_count);
    f("moving_count", r.moving_count);
    f("bytes", r.bytes);
    f("index_bytes", r.index_bytes);
    f("mesh_bytes", r.mesh_bytes);
    f("chunk_count", r.chunk_count);
    f("chunk_segment_count", r.chunk_segment_count);
}

template <class F> void for_each_column(segcast_query_options & /*r*/, F /*f*/) {
}

template <class F> void for_each_value(segcast_query_options &r, F f) {
    f("backend", r.backend);
    f("skip_start", r.skip_start);
    f("skip_end", r.skip_end);
    f("max_per_ray", r.max_per_ray);
    f("one_per_collidable", r.one_per_collidable);
    f("max_legs", r.max_legs);
    f("result_stride", r.result_stride);
    f("skip_leaving", r.skip_leaving);
    f("with_motion", r.with_motion);
    f("accumulate", r.accumulate);
    f("workspace_size", r.workspace_size);
}

template <class F> void for_each_column(segcast_contacts &r, F f) {
    f("t", r.hits.t, r.hits.stride.t);
    f("segment", r.hits.segment, r.hits.stride.segment);
    f("id", r.hits.id, r.hits.stride.id);
    f("x", r.hits.x, r.hits.stride.x);
    f("y", r.hits.y, r.hits.stride.y);
    f("nx", r.hits.nx, r.hits.stride.nx);
    f("ny", r.hits.ny, r.hits.stride.ny);
    f("safe_x", r.hits.safe_x, r.hits.stride.safe_x);
    f("safe_y", r.hits.safe_y, r.hits.stride.safe_y);
    f("entering", r.hits.entering, r.hits.stride.entering);
    f("z", r.hits.z, r.hits.stride.z);
    f("nz", r.hits.nz, r.hits.stride.nz);
    f("safe_z", r.hits.safe_z, r.hits.stride.safe_z);
    f("offsets", r.offsets, r.stride.offsets);
    f("ray", r.ray, r.stride.ray);
}

template <class F> void for_each_value(segcast_contacts &r, F f) {
    f("capacity", r.capacity);
}

template <class F> void for_each_column(segcast_hit & /*r*/, F /*f*/) {
}

template <class F> void for_each_value(segcast_hit &r, F f) {
    f("t", r.t);
    f("segment", r.segment);
    f("id", r.id);
    f("x", r.x);
    f("y", r.y);
    f("nx", r.nx);
    f("ny", r.ny);
}

template <class F> void for_each_column(segcast_bullets &r, F f) {
    f("x", r.x, r.stride.x);
    f("y", r.y, r.stride.y);
    f("dx", r.dx, r.stride.dx);
    f("dy", r.dy, r.stride.dy);
    f("mask", r.mask, r.stride.mask);
    f("ignore", r.ignore, r.stride.ignore);
    f("ignore2", r.ignore2, r.stride.ignore2);
    f("radius", r.radius, r.stride.radius);
    f("bounce_mask", r.bounce_mask, r.stride.bounce_mask);
    f("loss", r.loss, r.stride.loss);
    f("bounces_left", r.bounces_left, r.stride.bounces_left);
    f("pierce_mask", r.pierce_mask, r.stride.pierce_mask);
    f("pierces_left", r.pierces_left, r.stride.pierces_left);
    f("z", r.z, r.stride.z);
    f("dz", r.dz, r.stride.dz);
}

template <class F> void for_each_value(segcast_bullets &r, F f) {
    f("count", r.count);
}

template <class F> void for_each_column(segcast_flight &r, F f) {
    f("x", r.x, r.stride.x);
    f("y", r.y, r.stride.y);
    f("dx", r.dx, r.stride.dx);
    f("dy", r.dy, r.stride.dy);
    f("bounces_left", r.bounces_left, r.stride.bounces_left);
    f("bounces", r.bounces, r.stride.bounces);
    f("flags", r.flags, r.stride.flags);
    f("pierces_left", r.pierces_left, r.stride.pierces_left);
    f("ignore2", r.ignore2, r.stride.ignore2);
    f("z", r.z, r.stride.z);
    f("dz", r.dz, r.stride.dz);
}

template <class F> void for_each_value(segcast_flight & /*r*/, F /*f*/) {
}

template <class F> void for_each_column(segcast_impacts &r, F f) {
    f("t", r.hits.t, r.hits.stride.t);
    f("segment", r.hits.segment, r.hits.stride.segment);
    f("id", r.hits.id, r.hits.stride.id);
    f("x", r.hits.x, r.hits.stride.x);
    f("y", r.hits.y, r.hits.stride.y);
    f("nx", r.hits.nx, r.hits.stride.nx);
    f("ny", r.hits.ny, r.hits.stride.ny);
    f("safe_x", r.hits.safe_x, r.hits.stride.safe_x);
    f("safe_y", r.hits.safe_y, r.hits.stride.safe_y);
    f("entering", r.hits.entering, r.hits.stride.entering);
    f("z", r.hits.z, r.hits.stride.z);
    f("nz", r.hits.nz, r.hits.stride.nz);
    f("safe_z", r.hits.safe_z, r.hits.stride.safe_z);
    f("bullet", r.bullet, r.stride.bullet);
    f("dx", r.dx, r.stride.dx);
    f("dy", r.dy, r.stride.dy);
    f("dz", r.dz, r.stride.dz);
}

template <class F> void for_each_value(segcast_impacts &r, F f) {
    f("capacity", r.capacity);
}

template <class F> void for_each_column(segcast_agents &r, F f) {
    f("x", r.x, r.stride.x);
    f("y", r.y, r.stride.y);
    f("range", r.range, r.stride.range);
    f("facing_x", r.facing_x, r.stride.facing_x);
    f("facing_y", r.facing_y, r.stride.facing_y);
    f("fov", r.fov, r.stride.fov);
    f("id", r.id, r.stride.id);
    f("mask", r.mask, r.stride.mask);
    f("target_radius", r.target_radius, r.stride.target_radius);
    f("target_layers", r.target_layers, r.stride.target_layers);
    f("target_mask", r.target_mask, r.stride.target_mask);
    f("z", r.z, r.stride.z);
}

template <class F> void for_each_value(segcast_agents &r, F f) {
    f("count", r.count);
}

template <class F> void for_each_column(segcast_sightings &r, F f) {
    f("offsets", r.offsets, r.stride.offsets);
    f("target", r.target, r.stride.target);
}

template <class F> void for_each_value(segcast_sightings &r, F f) {
    f("capacity", r.capacity);
}

template <class F> void for_each_column(segcast_pairs &r, F f) {
    f("observer", r.observer, r.stride.observer);
    f("target", r.target, r.stride.target);
}

template <class F> void for_each_value(segcast_pairs &r, F f) {
    f("count", r.count);
}

template <class F> void for_each_column(segcast_polygons &r, F f) {
    f("offsets", r.offsets, r.stride.offsets);
    f("x", r.x, r.stride.x);
    f("y", r.y, r.stride.y);
    f("segment", r.segment, r.stride.segment);
}

template <class F> void for_each_value(segcast_polygons &r, F f) {
    f("capacity", r.capacity);
    f("tolerance", r.tolerance);
    f("box.low_x", r.box.low_x);
    f("box.low_y", r.box.low_y);
    f("box.high_x", r.box.high_x);
    f("box.high_y", r.box.high_y);
}

template <class F> void for_each_column(segcast_beams &r, F f) {
    f("dx", r.dx, r.stride.dx);
    f("dy", r.dy, r.stride.dy);
}

template <class F> void for_each_value(segcast_beams &r, F f) {
    f("count", r.count);
}

template <class F> void for_each_column(segcast_scans &r, F f) {
    f("t", r.hits.t, r.hits.stride.t);
    f("segment", r.hits.segment, r.hits.stride.segment);
    f("id", r.hits.id, r.hits.stride.id);
    f("x", r.hits.x, r.hits.stride.x);
    f("y", r.hits.y, r.hits.stride.y);
    f("nx", r.hits.nx, r.hits.stride.nx);
    f("ny", r.hits.ny, r.hits.stride.ny);
    f("safe_x", r.hits.safe_x, r.hits.stride.safe_x);
    f("safe_y", r.hits.safe_y, r.hits.stride.safe_y);
    f("entering", r.hits.entering, r.hits.stride.entering);
    f("z", r.hits.z, r.hits.stride.z);
    f("nz", r.hits.nz, r.hits.stride.nz);
    f("safe_z", r.hits.safe_z, r.hits.stride.safe_z);
    f("distance", r.distance, r.stride.distance);
    f("end_x", r.end_x, r.stride.end_x);
    f("end_y", r.end_y, r.stride.end_y);
}

template <class F> void for_each_value(segcast_scans & /*r*/, F /*f*/) {
}

template <class F> void for_each_column(segcast_probes &r, F f) {
    f("x", r.x, r.stride.x);
    f("y", r.y, r.stride.y);
    f("radius", r.radius, r.stride.radius);
    f("mask", r.mask, r.stride.mask);
    f("ignore", r.ignore, r.stride.ignore);
    f("ignore2", r.ignore2, r.stride.ignore2);
}

template <class F> void for_each_value(segcast_probes &r, F f) {
    f("count", r.count);
}

template <class F> void for_each_column(segcast_neighbors &r, F f) {
    f("segment", r.segment, r.stride.segment);
    f("id", r.id, r.stride.id);
    f("distance", r.distance, r.stride.distance);
    f("depth", r.depth, r.stride.depth);
    f("x", r.x, r.stride.x);
    f("y", r.y, r.stride.y);
    f("nx", r.nx, r.stride.nx);
    f("ny", r.ny, r.stride.ny);
}

template <class F> void for_each_value(segcast_neighbors & /*r*/, F /*f*/) {
}

template <class F> void for_each_column(segcast_overlap_list &r, F f) {
    f("segment", r.neighbors.segment, r.neighbors.stride.segment);
    f("id", r.neighbors.id, r.neighbors.stride.id);
    f("distance", r.neighbors.distance, r.neighbors.stride.distance);
    f("depth", r.neighbors.depth, r.neighbors.stride.depth);
    f("x", r.neighbors.x, r.neighbors.stride.x);
    f("y", r.neighbors.y, r.neighbors.stride.y);
    f("nx", r.neighbors.nx, r.neighbors.stride.nx);
    f("ny", r.neighbors.ny, r.neighbors.stride.ny);
    f("offsets", r.offsets, r.stride.offsets);
    f("probe", r.probe, r.stride.probe);
}

template <class F> void for_each_value(segcast_overlap_list &r, F f) {
    f("capacity", r.capacity);
}

template <class F> void for_each_column(segcast_points &r, F f) {
    f("x", r.x, r.stride.x);
    f("y", r.y, r.stride.y);
}

template <class F> void for_each_value(segcast_points &r, F f) {
    f("count", r.count);
}

template <class F> void for_each_column(segcast_segment_buffer &r, F f) {
    f("ax", r.ax, r.stride.ax);
    f("ay", r.ay, r.stride.ay);
    f("bx", r.bx, r.stride.bx);
    f("by", r.by, r.stride.by);
    f("id", r.id, r.stride.id);
    f("layers", r.layers, r.stride.layers);
    f("solid", r.solid, r.stride.solid);
    f("bottom", r.bottom, r.stride.bottom);
    f("top", r.top, r.stride.top);
    f("density", r.density, r.stride.density);
}

template <class F> void for_each_value(segcast_segment_buffer &r, F f) {
    f("capacity", r.capacity);
}

template <class F> void for_each_column(segcast_tiles &r, F f) {
    f("solid", r.solid, r.stride.solid);
    f("id", r.id, r.stride.id);
    f("z", r.z, r.stride.z);
}

template <class F> void for_each_value(segcast_tiles &r, F f) {
    f("width", r.width);
    f("height", r.height);
    f("origin_x", r.origin_x);
    f("origin_y", r.origin_y);
    f("tile_width", r.tile_width);
    f("tile_height", r.tile_height);
    f("unmerged", r.unmerged);
    f("solid_outside", r.solid_outside);
    f("window.column", r.window.column);
    f("window.row", r.window.row);
    f("window.width", r.window.width);
    f("window.height", r.window.height);
}

template <class F> void for_each_column(segcast_paths &r, F f) {
    f("length", r.length, r.stride.length);
    f("closed", r.closed, r.stride.closed);
    f("id", r.id, r.stride.id);
    f("solid", r.solid, r.stride.solid);
    f("bottom", r.bottom, r.stride.bottom);
    f("top", r.top, r.stride.top);
    f("density", r.density, r.stride.density);
}

template <class F> void for_each_value(segcast_paths &r, F f) {
    f("count", r.count);
}

#endif
