#include "io/grid.h"
#include "worlds/world.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK = 24, WALLS_PER_BLOCK = 15, HOUSES_PER_BLOCK = 3, STREET = 2 };

typedef struct city {
    uint8_t *solid;
    size_t side;
    world_random random;
} city;

/* A rectangle inside the block at (left, bottom). Two in three have a corner cut off in steps. */
static void build_house(city *t, size_t left, size_t bottom) {
    uint32_t width = 5 + world_random_below(&t->random, 9);
    uint32_t height = 5 + world_random_below(&t->random, 9);
    left += STREET + world_random_below(&t->random, BLOCK - 2 * STREET - width + 1);
    bottom += STREET + world_random_below(&t->random, BLOCK - 2 * STREET - height + 1);
    uint32_t corner = world_random_below(&t->random, 4);
    uint32_t cut =
        world_random_below(&t->random, 3) == 0 ? 0 : 2 + world_random_below(&t->random, 5);
    for (size_t y = 0; y < height; y++) {
        for (size_t x = 0; x < width; x++) {
            size_t from_x = corner % 2 == 0 ? x : width - 1 - x;
            size_t from_y = corner / 2 == 0 ? y : height - 1 - y;
            t->solid[(bottom + y) * t->side + left + x] |= from_x + from_y >= cut;
        }
    }
}

bool world_city(size_t walls, uint64_t seed, world *out, io_report *report) {
    size_t blocks = (size_t)fmax(1, sqrt((double)walls / WALLS_PER_BLOCK) + 0.5);
    city t = {.side = blocks * BLOCK, .random = {seed}};
    *out = (world){
        .level = io_empty_level(), .bounds = {0, 0, (float)t.side, (float)t.side}, .length = 128};
    t.solid = calloc(t.side, t.side);
    if (t.solid == NULL) {
        return IO_FAIL(report, "city: out of memory");
    }
    for (size_t block = 0; block < blocks * blocks; block++) {
        bool is_park = world_random_below(&t.random, 8) == 0;
        for (int house = 0; house < HOUSES_PER_BLOCK && !is_park; house++) {
            build_house(&t, block % blocks * BLOCK, block / blocks * BLOCK);
        }
    }
    bool ok = io_level_from_cells(t.solid, t.side, t.side, "city", &out->level, report);
    free(t.solid);
    return ok;
}
