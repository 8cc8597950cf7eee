/* Fills the cells that an observer's stopped wedges light, and tests those that stay unsure. */
#include "query/view/fog/fog.h"

/* Patches start a multiple of so many rows from the eye, where the boxes of most wedges end. */
enum { ROW_GROUP = 8 };

typedef struct lighting {
    sc_fog_job *job;
    sc_fog_view *view;
    sc_fog_canvas *canvas;
    const sc_fog_kernels *kernels;
    bool are_points;
} lighting;

static void read_solids(const lighting *in, size_t column, size_t row, size_t columns, size_t rows,
                        uint32_t *solids) {
    const sc_tile_grid *grid = &in->job->fog->grid;
    const size_t width = grid->size[SC_AXIS_X], first = sc_fog_tile(grid, column, row);
    size_t done = 0;
    if (grid->solid.base && grid->solid.step == 1) {
        done = rows;
        while (done > 0 && first + (done - 1) * width + 32 > width * grid->size[SC_AXIS_Y]) {
            done--;
        }
        in->kernels->read_rows(grid->solid.base + first, width, done, solids);
    }
    for (; done < rows; done++) {
        solids[done] = 0;
        for (size_t i = 0; grid->solid.base && i < columns; i++) {
            solids[done] |= (uint32_t)sc_get_flag(grid->solid, first + done * width + i) << i;
        }
    }
}

/* The rest of a row of the patch: centres in solid tiles, and whatever is unsure. */
static SC_NOINLINE void finish_row(const lighting *in, size_t column, size_t row, size_t index,
                                   uint32_t solid, uint32_t left) {
    const sc_fog *fog = in->job->fog;
    const sc_fog_patch *patch = &in->canvas->patch;
    const sc_observer *observer = &in->view->observer;
    for (; left != 0; left &= left - 1) {
        const uint32_t i = sc_lowest_bit(left);
        const size_t bit = sc_fog_bit(&fog->grid, column + i, row);
        if (sc_is_lit(fog->bits, bit)) {
            continue;
        }
        if ((patch->centres[SC_MAYBE][index] >> i & 1) &&
            (!(solid >> i & 1) || sc_fog_sees_into(fog, observer, column + i, row))) {
            if (patch->centres[SC_SURE][index] >> i & 1) {
                sc_light(fog->bits, bit, 1);
                continue;
            }
            sc_fog_test_centre(in->job, observer, column + i, row);
        }
        in->view->needs_outline |= (patch->walls[SC_MAYBE][index] & solid) >> i & 1;
    }
}

static void write_patch(const lighting *in) {
    const sc_fog *fog = in->job->fog;
    const sc_fog_bits bits = fog->bits;
    const sc_fog_patch *patch = &in->canvas->patch;
    const size_t skipped = patch->first[SC_AXIS_Y] < 1 ? (size_t)(1 - patch->first[SC_AXIS_Y]) : 0;
    const size_t rows = (size_t)patch->count[SC_AXIS_Y] - skipped;
    const size_t column = in->view->cells.low[SC_AXIS_X] + (size_t)patch->first[SC_AXIS_X] - 1,
                 row = in->view->cells.low[SC_AXIS_Y] +
                       (size_t)(patch->first[SC_AXIS_Y] + (int32_t)skipped - 1);
    const size_t width = fog->grid.high[SC_AXIS_X] - fog->grid.low[SC_AXIS_X];
    const uint32_t columns = ~(UINT32_MAX << patch->count[SC_AXIS_X]);
    uint32_t solids[SC_PATCH_ROWS], left[SC_PATCH_ROWS], unfinished = 0;
    read_solids(in, column, row, (size_t)patch->count[SC_AXIS_X], rows, solids);
    for (size_t i = 0, bit = sc_fog_bit(&fog->grid, column, row); i < rows; i++, bit += width) {
        const size_t at = skipped + i;
        const uint32_t solid = solids[i];
        const uint32_t lit =
            ((patch->centres[SC_SURE][at] & ~solid) | (patch->walls[SC_SURE][at] & solid)) &
            columns;
        sc_light(bits, bit, lit);
        left[i] =
            (patch->centres[SC_MAYBE][at] | (patch->walls[SC_MAYBE][at] & solid)) & columns & ~lit;
        unfinished |= (uint32_t)(left[i] != 0) << i;
    }
    for (; unfinished != 0; unfinished &= unfinished - 1) {
        const size_t i = sc_lowest_bit(unfinished);
        finish_row(in, column, row + i, skipped + i, solids[i], left[i]);
    }
}

/* Lines that rise or fall may pass over what they cross in plan, and may meet roofs. There the
 * wedges only tell which cells to test. */
static SC_NOINLINE void light_patch(const lighting *in) {
    const sc_fog *fog = in->job->fog;
    sc_fog_view *view = in->view;
    sc_fog_canvas *canvas = in->canvas;
    sc_fog_patch *patch = &canvas->patch;
    memset(patch->walls, 0, sizeof patch->walls);
    if (in->are_points) {
        memset(patch->centres, 0, sizeof patch->centres);
    } else {
        in->kernels->fill(&view->frame, &canvas->light, patch);
    }
    if (fog->has_heights && view->observer.low_z < view->observer.high_z) {
        memset(patch->centres[SC_SURE], 0, sizeof patch->centres[SC_SURE]);
        view->needs_outline = true;
    } else if (sc_fog_shade(fog, view, canvas)) {
        in->kernels->paint(&canvas->light, patch);
    } else {
        view->needs_lines = view->needs_outline = true;
        return;
    }
    write_patch(in);
}

/* Some of the frame's cells. */
typedef struct area {
    int32_t first[2], count[2];
} area;

/* Halves an area until it is a patch, and drops the parts that no light reaches. Its first few rows
 * may lie before the frame's. */
static void light_area(const lighting *in, area cells) {
    if (in->view->needs_lines) {
        return;
    }
    if (cells.count[SC_AXIS_X] <= SC_PATCH_SIDE && cells.count[SC_AXIS_Y] <= SC_PATCH_SIDE) {
        memcpy(in->canvas->patch.first, cells.first, sizeof cells.first);
        memcpy(in->canvas->patch.count, cells.count, sizeof cells.count);
        light_patch(in);
        return;
    }
    const int axis = cells.count[SC_AXIS_X] >= cells.count[SC_AXIS_Y] ? SC_AXIS_X : SC_AXIS_Y;
    area halves[2] = {cells, cells};
    halves[0].count[axis] =
        (cells.count[axis] + SC_PATCH_SIDE - 1) / SC_PATCH_SIDE / 2 * SC_PATCH_SIDE;
    halves[1].first[axis] += halves[0].count[axis];
    halves[1].count[axis] -= halves[0].count[axis];
    for (const area *half = halves; half < halves + 2; half++) {
        const float x = (float)half->first[SC_AXIS_X], y = (float)half->first[SC_AXIS_Y];
        const sc_box box = {x, y, x + (float)half->count[SC_AXIS_X],
                            y + (float)half->count[SC_AXIS_Y]};
        if (in->kernels->reaches(&in->view->frame, &in->canvas->light, box)) {
            light_area(in, *half);
        }
    }
}

void sc_fog_light_stops(sc_fog_job *job, sc_fog_view *view, const sc_fog_stops *stops,
                        bool are_points, sc_fog_canvas *canvas) {
    const lighting in = {job, view, canvas, job->fog->world.kernels->scan->fog, are_points};
    const sc_fog_light *light = &canvas->light;
    in.kernels->shine(&view->frame, stops, &canvas->light);
    canvas->cluttered = (stops->links & SC_LINK_CLUTTERED) != 0;
    view->needs_outline |= light->slants;
    const float low[2] = {light->all.low_x, light->all.low_y},
                high[2] = {light->all.high_x, light->all.high_y};
    area cells;
    for (int axis = SC_AXIS_X; axis <= SC_AXIS_Y; axis++) {
        const int32_t first = (int32_t)sc_maxf(low[axis], 1),
                      last = (int32_t)sc_minf(high[axis], view->frame.axis[axis].count);
        if (first > last) {
            return;
        }
        cells.first[axis] = first;
        cells.count[axis] = last - first + 1;
    }
    const int32_t eye_row = (int32_t)(view->frame.axis[SC_AXIS_Y].eye_cell + 0.49F);
    const int32_t before = (int32_t)((uint32_t)(cells.first[SC_AXIS_Y] - eye_row) % ROW_GROUP);
    if (cells.count[SC_AXIS_Y] + before <= SC_PATCH_SIDE) {
        cells.first[SC_AXIS_Y] -= before;
        cells.count[SC_AXIS_Y] += before;
    }
    light_area(&in, cells);
}
