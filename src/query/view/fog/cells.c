/* Single cells: a cast to the centre of a free one, and the exact test of a solid one. */
#include "query/view/fog/fog.h"

enum { SMALL_BLOCK = 16 }; /* of cells: too few to be worth another try at dropping them all */

void sc_fog_cast(sc_fog_job *job) {
    sc_wave *wave = job->wave;
    if (wave->count == 0) {
        return;
    }
    job->fog->world.kernels->cast(&job->fog->world, wave);
    for (size_t slot = 0; slot < wave->count; slot++) {
        sc_light(job->fog->bits, job->bit[slot], wave->segment[slot] == SEGCAST_NONE);
    }
    sc_wave_reset(wave, SC_ANY);
}

static sc_ray ray_to(const sc_observer *observer, float x, float y) {
    return (sc_ray){.path = {observer->x, observer->y, x, y},
                    .mask = observer->mask,
                    .ignore = observer->id,
                    .ignore2 = SEGCAST_NONE};
}

void sc_fog_test_centre(sc_fog_job *job, const sc_observer *observer, size_t column, size_t row) {
    const sc_tile_grid *grid = &job->fog->grid;
    const size_t bit = sc_fog_bit(grid, column, row);
    const float x = sc_tile_centre(grid, SC_AXIS_X, column),
                y = sc_tile_centre(grid, SC_AXIS_Y, row);
    if (sc_is_lit(job->fog->bits, bit) || !sc_in_view(observer, x, y)) {
        return;
    }
    const sc_ray ray = ray_to(observer, x, y);
    job->bit[job->wave->count] = (uint32_t)bit;
    sc_wave_push(job->wave, &ray);
    if (job->wave->count == SC_FOG_WAVE) {
        sc_fog_cast(job);
    }
}

void sc_fog_test_walls(sc_fog_job *job, const sc_observer *observer, size_t column, size_t row) {
    const sc_fog *fog = job->fog;
    const size_t bit = sc_fog_bit(&fog->grid, column, row);
    const sc_box box =
        sc_cells_box(&fog->grid, (sc_cell_block){{column, row}, {column + 1, row + 1}});
    if (!sc_is_lit(fog->bits, bit) &&
        sc_sees_wall_in(&fog->world, observer, box, job->solid_memory)) {
        sc_light(fog->bits, bit, 1);
    }
}

/* Whether a box is out of range, or all behind the first wall on the way to its middle. The
 * reference tries only the range. With skip_end, a wall through the eye spares the centres on it.
 */
static SC_NOINLINE bool is_dark(const sc_world *world, const sc_observer *observer, sc_box box) {
    if (!sc_box_in_range(observer, box)) {
        return true;
    }
    if (!world->kernels->walk) {
        return false;
    }
    sc_single_wave room;
    sc_wave *wave = sc_wave_single(&room);
    const sc_ray ray = ray_to(observer, (box.low_x + box.high_x) / 2, (box.low_y + box.high_y) / 2);
    sc_wave_reset(wave, SC_FIRST);
    sc_wave_push(wave, &ray);
    world->kernels->cast(world, wave);
    if (wave->segment[0] == SEGCAST_NONE) {
        return false;
    }
    const sc_segment segment = sc_world_segment(world, wave->segment[0]);
    sc_face face;
    return segment.radius == 0 && sc_find_faces(world, observer, &segment, &face) > 0 &&
           !(face.kind == SC_FACE_BLINDING && world->skip_end) &&
           sc_face_hides(observer, face, box);
}

static SC_NOINLINE void test_each(sc_fog_job *job, const sc_observer *observer,
                                  sc_cell_block cells) {
    const sc_fog *fog = job->fog;
    const sc_tile_grid *grid = &fog->grid;
    for (size_t row = cells.low[SC_AXIS_Y]; row < cells.high[SC_AXIS_Y]; row++) {
        for (size_t column = cells.low[SC_AXIS_X]; column < cells.high[SC_AXIS_X]; column++) {
            const size_t tile = sc_fog_tile(grid, column, row);
            const bool solid = sc_get_flag(grid->solid, tile);
            if (!solid || sc_sees_through(grid, observer, tile)) {
                sc_fog_test_centre(job, observer, column, row);
            }
            const sc_cell_block cell = {{column, row}, {column + 1, row + 1}};
            if (solid && !sc_is_lit(fog->bits, sc_fog_bit(grid, column, row)) &&
                !is_dark(&fog->world, observer, sc_cells_box(grid, cell))) {
                sc_fog_test_walls(job, observer, column, row);
            }
        }
    }
}

/* Halves the block, and drops the parts that are dark. So time follows what is seen. */
void sc_fog_test_cells(sc_fog_job *job, const sc_observer *observer, sc_cell_block cells) {
    while (!is_dark(&job->fog->world, observer, sc_cells_box(&job->fog->grid, cells))) {
        const size_t width = cells.high[SC_AXIS_X] - cells.low[SC_AXIS_X],
                     height = cells.high[SC_AXIS_Y] - cells.low[SC_AXIS_Y];
        if (width * height <= SMALL_BLOCK) {
            test_each(job, observer, cells);
            return;
        }
        const int axis = width > height ? SC_AXIS_X : SC_AXIS_Y;
        sc_cell_block half = cells;
        half.high[axis] = cells.low[axis] = cells.low[axis] + sc_maxz(width, height) / 2;
        sc_fog_test_cells(job, observer, half);
    }
}
