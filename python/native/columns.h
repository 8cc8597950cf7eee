/* Generated from segcast.h by tools/bindings/generate.py. Do not edit. */
#ifndef SEGCAST_PYTHON_COLUMNS_H
#define SEGCAST_PYTHON_COLUMNS_H

/* clang-format off */

#define COLUMNS_OF_segcast_segments(X) X(ax) X(ay) X(bx) X(by) X(id) X(layers) X(radius) \
    X(one_sided) X(move_x) X(move_y) X(solid) X(bottom) X(top) X(density)

#define COLUMNS_OF_segcast_rays(X) X(x) X(y) X(dx) X(dy) X(end_x) X(end_y) X(mask) X(ignore) \
    X(ignore2) X(radius) X(z) X(dz) X(end_z)

#define COLUMNS_OF_segcast_hits(X) X(t) X(segment) X(id) X(x) X(y) X(nx) X(ny) X(safe_x) X(safe_y) \
    X(entering) X(z) X(nz) X(safe_z)

#define COLUMNS_OF_segcast_segment_columns(X) X(ax) X(ay) X(bx) X(by) X(radius) X(move_x) \
    X(move_y) X(id) X(layers) X(one_sided) X(enabled) X(solid) X(bottom) X(top) X(density)

#define COLUMNS_OF_segcast_contacts(X) X(offsets) X(ray)

#define COLUMNS_OF_segcast_bullets(X) X(x) X(y) X(dx) X(dy) X(mask) X(ignore) X(ignore2) X(radius) \
    X(bounce_mask) X(loss) X(bounces_left) X(pierce_mask) X(pierces_left) X(z) X(dz)

#define COLUMNS_OF_segcast_flight(X) X(x) X(y) X(dx) X(dy) X(bounces_left) X(bounces) X(flags) \
    X(pierces_left) X(ignore2) X(z) X(dz)

#define COLUMNS_OF_segcast_impacts(X) X(bullet) X(dx) X(dy) X(dz)

#define COLUMNS_OF_segcast_agents(X) X(x) X(y) X(range) X(facing_x) X(facing_y) X(fov) X(id) \
    X(mask) X(target_radius) X(target_layers) X(target_mask) X(z)

#define COLUMNS_OF_segcast_sightings(X) X(offsets) X(target)

#define COLUMNS_OF_segcast_pairs(X) X(observer) X(target)

#define COLUMNS_OF_segcast_polygons(X) X(offsets) X(x) X(y) X(segment)

#define COLUMNS_OF_segcast_beams(X) X(dx) X(dy)

#define COLUMNS_OF_segcast_scans(X) X(distance) X(end_x) X(end_y)

#define COLUMNS_OF_segcast_probes(X) X(x) X(y) X(radius) X(mask) X(ignore) X(ignore2)

#define COLUMNS_OF_segcast_neighbors(X) X(segment) X(id) X(distance) X(depth) X(x) X(y) X(nx) \
    X(ny)

#define COLUMNS_OF_segcast_overlap_list(X) X(offsets) X(probe)

#define COLUMNS_OF_segcast_points(X) X(x) X(y)

#define COLUMNS_OF_segcast_segment_buffer(X) X(ax) X(ay) X(bx) X(by) X(id) X(layers) X(solid) \
    X(bottom) X(top) X(density)

#define COLUMNS_OF_segcast_tiles(X) X(solid) X(id) X(z)

#define COLUMNS_OF_segcast_paths(X) X(length) X(closed) X(id) X(solid) X(bottom) X(top) X(density)

/* clang-format on */

#endif
