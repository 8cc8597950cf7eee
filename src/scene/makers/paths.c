/* Segments from polylines and polygons. */
#include "base/float_state.h"
#include "scene/makers/writer.h"

typedef struct path_set {
    size_t point_count, path_count;
    sc_column x, y, length, closed, id;
} path_set;

static sc_shape_point point_of(const path_set *set, size_t point) {
    return (sc_shape_point){sc_get_float(set->x, point), sc_get_float(set->y, point)};
}

static size_t length_of(const path_set *set, size_t path) {
    return set->length.base ? sc_get_u32(set->length, path) : set->point_count / set->path_count;
}

static void add_path(const path_set *set, size_t path, size_t first, size_t last,
                     sc_segment_writer *writer) {
    uint32_t id = sc_get_u32_or(set->id, path, SEGCAST_NONE);
    for (size_t point = first; point < last; point++) {
        sc_write_segment(writer, point_of(set, point), point_of(set, point + 1), id,
                         SEGCAST_ALL_LAYERS);
    }
    if (first == last || sc_get_flag(set->closed, path)) {
        sc_write_segment(writer, point_of(set, last), point_of(set, first), id, SEGCAST_ALL_LAYERS);
    }
}

static void make_paths(const void *shape, sc_segment_writer *writer) {
    const path_set *set = shape;
    size_t first = 0;
    for (size_t path = 0; path < set->path_count; path++) {
        size_t length = length_of(set, path);
        if (length != 0) {
            add_path(set, path, first, first + length - 1, writer);
        }
        first += length;
    }
}

static segcast_status check_lengths(const path_set *set) {
    uint64_t total = 0;
    for (size_t path = 0; path < set->path_count; path++) {
        total += length_of(set, path);
    }
    return total == set->point_count ? SEGCAST_OK : SEGCAST_COUNT_MISMATCH;
}

static segcast_status check_points(const path_set *set, size_t *bad_index) {
    if (set->point_count != 0 && !(set->x.base && set->y.base)) {
        return SEGCAST_MISSING_COLUMN;
    }
    for (size_t point = 0; point < set->point_count; point++) {
        sc_shape_point corner = point_of(set, point);
        if (!sc_valid_point(corner.x, corner.y)) {
            sc_report_index(bad_index, point);
            return SEGCAST_BAD_POINT;
        }
    }
    return SEGCAST_OK;
}

segcast_status segcast_segments_from_paths(const segcast_points *points, const segcast_paths *paths,
                                           const segcast_segment_buffer *buffer, size_t *count,
                                           size_t *bad_index) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_segments_from_paths(points, paths, buffer, count, bad_index));
    if (!points || !paths || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    if (points->count > SEGCAST_MAX_BATCH || paths->count > SEGCAST_MAX_BATCH) {
        return SEGCAST_TOO_MANY;
    }
    const path_set set = {.point_count = points->count,
                          .path_count = paths->count,
                          .x = SC_COLUMN(points, x),
                          .y = SC_COLUMN(points, y),
                          .length = SC_COLUMN(paths, length),
                          .closed = SC_COLUMN(paths, closed),
                          .id = SC_COLUMN(paths, id)};
    SC_TRY(check_lengths(&set));
    SC_TRY(check_points(&set, bad_index));
    return sc_make_segments(make_paths, &set, buffer, count);
}
