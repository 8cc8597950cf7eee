/* The raster of hints. Nothing here need be exact: a poor hint only makes a walk longer. */
#include "base/sort.h"
#include "index/frame.h"
#include "index/mesh/steps.h"

enum {
    SAMPLES = 256,
    CELLS_PER_TRIANGLE = 2,
    ROWS_PER_TRIANGLE = 16 /* on average at most, so that drawing takes linear time */
};

/* In cells, with their centres at whole numbers. */
typedef struct place {
    double x, y;
} place;

/* An edge, from the end that is nearer to the raster: both its triangles get the same values. */
typedef struct slope {
    place from;
    double run;
} slope;

static slope slope_between(place low, place high) {
    return (slope){fabs(low.y) <= fabs(high.y) ? low : high,
                   high.y > low.y ? (high.x - low.x) / (high.y - low.y) : 0};
}

static double slope_at(slope edge, double y) {
    return edge.from.x + (y - edge.from.y) * edge.run;
}

/* How many of the first `count` whole numbers are at most `value`. */
static int32_t centres_up_to(double value, uint32_t count) {
    return (int32_t)sc_mind(sc_maxd(value + 1, 0), count);
}

/* The part of a triangle's bounds that is in a box. Returns whether it has any area. */
static bool clip(const sc_triangle *triangle, sc_box box, sc_box *part) {
    const sc_mesh_corner *corner = triangle->corner;
    sc_box bounds =
        sc_box_union(sc_line_box((sc_line){corner[0].x, corner[0].y, corner[1].x, corner[1].y}),
                     (sc_box){corner[2].x, corner[2].y, corner[2].x, corner[2].y});
    *part = sc_box_overlap(bounds, box);
    return !(triangle->flags & SC_TRIANGLE_FREE) && part->low_x < part->high_x &&
           part->low_y < part->high_y;
}

static void draw(const sc_mesher *mesher, uint32_t number) {
    const sc_hints *hints = &mesher->hints;
    sc_box part;
    if (!clip(&mesher->mesh.triangles[number], hints->box, &part)) {
        return;
    }
    place corners[3];
    for (size_t k = 0; k < 3; k++) {
        const sc_mesh_corner *corner = &mesher->mesh.triangles[number].corner[k];
        corners[k] = (place){((double)corner->x - hints->box.low_x) * hints->scale_x - 0.5,
                             ((double)corner->y - hints->box.low_y) * hints->scale_y - 0.5};
    }
    size_t first_rank = (size_t)(corners[1].y < corners[0].y) + (corners[2].y < corners[0].y);
    size_t second_rank = (size_t)(corners[0].y <= corners[1].y) + (corners[2].y < corners[1].y);
    place sorted[3];
    sorted[first_rank] = corners[0];
    sorted[second_rank] = corners[1];
    sorted[3 - first_rank - second_rank] = corners[2];

    int32_t row = centres_up_to(sorted[0].y, hints->rows);
    int32_t stop = centres_up_to(sorted[2].y, hints->rows);
    if (row == stop) {
        return;
    }
    slope tall = slope_between(sorted[0], sorted[2]);
    slope others[2] = {slope_between(sorted[0], sorted[1]), slope_between(sorted[1], sorted[2])};
    for (; row < stop; row++) {
        double one = slope_at(tall, row), other = slope_at(others[row > sorted[1].y], row);
        uint32_t *cells = hints->cells + (size_t)row * hints->columns;
        int32_t end = centres_up_to(sc_maxd(one, other), hints->columns);
        for (int32_t i = centres_up_to(sc_mind(one, other), hints->columns); i < end; i++) {
            cells[i] = number;
        }
    }
}

SC_DEFINE_SORT(sort_floats, float, int, SC_IS_LESS);

/* The range of some values, without outliers, which would make the cells too large. It is widened a
 * little for the values that the sample missed. */
static void usual_range(float *values, size_t count, float *low, float *high) {
    sort_floats(SC_AS_COLUMN(values), count, 0);
    float inner_low = values[count / 16], inner_high = values[count - 1 - count / 16];
    float width = inner_high - inner_low;
    *low = sc_maxf(values[0] - (values[count / 32] - values[0]) / 4, inner_low - width / 2);
    *high = values[count - 1];
    *high = sc_minf(*high + (*high - values[count - 1 - count / 32]) / 4, inner_high + width / 2);
}

/* From one vertex in each of SAMPLES equal parts of the triangles. It is never flat. */
static sc_box usual_box(const sc_mesher *mesher) {
    float x[SAMPLES], y[SAMPLES];
    size_t count = 0;
    uint64_t triangles = mesher->mesh.triangle_count;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t number = (uint32_t)((i * triangles + sc_scramble(i + 1) % triangles) / SAMPLES);
        sc_point vertex = sc_vertex_at(mesher, 4 * number + i % 3);
        if (!sc_is_free(mesher, number) && !sc_is_square_corner(vertex)) {
            x[count] = vertex.x;
            y[count++] = vertex.y;
        }
    }
    sc_box box = {0, 0, 0, 0};
    if (count > 0) {
        usual_range(x, count, &box.low_x, &box.high_x);
        usual_range(y, count, &box.low_y, &box.high_y);
    }
    bool flat = box.low_x == box.high_x || box.low_y == box.high_y;
    return flat ? sc_box_around(box, FLT_MIN) : box;
}

/* Cells take the shape of the average triangle. */
static sc_hints plan(const sc_mesher *mesher, sc_box box) {
    double width = (double)box.high_x - box.low_x, height = (double)box.high_y - box.low_y;
    double widths = width, heights = height;
    for (uint32_t i = 0; i < mesher->mesh.triangle_count; i++) {
        sc_box part;
        if (clip(&mesher->mesh.triangles[i], box, &part)) {
            widths += (double)part.high_x - part.low_x;
            heights += (double)part.high_y - part.low_y;
        }
    }
    double live = mesher->tally.live_triangles, cells = CELLS_PER_TRIANGLE * live;
    double per_row = heights / height, per_column = widths / width;
    double rows = sc_mind(sqrt(cells * per_column / per_row), ROWS_PER_TRIANGLE * live / per_row);
    sc_hints hints = {.rows = (uint32_t)sc_maxd(sc_mind(rows, cells), 1),
                      .box = box,
                      .made_for = mesher->tally.live_triangles};
    hints.columns = (uint32_t)(cells / hints.rows);
    hints.scale_x = hints.columns / width;
    hints.scale_y = hints.rows / height;
    return hints;
}

/* Frames a box with the cells that there are now, and gives the place of the first among those.
 * False if that takes far more or fewer. */
static bool slide(sc_hints *hints, sc_box box, place *first) {
    const sc_hints old = *hints;
    *first = (place){floor(((double)box.low_x - old.box.low_x) * old.scale_x),
                     floor(((double)box.low_y - old.box.low_y) * old.scale_y)};
    const double columns = ceil(((double)box.high_x - old.box.low_x) * old.scale_x) - first->x,
                 rows = ceil(((double)box.high_y - old.box.low_y) * old.scale_y) - first->y;
    const double share = columns * rows / ((double)CELLS_PER_TRIANGLE * old.made_for);
    if (!(share > 0.7 && share < 1.4 && fabs(first->x) < old.columns &&
          fabs(first->y) < old.rows)) {
        return false;
    }
    const double x = old.box.low_x + first->x / old.scale_x,
                 y = old.box.low_y + first->y / old.scale_y;
    hints->box = (sc_box){(float)x, (float)y, (float)(x + columns / old.scale_x),
                          (float)(y + rows / old.scale_y)};
    hints->columns = (uint32_t)columns;
    hints->rows = (uint32_t)rows;
    hints->outside = 0;
    return true;
}

static void copy_shared_cells(const sc_hints *to, const sc_hints *from, place first) {
    const int64_t x = (int64_t)first.x, y = (int64_t)first.y;
    const int64_t low = x > 0 ? x : 0,
                  high = (int64_t)sc_mind(first.x + to->columns, from->columns);
    for (int64_t row = y > 0 ? y : 0; low < high && row < from->rows && row - y < to->rows; row++) {
        memcpy(to->cells + (row - y) * to->columns + (low - x),
               from->cells + row * from->columns + low, (size_t)(high - low) * sizeof *to->cells);
    }
}

/* A raster that can slide keeps its cells, and needs only the triangles that reach beyond them. */
static bool rebuild(sc_mesher *mesher, bool may_slide, bool *slid) {
    const sc_hints old = mesher->hints;
    const sc_box box = usual_box(mesher);
    sc_hints hints = old;
    place first = {0, 0};
    *slid = may_slide && slide(&hints, box, &first);
    hints = *slid ? hints : plan(mesher, box);
    size_t count = (size_t)hints.columns * hints.rows;
    hints.cells = sc_allocate(&mesher->memory, (uint64_t)count * sizeof *hints.cells);
    if (!hints.cells) {
        return false;
    }
    memset(hints.cells, 0, count * sizeof *hints.cells);
    if (*slid) {
        copy_shared_cells(&hints, &old, first);
    }
    sc_release(&mesher->memory, old.cells);
    mesher->hints = hints;
    for (uint32_t i = 0; i < mesher->mesh.triangle_count; i++) {
        sc_box part;
        if (!*slid || (clip(&mesher->mesh.triangles[i], hints.box, &part) &&
                       !sc_frame_holds(&(sc_frame){.box = old.box}, part))) {
            draw(mesher, i);
        }
    }
    return true;
}

static bool has_moved(const sc_mesher *mesher, const sc_saved_triangle *saved) {
    bool same = !(saved->triangle.flags & SC_TRIANGLE_FREE);
    for (uint32_t k = 0; k < 3; k++) {
        const sc_mesh_corner *before = &saved->triangle.corner[k];
        same &= sc_same_point((sc_point){before->x, before->y},
                              sc_vertex_at(mesher, 4 * saved->number + k));
    }
    return !same;
}

bool sc_update_hints(sc_mesher *mesher) {
    const sc_hints *hints = &mesher->hints;
    uint32_t live = mesher->tally.live_triangles;
    const bool resized = !hints->cells || live > hints->made_for + hints->made_for / 4 ||
                         live + live / 4 < hints->made_for;
    bool slid;
    if ((resized || hints->outside > live / 32) && rebuild(mesher, !resized, &slid) && !slid) {
        return true;
    }
    for (size_t i = 0; i < mesher->arrays[SC_SAVED].count; i++) {
        const sc_saved_triangle *saved = sc_saved_at(mesher, i);
        if (has_moved(mesher, saved)) {
            draw(mesher, saved->number);
        }
    }
    return hints->cells;
}

bool sc_hints_cover(const sc_hints *hints, sc_point point) {
    double x = ((double)point.x - hints->box.low_x) * hints->scale_x;
    double y = ((double)point.y - hints->box.low_y) * hints->scale_y;
    return x >= -1 && x <= hints->columns + 1 && y >= -1 && y <= hints->rows + 1;
}
