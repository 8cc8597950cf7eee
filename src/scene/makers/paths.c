/* Segments from polylines and polygons. */
#include "base/float_state.h"
#include "exact/area.h"
#include "scene/makers/writer.h"

typedef struct path_set {
    size_t point_count, path_count;
    sc_column x, y, length, closed, id, solid, bottom, top, density;
} path_set;

static sc_shape_point point_of(const path_set *set, size_t point) {
    return (sc_shape_point){sc_get_float(set->x, point), sc_get_float(set->y, point)};
}

static size_t length_of(const path_set *set, size_t path) {
    return set->length.base ? sc_get_u32(set->length, path) : set->point_count / set->path_count;
}

static sc_prism prism_of(const path_set *set, size_t path) {
    const sc_prism usual = SC_DEFAULT_PRISM;
    return (sc_prism){sc_get_float_or(set->bottom, path, usual.bottom),
                      sc_get_float_or(set->top, path, usual.top),
                      sc_get_float_or(set->density, path, usual.density)};
}

/* The side of a closed path's segments that is its inside, as a value of their `solid`. */
static int inner_side(const path_set *set, size_t first, size_t last) {
    const sc_shape_point start = point_of(set, first);
    double area = 0;
    for (size_t point = first + 1; point < last; point++) {
        const sc_shape_point a = point_of(set, point), b = point_of(set, point + 1);
        area += sc_triangle_area(start.x, start.y, (sc_line){a.x, a.y, b.x, b.y});
    }
    return area >= 0 ? SEGCAST_SOLID_BEHIND : SEGCAST_SOLID_IN_FRONT;
}

static void add_path(const path_set *set, size_t path, size_t first, size_t last,
                     sc_segment_writer *writer) {
    const int solid = writer->solid.base ? sc_get_sign(set->solid, path) : 0;
    const sc_segment_style style = {sc_get_u32_or(set->id, path, SEGCAST_NONE), SEGCAST_ALL_LAYERS,
                                    solid ? solid * inner_side(set, first, last) : 0,
                                    prism_of(set, path)};
    for (size_t point = first; point < last; point++) {
        sc_write_segment(writer, point_of(set, point), point_of(set, point + 1), &style);
    }
    if (first == last || sc_get_flag(set->closed, path)) {
        sc_write_segment(writer, point_of(set, last), point_of(set, first), &style);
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

/* Only a path that closes has an inside, whether it is marked so or returns to its start. */
static bool has_inside(const path_set *set, size_t path, size_t first, size_t length) {
    if (length == 0 || sc_get_flag(set->closed, path)) {
        return true;
    }
    const sc_shape_point start = point_of(set, first), end = point_of(set, first + length - 1);
    return start.x == end.x && start.y == end.y;
}

static segcast_status check_bodies(const path_set *set, size_t *bad_index) {
    for (size_t path = 0, first = 0; path < set->path_count; first += length_of(set, path++)) {
        const int solid = sc_get_sign(set->solid, path);
        const bool fits = solid == 0 || (solid * solid == 1 &&
                                         has_inside(set, path, first, length_of(set, path)));
        const segcast_status status =
            fits ? sc_check_prism(prism_of(set, path)) : SEGCAST_BAD_SOLID;
        if (status != SEGCAST_OK) {
            sc_report_index(bad_index, path);
            return status;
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
                          .id = SC_COLUMN(paths, id),
                          .solid = SC_COLUMN(paths, solid),
                          .bottom = SC_COLUMN(paths, bottom),
                          .top = SC_COLUMN(paths, top),
                          .density = SC_COLUMN(paths, density)};
    SC_TRY(check_lengths(&set));
    SC_TRY(check_points(&set, bad_index));
    SC_TRY(check_bodies(&set, bad_index));
    return sc_make_segments(make_paths, &set, buffer, count);
}
