/* The frame in which the kernels see an observer's cells. */
#include "query/view/fog/fog.h"

#define FARTHEST_CELL 0x1p14

static bool is_ordinary(const sc_tile_grid *grid, int axis) {
    const double pitch = grid->pitch[axis], origin = grid->origin[axis];
    return pitch >= 0x1p-20 && pitch <= 0x1p30 && pitch <= grid->pitch[1 - axis] * 0x1p10 &&
           (origin == 0 || fabs(origin) >= 0x1p-100);
}

/* Adding 2^52 rounds to a whole number. */
static bool is_whole(double value) {
    return fabs(value) + 0x1p52 - 0x1p52 == fabs(value);
}

/* Every multiple of the spacing of the largest floats in question is itself a float. */
static bool is_regular(const sc_fog *fog, int axis) {
    const double pitch = fog->grid.pitch[axis];
    const float size = (float)(fog->grid_size + 2 * FARTHEST_CELL * pitch);
    const double steps = 0x1p23 / sc_bits_float(sc_float_bits(size) & 0x7F800000U);
    return is_whole(pitch / 2 * steps) && is_whole(fog->grid.origin[axis] * steps);
}

void sc_fog_survey_grid(sc_fog *fog) {
    const sc_tile_grid *grid = &fog->grid;
    fog->grid_size = sc_box_magnitude(sc_cells_box(grid, sc_window_cells(grid)));
    fog->scale[SC_AXIS_X] = 1 / grid->pitch[SC_AXIS_X];
    fog->scale[SC_AXIS_Y] = 1 / grid->pitch[SC_AXIS_Y];
    fog->is_ordinary = is_ordinary(grid, SC_AXIS_X) && is_ordinary(grid, SC_AXIS_Y);
    fog->is_regular = fog->is_ordinary && is_regular(fog, SC_AXIS_X) && is_regular(fog, SC_AXIS_Y);
}

/* Whether a length is a whole number of half cells. If so, that makes *cells exact. */
static bool snap_to_halves(double length, double pitch, double *cells) {
    const double snapped = (2 * *cells + 0x1.8p52 - 0x1.8p52) / 2;
    const bool whole = snapped * pitch == length;
    *cells = whole ? snapped : *cells;
    return whole;
}

/* Among square cells, the squares of such a range and of the distances to centres are whole numbers
 * of half cells. So the next centre beyond the range is well beyond. */
static bool range_ties_are_exact(const sc_fog *fog, const sc_fog_view *view, double slack) {
    const double pitch = fog->grid.pitch[SC_AXIS_X], range = view->observer.range;
    double cells = range * fog->scale[SC_AXIS_X];
    return view->frame.on_lattice && pitch == fog->grid.pitch[SC_AXIS_Y] &&
           slack * (cells + 1) * 32 < pitch && snap_to_halves(range, pitch, &cells);
}

/* Finds the row that is nearest to the eye, and the side of it that the eye is on. */
static void find_eye_row(sc_fog_frame *frame) {
    const sc_fog_axis *y = &frame->axis[SC_AXIS_Y];
    const int32_t row = (int32_t)(y->eye_cell + 2 * FARTHEST_CELL) - (int32_t)(2 * FARTHEST_CELL);
    const float height = (float)(y->origin + (y->first + row + 0.5) * y->pitch) - y->eye;
    frame->eye_row = row + (height < 0);
    frame->has_level_row = fabsf(height) < frame->hair;
}

/* The margin has two parts: the kernels' roundings, as a share of the way to the farthest cell, and
 * the rounding of the grid's lines and centres. */
bool sc_fog_set_frame(const sc_fog *fog, sc_fog_view *view) {
    const sc_tile_grid *grid = &fog->grid;
    sc_fog_frame *frame = &view->frame;
    const float eye[2] = {view->observer.x, view->observer.y};
    double extent = 0, farthest = 0;
    frame->on_lattice = frame->is_regular = fog->is_regular;
    frame->has_solids = grid->solid.base != NULL;
    for (int a = SC_AXIS_X; a <= SC_AXIS_Y; a++) {
        const double first = (double)view->cells.low[a];
        const double count = (double)(view->cells.high[a] - view->cells.low[a]);
        const double corner = grid->origin[a] + first * grid->pitch[a];
        double cell = (eye[a] - corner) * fog->scale[a];
        frame->on_lattice &= snap_to_halves(eye[a] - corner, grid->pitch[a], &cell) &&
                             corner + cell * grid->pitch[a] == eye[a];
        const double span = sc_maxd(fabs(cell), fabs(count - cell)) + 1;
        if (!fog->is_ordinary || span > FARTHEST_CELL) {
            return false;
        }
        frame->axis[a] = (sc_fog_axis){.origin = grid->origin[a],
                                       .first = first,
                                       .corner = (float)corner,
                                       .eye = eye[a],
                                       .eye_cell = (float)cell,
                                       .pitch = (float)grid->pitch[a],
                                       .scale = (float)fog->scale[a],
                                       .count = (int32_t)count};
        extent = sc_maxd(extent, span);
        farthest += span * grid->pitch[a];
    }
    const double scale = sc_maxd(fog->scale[SC_AXIS_X], fog->scale[SC_AXIS_Y]);
    const double margin =
        (extent + 1) * 0x1p-18 + (fog->is_regular ? 0 : fog->grid_size * 0x1p-22 * scale);
    const double range = sc_mind(view->observer.range, farthest);
    const double pitch = sc_maxd(grid->pitch[SC_AXIS_X], grid->pitch[SC_AXIS_Y]);
    const double slack = 2 * margin * pitch + range * 0x1p-19;
    frame->margin = (float)sc_mind(margin, 1);
    frame->gap = (float)(margin * pitch);
    frame->hair = (float)(pitch * 0x1p-50);
    find_eye_row(frame);
    frame->range[SC_SURE] = (float)sc_maxd(range - slack, 0);
    frame->range[SC_MAYBE] = (float)(range + slack);
    frame->centre_range = frame->range[range_ties_are_exact(fog, view, slack) ? SC_MAYBE : SC_SURE];
    return margin <= 0.0625;
}
