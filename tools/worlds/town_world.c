/* The town as a level. */
#include "io/grid.h"
#include "worlds/town.h"
#include "worlds/world.h"

#include <math.h>

enum { WALLS_PER_BLOCK = 172 };

/* Replaces the level's walls with ones that tell stone from glass. */
static bool make_walls(const town *place, io_table *walls, io_report *report) {
    const segcast_tiles tiles = town_tiles(place);
    size_t count = 0;
    segcast_segments_from_tiles(&tiles, NULL, &count);
    io_table_free(walls);
    *walls = io_table_of(&io_wall_schema, WALL_ENDS | IO_BIT(WALL_LAYERS));
    if (!io_table_resize(walls, count, "town", report)) {
        return false;
    }
    const segcast_segment_buffer buffer = {.capacity = count,
                                           .ax = io_floats(walls, WALL_AX),
                                           .ay = io_floats(walls, WALL_AY),
                                           .bx = io_floats(walls, WALL_BX),
                                           .by = io_floats(walls, WALL_BY),
                                           .layers = io_wholes(walls, WALL_LAYERS)};
    segcast_status status = segcast_segments_from_tiles(&tiles, &buffer, &count);
    return status == SEGCAST_OK || IO_FAIL(report, "town: %s", segcast_status_message(status));
}

bool world_town(size_t walls, uint64_t seed, world *out, io_report *report) {
    size_t blocks = (size_t)fmax(1, sqrt((double)walls / WALLS_PER_BLOCK) + 0.5);
    float side = (float)(blocks * TOWN_BLOCK);
    *out = (world){.level = io_empty_level(), .bounds = {0, 0, side, side}, .length = 128};
    town place;
    bool ok =
        (town_make(blocks, seed, &place) || IO_FAIL(report, "town: out of memory")) &&
        io_level_from_cells(place.tile, place.side, place.side, "town", &out->level, report) &&
        make_walls(&place, &out->level.walls, report);
    town_free(&place);
    return ok;
}
