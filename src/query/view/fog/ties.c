/* Centres and corners that lie exactly on a side of a wedge, as many do for an observer on a
 * centre. A side is clear as far as the vertex that bounds it, and dark beyond one that is a
 * wall's. */
#include "exact/expansion.h"
#include "query/view/fog/fog.h"

void sc_fog_settle_centre(sc_fog_job *job, const sc_fog_view *view, size_t column, size_t row) {
    const sc_fog *fog = job->fog;
    const sc_fog_kernels *kernels = fog->world.kernels->scan->fog;
    const sc_observer *observer = &view->observer;
    const size_t bit = sc_fog_bit(&fog->grid, column, row);
    const float x = sc_tile_centre(&fog->grid, SC_AXIS_X, column),
                y = sc_tile_centre(&fog->grid, SC_AXIS_Y, row);
    float point[2];
    if (sc_is_lit(fog->bits, bit)) {
        return;
    }
    const sc_line path = {observer->x, observer->y, x, y};
    if (kernels->find_side(&view->frame, &job->light, x, y, point) &&
        sc_cross_sign(path, sc_toward(path, point[0], point[1])) == 0) {
        const int beyond = sc_dot_sign(path, (sc_line){point[0], point[1], x, y});
        if (beyond > 0 && kernels->is_tip(&job->light, point[0], point[1])) {
            return;
        }
        if (beyond < 0 && job->shadows.count == 0 && !job->shadows.anywhere) {
            sc_light(fog->bits, bit, sc_in_view(observer, x, y));
            return;
        }
    }
    sc_fog_test_centre(job, observer, column, row);
}

/* Whether a wedge's side passes through the tip of a wall, and then exactly through the place where
 * the wedge's own wall crosses a line of the grid. That place is hidden. */
static bool is_behind_tip(const sc_fog_job *job, const sc_fog_view *view, sc_line side,
                          sc_line edge, const uint32_t *cell) {
    const sc_tile_grid *grid = &job->fog->grid;
    const float x =
        edge.ax == edge.bx
            ? edge.ax
            : sc_tile_line(grid, SC_AXIS_X, sc_view_cell(view, SC_AXIS_X, cell[SC_AXIS_X]));
    const float y =
        edge.ay == edge.by
            ? edge.ay
            : sc_tile_line(grid, SC_AXIS_Y, sc_view_cell(view, SC_AXIS_Y, cell[SC_AXIS_Y]));
    return job->fog->world.kernels->scan->fog->is_tip(&job->light, side.bx, side.by) &&
           sc_cross_sign(side, sc_toward(side, x, y)) == 0;
}

/* A wedge's side ends on its wall near a line of the grid. Tests the solid cells that meet there.
 */
static void settle_tie(sc_fog_job *job, const sc_fog_view *view, const sc_fog_stops *stops,
                       size_t k, size_t i) {
    const sc_tile_grid *grid = &job->fog->grid;
    const sc_fog_frame *frame = &view->frame;
    const sc_line points = stops->sides[i];
    const sc_line side = {view->observer.x, view->observer.y, k == 0 ? points.ax : points.bx,
                          k == 0 ? points.ay : points.by};
    uint32_t low[2], high[2];
    for (int axis = SC_AXIS_X; axis <= SC_AXIS_Y; axis++) {
        low[axis] = (uint32_t)(int32_t)(job->light.end[k][axis][i] - frame->margin);
        high[axis] = (uint32_t)(int32_t)(job->light.end[k][axis][i] + frame->margin);
    }
    if (is_behind_tip(job, view, side, stops->edge[i], high)) {
        return;
    }
    for (uint32_t y = low[SC_AXIS_Y]; y <= high[SC_AXIS_Y]; y++) {
        for (uint32_t x = low[SC_AXIS_X]; x <= high[SC_AXIS_X]; x++) {
            const size_t column = sc_view_cell(view, SC_AXIS_X, x),
                         row = sc_view_cell(view, SC_AXIS_Y, y);
            if (x > 0 && y > 0 && column < view->cells.high[SC_AXIS_X] &&
                row < view->cells.high[SC_AXIS_Y] &&
                sc_get_flag(grid->solid, sc_fog_tile(grid, column, row))) {
                sc_fog_test_walls(job, &view->observer, column, row);
            }
        }
    }
}

void sc_fog_settle_ends(sc_fog_job *job, const sc_fog_view *view, const sc_fog_stops *stops) {
    const sc_fog_light *light = &job->light;
    for (size_t k = 0; k < 2; k++) {
        for (size_t word = 0; word * 32 < light->count; word++) {
            for (uint32_t ties = light->ties[k][word]; ties != 0; ties &= ties - 1) {
                settle_tie(job, view, stops, k, word * 32 + sc_lowest_bit(ties));
            }
        }
    }
}
