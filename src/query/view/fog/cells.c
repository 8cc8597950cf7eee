/* Sight lines to single points of cells. */
#include "query/view/fog/fog.h"

#include "engine/sightline.h"
#include "engine/solid.h"

enum { SMALL_BLOCK = 16 }; /* of cells: too few to be worth another try at dropping them all */

void sc_fog_cast(sc_fog_job *job) {
    sc_wave *wave = job->wave;
    if (wave->count == 0) {
        return;
    }
    sc_decide_sightlines(&job->fog->world, wave);
    for (size_t slot = 0; slot < wave->count; slot++) {
        sc_light(job->fog->bits, job->bit[slot], wave->segment[slot] == SEGCAST_NONE);
    }
    sc_wave_reset(wave, SC_ANY);
}

static sc_ray ray_to(const sc_observer *observer, float x, float y, float z) {
    return (sc_ray){.path = {observer->x, observer->y, x, y},
                    .mask = observer->mask,
                    .ignore = observer->id,
                    .ignore2 = SEGCAST_NONE,
                    .has_z = observer->has_z,
                    .rise = {observer->z, z}};
}

static float height_of(const sc_fog *fog, const sc_observer *observer, size_t column, size_t row) {
    return sc_get_float_or(SC_COLUMN(fog->tiles, z), sc_fog_tile(&fog->grid, column, row),
                           observer->z);
}

static void test_point(sc_fog_job *job, const sc_observer *observer, size_t column, size_t row,
                       float x, float y) {
    const size_t bit = sc_fog_bit(&job->fog->grid, column, row);
    if (sc_is_lit(job->fog->bits, bit) || !sc_in_view(observer, x, y)) {
        return;
    }
    const sc_ray ray = ray_to(observer, x, y, height_of(job->fog, observer, column, row));
    job->bit[job->wave->count] = (uint32_t)bit;
    sc_wave_push(job->wave, &ray);
    if (job->wave->count == SC_FOG_WAVE) {
        sc_fog_cast(job);
    }
}

void sc_fog_test_centre(sc_fog_job *job, const sc_observer *observer, size_t column, size_t row) {
    const sc_tile_grid *grid = &job->fog->grid;
    test_point(job, observer, column, row, sc_tile_centre(grid, SC_AXIS_X, column),
               sc_tile_centre(grid, SC_AXIS_Y, row));
}

/* Whether a tile's material, or else the solid at its centre, is over or under the observer. */
static SC_NOINLINE bool is_off_level(const sc_fog *fog, const sc_observer *observer, size_t column,
                                     size_t row) {
    const sc_tile_grid *grid = &fog->grid;
    const uint8_t material = grid->solid.base[sc_fog_tile(grid, column, row) * grid->solid.step];
    const sc_column bottom = sc_column_make(fog->tiles->material_bottom, 0, sizeof(float)),
                    top = sc_column_make(fog->tiles->material_top, 0, sizeof(float));
    if (observer->z < sc_get_float_or(bottom, material, -INFINITY) ||
        observer->z > sc_get_float_or(top, material, INFINITY)) {
        return true;
    }
    sc_site site =
        sc_site_at(sc_tile_centre(grid, SC_AXIS_X, column), sc_tile_centre(grid, SC_AXIS_Y, row),
                   observer->mask, observer->id, SEGCAST_NONE);
    if (!fog->has_heights || !sc_in_solid(&fog->world, &site)) {
        return false;
    }
    site.low_z = site.high_z = observer->z;
    return !sc_in_solid(&fog->world, &site);
}

bool sc_fog_sees_into(const sc_fog *fog, const sc_observer *observer, size_t column, size_t row) {
    const sc_tile_grid *grid = &fog->grid;
    return (grid->material_layers.base &&
            !(sc_tile_layers(grid, sc_fog_tile(grid, column, row)) & observer->mask)) ||
           (observer->has_z && is_off_level(fog, observer, column, row));
}

/* Whether a box is strictly within the shadow of a thin wall. */
static bool is_behind(sc_point eye, sc_line wall, sc_box box) {
    wall = sc_side(wall, eye.x, eye.y) > 0 ? sc_reversed(wall) : wall;
    const sc_line sides[3] = {
        {eye.x, eye.y, wall.ax, wall.ay}, {wall.bx, wall.by, eye.x, eye.y}, sc_reversed(wall)};
    bool behind = true;
    for (const sc_line *side = sides; side < sides + 3; side++) {
        behind &= sc_side(*side, side->by > side->ay ? box.high_x : box.low_x,
                          side->bx > side->ax ? box.low_y : box.high_y) < 0;
    }
    return behind;
}

/* Whether a box is out of range, or all hidden by the first wall on the way to its middle. The
 * reference tries only the range. */
static SC_NOINLINE bool is_dark(const sc_world *world, const sc_observer *observer, sc_box box) {
    const sc_target nearest = {sc_minf(sc_maxf(observer->x, box.low_x), box.high_x),
                               sc_minf(sc_maxf(observer->y, box.low_y), box.high_y), 0};
    if (!sc_in_range(observer, nearest)) {
        return true;
    }
    if (sc_is_reference(world)) {
        return false;
    }
    sc_single_wave room;
    sc_wave *wave = sc_wave_single(&room);
    const sc_ray ray =
        ray_to(observer, (box.low_x + box.high_x) / 2, (box.low_y + box.high_y) / 2, observer->z);
    sc_wave_reset(wave, SC_FIRST);
    sc_wave_push(wave, &ray);
    world->kernels->cast(world, wave);
    if (wave->segment[0] == SEGCAST_NONE) {
        return false;
    }
    const sc_segment wall = sc_world_segment(world, wave->segment[0]);
    if (wall.prism.bottom > observer->low_z || wall.prism.top < observer->high_z) {
        return false;
    }
    if (sc_touches_start(&ray, &wall)) {
        return !(wall.flags & (SC_FACE | SC_ONE_SIDED)) && !world->skip_end && !world->skip_leaving;
    }
    return wall.radius == 0 && is_behind((sc_point){observer->x, observer->y}, wall.line, box);
}

/* A solid cell at another height than the observer's is lit by its centre, its corners and the
 * middles of its sides. */
static void test_solid_cell(sc_fog_job *job, const sc_observer *observer, size_t column,
                            size_t row) {
    const sc_tile_grid *grid = &job->fog->grid;
    const sc_box box = sc_cells_box(grid, (sc_cell_block){{column, row}, {column + 1, row + 1}});
    const float x[3] = {box.low_x, sc_tile_centre(grid, SC_AXIS_X, column), box.high_x},
                y[3] = {box.low_y, sc_tile_centre(grid, SC_AXIS_Y, row), box.high_y};
    if (sc_is_dark_solid(job->fog, column, row) && !is_dark(&job->fog->world, observer, box)) {
        for (size_t i = 0; i < 9; i++) {
            test_point(job, observer, column, row, x[i % 3], y[i / 3]);
        }
    }
}

static SC_NOINLINE void test_each(sc_fog_job *job, const sc_fog_view *view, sc_cell_block cells) {
    const sc_fog *fog = job->fog;
    const sc_observer *observer = &view->observer;
    for (size_t row = cells.low[SC_AXIS_Y]; row < cells.high[SC_AXIS_Y]; row++) {
        for (size_t column = cells.low[SC_AXIS_X]; column < cells.high[SC_AXIS_X]; column++) {
            const bool solid = sc_get_flag(fog->grid.solid, sc_fog_tile(&fog->grid, column, row));
            if (solid && height_of(fog, observer, column, row) != observer->z) {
                test_solid_cell(job, observer, column, row);
            } else if (view->needs_lines &&
                       (!solid || sc_fog_sees_into(fog, observer, column, row))) {
                sc_fog_test_centre(job, observer, column, row);
            }
        }
    }
}

/* Halves the block, and drops the parts that are dark. So time follows what is seen. */
static void test_block(sc_fog_job *job, const sc_fog_view *view, sc_cell_block cells) {
    while (!is_dark(&job->fog->world, &view->observer, sc_cells_box(&job->fog->grid, cells))) {
        if (sc_count_cells(cells) <= SMALL_BLOCK) {
            test_each(job, view, cells);
            return;
        }
        test_block(job, view, sc_split_cells(&cells));
    }
}

void sc_fog_test_cells(sc_fog_job *job, const sc_fog_view *view) {
    test_block(job, view, view->cells);
}
