/* The town as a level. */
#include "io/grid.h"
#include "worlds/town.h"
#include "worlds/world.h"

#include <math.h>

enum { WALLS_PER_BLOCK = 172 };

bool world_town(size_t walls, uint64_t seed, world *out, io_report *report) {
    size_t blocks = (size_t)fmax(1, sqrt((double)walls / WALLS_PER_BLOCK) + 0.5);
    float side = (float)(blocks * TOWN_BLOCK);
    *out = (world){.level = io_empty_level(), .bounds = {0, 0, side, side}, .length = 128};
    town place;
    bool ok = town_make(blocks, seed, &place) || IO_FAIL(report, "town: out of memory");
    const segcast_tiles tiles = town_tiles(&place); /* these tell stone from glass */
    ok = ok &&
         io_level_from_cells(place.tile, place.side, place.side, "town", &out->level, report) &&
         io_walls_from_tiles(&tiles, "town", &out->level.walls, report);
    town_free(&place);
    return ok;
}
