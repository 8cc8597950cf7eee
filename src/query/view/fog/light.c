/* Draws a light on an observer's cells, and tests those that stay unsure. */
#include "query/view/fog/fog.h"

typedef struct lighting {
    sc_fog_job *job;
    sc_fog_view *view;
    sc_fog_canvas *canvas;
} lighting;

/* The grid's number for a patch's first column or row. Rows before the frame's may wrap round. */
static size_t first_in_grid(const lighting *in, int axis) {
    return in->view->cells.low[axis] + (size_t)in->canvas->patch.first[axis];
}

static void read_solids(const lighting *in) {
    const sc_tile_grid *grid = &in->job->fog->grid;
    sc_fog_patch *patch = &in->canvas->patch;
    memset(patch->solid, 0, sizeof patch->solid);
    if (!grid->solid.base) {
        return;
    }
    const size_t skipped = patch->first[SC_AXIS_Y] < 0 ? (size_t)-patch->first[SC_AXIS_Y] : 0,
                 rows = (size_t)patch->count[SC_AXIS_Y] - skipped;
    const size_t width = grid->size[SC_AXIS_X], tiles = width * grid->size[SC_AXIS_Y];
    const size_t first =
        sc_fog_tile(grid, first_in_grid(in, SC_AXIS_X), first_in_grid(in, SC_AXIS_Y) + skipped);
    size_t done = grid->solid.step == 1 ? rows : 0;
    while (done > 0 && first + (done - 1) * width + 32 > tiles) {
        done--;
    }
    in->canvas->kernels->read_rows(grid->solid.base + first * grid->solid.step, width, done,
                                   ~(UINT32_MAX << patch->count[SC_AXIS_X]),
                                   patch->solid + skipped);
    for (; done < rows; done++) {
        for (size_t i = 0; i < (size_t)patch->count[SC_AXIS_X]; i++) {
            patch->solid[skipped + done] |=
                (uint32_t)sc_get_flag(grid->solid, first + done * width + i) << i;
        }
    }
}

/* The rest of a row of the patch: centres in solid tiles, and whatever is unsure. */
static SC_NOINLINE void finish_row(const lighting *in, size_t index) {
    const sc_fog *fog = in->job->fog;
    const sc_fog_patch *patch = &in->canvas->patch;
    const sc_observer *observer = &in->view->observer;
    const size_t row = first_in_grid(in, SC_AXIS_Y) + index;
    for (uint32_t left = patch->unsure[index]; left != 0; left &= left - 1) {
        const uint32_t i = sc_lowest_bit(left);
        const size_t column = first_in_grid(in, SC_AXIS_X) + i,
                     bit = sc_fog_bit(&fog->grid, column, row);
        const bool solid = patch->solid[index] >> i & 1;
        if (sc_is_lit(fog->bits, bit)) {
            continue;
        }
        if ((patch->centres[SC_MAYBE][index] >> i & 1) &&
            (!solid || sc_fog_sees_into(fog, observer, column, row))) {
            if (patch->centres[SC_SURE][index] >> i & 1) {
                sc_light(fog->bits, bit, 1);
                continue;
            }
            sc_fog_test_centre(in->job, observer, column, row);
        }
        if (solid && (patch->walls[index] >> i & 1)) {
            sc_fog_doubt(in->view, (sc_cell_block){{column, row}, {column + 1, row + 1}});
        }
    }
}

static void write_patch(const lighting *in) {
    const sc_tile_grid *grid = &in->job->fog->grid;
    const sc_fog_bits bits = in->job->fog->bits;
    sc_fog_patch *patch = &in->canvas->patch;
    const uint64_t rows =
        in->canvas->kernels->paint(&in->view->frame, &in->canvas->light.stretches, patch);
    const size_t first =
                     sc_fog_bit(grid, first_in_grid(in, SC_AXIS_X), first_in_grid(in, SC_AXIS_Y)),
                 width = grid->high[SC_AXIS_X] - grid->low[SC_AXIS_X];
    for (uint32_t left = (uint32_t)rows; left != 0; left &= left - 1) {
        sc_light(bits, first + sc_lowest_bit(left) * width, patch->lit[sc_lowest_bit(left)]);
    }
    for (uint32_t left = (uint32_t)(rows >> 32); left != 0; left &= left - 1) {
        finish_row(in, sc_lowest_bit(left));
    }
}

static SC_NOINLINE void light_patch(const lighting *in) {
    const sc_fog *fog = in->job->fog;
    sc_fog_view *view = in->view;
    sc_fog_canvas *canvas = in->canvas;
    sc_fog_patch *patch = &canvas->patch;
    read_solids(in);

    canvas->kernels->fill(&view->frame, &canvas->light, patch);
    if (view->only_culls) {
        memset(patch->centres[SC_SURE], 0, sizeof patch->centres[SC_SURE]);
        canvas->light.stretches.count = 0;
        sc_fog_doubt(view, view->cells);
    } else if (!sc_fog_shade(fog, view, canvas)) {
        sc_fog_give_up(view);
        return;
    }
    write_patch(in);
}

/* Some of the frame's cells. */
typedef struct area {
    int32_t first[2], count[2];
} area;

static const int32_t patch_size[2] = {SC_PATCH_COLUMNS, SC_PATCH_ROWS};

static bool is_patch(area cells) {
    return cells.count[SC_AXIS_X] <= SC_PATCH_COLUMNS && cells.count[SC_AXIS_Y] <= SC_PATCH_ROWS;
}

/* Its rows start a whole number of groups from the eye's, and so perhaps before the frame's. */
static area area_round(const sc_fog_view *view, sc_cell_block cells) {
    area round;
    for (int axis = SC_AXIS_X; axis <= SC_AXIS_Y; axis++) {
        round.first[axis] = (int32_t)(cells.low[axis] - view->cells.low[axis]);
        round.count[axis] = (int32_t)(cells.high[axis] - cells.low[axis]);
    }
    const int32_t before =
        (int32_t)((uint32_t)(round.first[SC_AXIS_Y] - view->frame.eye_row) % SC_ROW_GROUP);
    round.first[SC_AXIS_Y] -= before;
    round.count[SC_AXIS_Y] += before;
    return round;
}

bool sc_fog_is_one_patch(const sc_fog_view *view) {
    return is_patch(area_round(view, view->cells));
}

/* Halves an area until it is a patch, and drops the parts that no light reaches. */
static void light_area(const lighting *in, area cells) {
    if (in->view->needs_lines) {
        return;
    }
    if (is_patch(cells)) {
        memcpy(in->canvas->patch.first, cells.first, sizeof cells.first);
        memcpy(in->canvas->patch.count, cells.count, sizeof cells.count);
        light_patch(in);
        return;
    }
    const int axis = cells.count[SC_AXIS_X] >= cells.count[SC_AXIS_Y] ? SC_AXIS_X : SC_AXIS_Y;
    const int32_t size = patch_size[axis];
    area halves[2] = {cells, cells};
    halves[0].count[axis] = (cells.count[axis] + size - 1) / size / 2 * size;
    halves[1].first[axis] += halves[0].count[axis];
    halves[1].count[axis] -= halves[0].count[axis];
    for (const area *half = halves; half < halves + 2; half++) {
        const float x = (float)half->first[SC_AXIS_X], y = (float)half->first[SC_AXIS_Y];
        const sc_box box = {x, y, x + (float)half->count[SC_AXIS_X],
                            y + (float)half->count[SC_AXIS_Y]};
        if (in->canvas->kernels->reaches(&in->view->frame, &in->canvas->light,
                                         sc_fog_box(&in->view->frame, box))) {
            light_area(in, *half);
        }
    }
}

void sc_fog_draw(sc_fog_job *job, sc_fog_view *view, sc_cell_block cells, sc_fog_canvas *canvas) {
    light_area(&(lighting){job, view, canvas}, area_round(view, cells));
}
