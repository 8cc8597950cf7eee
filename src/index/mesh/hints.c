/* The raster of hints. Nothing here need be exact: a poor hint only makes a walk longer. */
#include "base/sort.h"
#include "index/mesh/mesher.h"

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

static void draw(const sc_mesher *mesher, uint32_t number) {
    const sc_hints *hints = &mesher->hints;
    place corners[3];
    for (size_t k = 0; k < 3; k++) {
        const sc_mesh_corner *corner = &mesher->mesh.triangles[number].corner[k];
        corners[k] = (place){(corner->x - hints->low_x) * hints->scale_x - 0.5,
                             (corner->y - hints->low_y) * hints->scale_y - 0.5};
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

/* An entry in each of SAMPLES equal parts of the triangles. */
static uint32_t sample(const sc_mesher *mesher, uint32_t index) {
    uint32_t random = sc_scramble(index + 1);
    uint64_t count = mesher->mesh.triangle_count;
    return 4 * (uint32_t)((index * count + random % count) / SAMPLES) + index % 3;
}

/* The range of some values, without outliers, which would make the cells too large. */
static void usual_range(float *values, size_t count, float *low, float *high) {
    for (size_t gap = sc_next_gap(count); gap; gap = sc_next_gap(gap)) {
        for (size_t i = gap; i < count; i++) {
            float value = values[i];
            size_t to = i;
            for (; to >= gap && values[to - gap] > value; to -= gap) {
                values[to] = values[to - gap];
            }
            values[to] = value;
        }
    }
    float inner_low = values[count / 16], inner_high = values[count - 1 - count / 16];
    float width = inner_high - inner_low;
    *low = sc_maxf(values[0] - width / 64, inner_low - width / 2);
    *high = sc_minf(values[count - 1] + width / 64, inner_high + width / 2);
}

static sc_box usual_box(const sc_mesher *mesher) {
    float x[SAMPLES], y[SAMPLES];
    size_t count = 0;
    for (uint32_t i = 0; i < SAMPLES; i++) {
        uint32_t entry = sample(mesher, i);
        sc_point vertex = sc_vertex_at(mesher, entry);
        if (!sc_is_free(mesher, entry / 4) && !sc_is_square_corner(vertex)) {
            x[count] = vertex.x;
            y[count++] = vertex.y;
        }
    }
    sc_box box = {0, 0, 0, 0};
    if (count > 0) {
        usual_range(x, count, &box.low_x, &box.high_x);
        usual_range(y, count, &box.low_y, &box.high_y);
    }
    return box;
}

/* Cells take the shape of the average triangle. */
static sc_hints plan(const sc_mesher *mesher) {
    sc_box box = usual_box(mesher);
    double width = sc_maxd((double)box.high_x - box.low_x, 0x1p-149);
    double height = sc_maxd((double)box.high_y - box.low_y, 0x1p-149);
    double wide = 0x1p-30, tall = 0x1p-30; /* as shares of the box */
    for (uint32_t i = 0; i < SAMPLES; i++) {
        const sc_mesh_corner *corner = mesher->mesh.triangles[sample(mesher, i) / 4].corner;
        sc_box bounds =
            sc_box_union(sc_line_box((sc_line){corner[0].x, corner[0].y, corner[1].x, corner[1].y}),
                         (sc_box){corner[2].x, corner[2].y, corner[2].x, corner[2].y});
        bounds = sc_box_overlap(bounds, box);
        wide += sc_maxd((double)bounds.high_x - bounds.low_x, 0) / width / SAMPLES;
        tall += sc_maxd((double)bounds.high_y - bounds.low_y, 0) / height / SAMPLES;
    }
    double cells = (double)CELLS_PER_TRIANGLE * mesher->tally.live_triangles;
    double rows = sc_mind(sqrt(cells * wide / tall), sc_mind(ROWS_PER_TRIANGLE / tall, cells));
    sc_hints hints = {.rows = (uint32_t)sc_maxd(rows, 1),
                      .low_x = box.low_x,
                      .low_y = box.low_y,
                      .made_for = mesher->tally.live_triangles};
    hints.columns = (uint32_t)(cells / hints.rows);
    hints.scale_x = hints.columns / width;
    hints.scale_y = hints.rows / height;
    return hints;
}

static bool rebuild(sc_mesher *mesher) {
    sc_hints hints = plan(mesher);
    size_t count = (size_t)hints.columns * hints.rows;
    hints.cells = sc_allocate(&mesher->memory, (uint64_t)count * sizeof *hints.cells);
    if (!hints.cells) {
        return false;
    }
    memset(hints.cells, 0, count * sizeof *hints.cells);
    sc_release(&mesher->memory, mesher->hints.cells);
    mesher->hints = hints;
    for (uint32_t i = 0; i < mesher->mesh.triangle_count; i++) {
        if (!sc_is_free(mesher, i)) {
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
    bool outdated = !hints->cells || live > hints->made_for + hints->made_for / 4 ||
                    live + live / 4 < hints->made_for || hints->outside > live / 32;
    if (outdated && rebuild(mesher)) {
        return true;
    }
    for (size_t i = 0; i < mesher->arrays[SC_SAVED].count; i++) {
        const sc_saved_triangle *saved = sc_saved_at(mesher, i);
        if (!sc_is_free(mesher, saved->number) && has_moved(mesher, saved)) {
            draw(mesher, saved->number);
        }
    }
    return hints->cells;
}

bool sc_hints_cover(const sc_hints *hints, sc_point point) {
    double x = (point.x - hints->low_x) * hints->scale_x;
    double y = (point.y - hints->low_y) * hints->scale_y;
    return x >= -1 && x <= hints->columns + 1 && y >= -1 && y <= hints->rows + 1;
}
