/* Fills the cells that an observer's stopped wedges light, and tests those that stay unsure. */
#include "query/view/fog/fog.h"

/* A bit for each of eight bytes that is not zero. The product gathers the bytes' top bits. */
static uint32_t nonzero_bytes(const unsigned char *bytes) {
    const uint64_t low = 0x7F7F7F7F7F7F7F7FU;
    const uint64_t gather = sc_byte_of_bit(0) == 0 ? 0x0102040810204080U : 0x8040201008040201U;
    uint64_t word;
    memcpy(&word, bytes, sizeof word);
    return (uint32_t)(((((word & low) + low) | word) & ~low) / 128 * gather >> 56);
}

/* Has the right bits for at least the `wanted` tiles from `first` on. */
SC_INLINE uint32_t solid_bits(const sc_tile_grid *grid, size_t first, uint32_t wanted) {
    uint32_t bits = 0;
    if (grid->solid.base && grid->solid.step == 1 &&
        first + 32 <= grid->size[SC_AXIS_X] * grid->size[SC_AXIS_Y]) {
        const unsigned char *bytes = grid->solid.base + first;
        return nonzero_bytes(bytes) | nonzero_bytes(bytes + 8) << 8 |
               nonzero_bytes(bytes + 16) << 16 | nonzero_bytes(bytes + 24) << 24;
    }
    for (; grid->solid.base && wanted != 0; wanted &= wanted - 1) {
        const uint32_t i = sc_lowest_bit(wanted);
        bits |= (uint32_t)sc_get_flag(grid->solid, first + i) << i;
    }
    return bits;
}

/* The rest of a row of the patch: centres in solid tiles, and whatever is unsure. */
static SC_NOINLINE void finish_row(sc_fog_job *job, const sc_fog_view *view, uint32_t index,
                                   uint32_t solid) {
    const sc_tile_grid *grid = &job->fog->grid;
    const sc_fog_patch *patch = &job->patch;
    const size_t column = sc_view_cell(view, SC_AXIS_X, patch->column),
                 row = sc_view_cell(view, SC_AXIS_Y, patch->row + index);
    const uint32_t sure = patch->centre_sure[index], walls = patch->wall_sure[index] & solid;
    for (uint32_t left = patch->centre_maybe[index] & (solid | ~sure) & ~walls; left != 0;
         left &= left - 1) {
        const uint32_t i = sc_lowest_bit(left);
        if ((solid >> i & 1) &&
            !sc_sees_through(grid, &view->observer, sc_fog_tile(grid, column + i, row))) {
            continue;
        }
        if (sure >> i & 1) {
            sc_light(job->fog->bits, sc_fog_bit(grid, column + i, row), 1);
        } else {
            sc_fog_settle_centre(job, view, column + i, row);
        }
    }
    for (uint32_t left = patch->wall_maybe[index] & solid & ~walls; left != 0; left &= left - 1) {
        sc_fog_test_walls(job, &view->observer, column + sc_lowest_bit(left), row);
    }
}

static SC_NOINLINE void light_patch(sc_fog_job *job, const sc_fog_view *view) {
    const sc_tile_grid grid = job->fog->grid;
    const sc_fog_bits bits = job->fog->bits;
    sc_fog_patch *patch = &job->patch;
    job->fog->world.kernels->scan->fog->fill(&view->frame, &job->light, &job->shadows, patch);
    const size_t column = sc_view_cell(view, SC_AXIS_X, patch->column),
                 row = sc_view_cell(view, SC_AXIS_Y, patch->row);
    uint32_t solids[SC_PATCH_ROWS], unfinished = 0;
    for (uint32_t i = 0, rows = patch->rows; i < rows; i++) {
        const uint32_t centres = patch->centre_maybe[i], walls = patch->wall_maybe[i];
        const uint32_t solid = solids[i] =
            solid_bits(&grid, sc_fog_tile(&grid, column, row + i), centres | walls);
        const uint32_t lit = (patch->centre_sure[i] & ~solid) | (patch->wall_sure[i] & solid);
        sc_light(bits, sc_fog_bit(&grid, column, row + i), lit);
        unfinished |= (uint32_t)(((centres | (walls & solid)) & ~lit) != 0) << i;
    }
    for (; unfinished != 0; unfinished &= unfinished - 1) {
        const uint32_t i = sc_lowest_bit(unfinished);
        finish_row(job, view, i, solids[i]);
    }
}

/* Some of the frame's cells. */
typedef struct area {
    uint32_t first[2], count[2];
} area;

/* Halves an area until it is a patch, and drops the parts that no light reaches. */
static void light_area(sc_fog_job *job, const sc_fog_view *view, area cells) {
    static const uint32_t most[2] = {SC_PATCH_COLUMNS, SC_PATCH_ROWS};
    if (cells.count[SC_AXIS_X] <= most[SC_AXIS_X] && cells.count[SC_AXIS_Y] <= most[SC_AXIS_Y]) {
        job->patch.column = cells.first[SC_AXIS_X];
        job->patch.row = cells.first[SC_AXIS_Y];
        job->patch.columns = cells.count[SC_AXIS_X];
        job->patch.rows = cells.count[SC_AXIS_Y];
        light_patch(job, view);
        return;
    }
    const int axis = cells.count[SC_AXIS_X] >= cells.count[SC_AXIS_Y] ? SC_AXIS_X : SC_AXIS_Y;
    area halves[2] = {cells, cells};
    halves[0].count[axis] = (cells.count[axis] + most[axis] - 1) / most[axis] / 2 * most[axis];
    halves[1].first[axis] += halves[0].count[axis];
    halves[1].count[axis] -= halves[0].count[axis];
    for (const area *half = halves; half < halves + 2; half++) {
        const float x = (float)half->first[SC_AXIS_X], y = (float)half->first[SC_AXIS_Y];
        const sc_box box = {x, y, x + (float)half->count[SC_AXIS_X],
                            y + (float)half->count[SC_AXIS_Y]};
        if (job->fog->world.kernels->scan->fog->reaches(&view->frame, &job->light, box)) {
            light_area(job, view, *half);
        }
    }
}

void sc_fog_light_stops(sc_fog_job *job, const sc_fog_view *view, const sc_fog_stops *stops) {
    const sc_fog *fog = job->fog;
    const sc_fog_light *light = &job->light;
    fog->world.kernels->scan->fog->shine(&view->frame, stops, fog->grid.solid.base, &job->light);
    const float low[2] = {light->all.low_x, light->all.low_y},
                high[2] = {light->all.high_x, light->all.high_y};
    area cells;
    for (int axis = SC_AXIS_X; axis <= SC_AXIS_Y; axis++) {
        const int32_t first = (int32_t)sc_maxf(low[axis], 1),
                      last = (int32_t)sc_minf(high[axis], view->frame.axis[axis].count);
        if (first > last) {
            return;
        }
        cells.first[axis] = (uint32_t)first;
        cells.count[axis] = (uint32_t)(last - first + 1);
    }
    sc_fog_find_shadows(job, view, stops->links & SC_LINK_CLUTTERED);
    light_area(job, view, cells);
    sc_fog_settle_ends(job, view, stops);
}
