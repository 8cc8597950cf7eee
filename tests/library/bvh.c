/* The shape of the index, read from inside. A poor one still gives right answers, only slowly, so
 * no other test would notice. */
#include "support/generate.h"

#include "engine/scene.h"

enum { TOWN_WALLS = 600 };

static segcast_scene *scene_of(const float *columns, size_t count) {
    const uint32_t step = 4 * sizeof(float);
    const segcast_segments walls = {.count = count,
                                    .ax = columns,
                                    .ay = columns + 1,
                                    .bx = columns + 2,
                                    .by = columns + 3,
                                    .stride = {.ax = step, .ay = step, .bx = step, .by = step}};
    return temporary_scene(&walls);
}

/* Towns of short walls, in a world `ratio` times as wide as one, with some lone walls between. */
static segcast_scene *scatter_towns(size_t towns, double ratio, size_t lone, float **walls) {
    const double side = 10 * sqrt(TOWN_WALLS);
    size_t count = towns * TOWN_WALLS + lone;
    float *row = *walls = temporary(count, 4 * sizeof(float));
    double x = 0, y = 0;
    for (size_t i = 0; i < count; i++, row += 4) {
        if (i % TOWN_WALLS == 0 || i >= towns * TOWN_WALLS) {
            x = random_real(0, side * ratio);
            y = random_real(0, side * ratio);
        }
        row[0] = (float)(x + random_real(0, side));
        row[1] = (float)(y + random_real(0, side));
        row[2] = row[0] + (float)random_real(-5, 5);
        row[3] = row[1] + (float)random_real(-5, 5);
    }
    return scene_of(*walls, count);
}

/* The blocks that a ray must meet at a point, in all grids. */
static size_t blocks_at(const sc_bvh *tree, float x, float y) {
    size_t blocks = 0;
    for (const sc_node *node = tree->nodes; node < tree->nodes + tree->count; node++) {
        const sc_grid *grid = &node->grid;
        if (node->second == 0 && sc_boxes_meet(grid->frame.box, (sc_box){x, y, x, y})) {
            sc_line at = sc_frame_line(&grid->frame, (sc_line){x, y, x, y});
            uint32_t block = sc_raster_leaf(grid, (size_t)at.ay * grid->width + (size_t)at.ax);
            do {
                blocks++;
            } while (grid->rects[block++].high & SC_CHAINED);
        }
    }
    return blocks;
}

static void towns_get_small_leaves_however_they_are_scattered(void **state) {
    (void)state;
    const size_t town_counts[] = {1, 2, 30};
    for (size_t i = 0; i < COUNT_OF(town_counts); i++) {
        for (int doublings = 2; doublings <= 14; doublings += 2) {
            float *walls;
            size_t towns = town_counts[i], blocks = 0;
            const segcast_scene *scene = scatter_towns(towns, 1 << doublings, 50, &walls);
            for (size_t k = 0; k < towns * TOWN_WALLS; k++) {
                blocks += blocks_at(&scene->indexes[0].bvh, walls[4 * k], walls[4 * k + 1]);
            }
            assert_in_range(blocks, towns * TOWN_WALLS, 3 * towns * TOWN_WALLS);
        }
    }
}

static void long_walls_take_linear_memory(void **state) {
    (void)state;
    for (size_t count = 200; count <= 20000; count *= 10) {
        float *walls = temporary(count, 4 * sizeof(float));
        for (size_t i = 0; i < 4 * count; i++) {
            walls[i] = (float)random_real(0, 1000);
        }
        assert_in_range(scene_of(walls, count)->memory.bytes, 16 * count, 400 * count);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(towns_get_small_leaves_however_they_are_scattered),
        TEST(long_walls_take_linear_memory),
    };
    return RUN_TESTS(tests);
}
