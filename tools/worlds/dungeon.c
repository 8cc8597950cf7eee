/* One room in each cell of a square grid. A room is built side by side, each in a frame turned a
 * quarter further: u runs outward from the room's centre, and v along the side. All coordinates are
 * whole numbers, so the walls meet exactly. */
#include "worlds/world.h"

#include <math.h>

enum {
    CELL = 768,
    WALLS_PER_ROOM = 25,
    DOOR = 48, /* half a corridor's width */
    LEAST_REACH = 176,
    MOST_REACH = 352, /* from a room's centre to a side */
    PILLAR_AT = 104,  /* on both axes */
    START_SPREAD = 32
};

typedef struct builder {
    io_level *level;
    io_report *report;
    uint64_t seed;
    world_random random;
    int rooms; /* along one side */
    int column, row, side;
    bool failed;
} builder;

typedef struct spot {
    int u, v;
} spot;

static const spot outward[4] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};

static void place(const builder *b, spot at, float *x, float *y) {
    spot out = outward[b->side];
    *x = (float)(b->column * CELL + at.u * out.u - at.v * out.v);
    *y = (float)(b->row * CELL + at.u * out.v + at.v * out.u);
}

static bool add_row(builder *b, io_table *table) {
    b->failed = b->failed || !io_table_resize(table, table->count + 1, "dungeon", b->report);
    return !b->failed;
}

/* Walking from `from` to `to`, the open space is on the left. The wall's front faces it. */
static void add_wall(builder *b, spot from, spot to) {
    io_table *walls = &b->level->walls;
    if (add_row(b, walls)) {
        size_t i = walls->count - 1;
        place(b, to, &io_floats(walls, WALL_AX)[i], &io_floats(walls, WALL_AY)[i]);
        place(b, from, &io_floats(walls, WALL_BX)[i], &io_floats(walls, WALL_BY)[i]);
    }
}

static void add_start(builder *b, spot at) {
    io_table *starts = &b->level->starts;
    if (add_row(b, starts)) {
        size_t i = starts->count - 1;
        place(b, at, &io_floats(starts, AGENT_X)[i], &io_floats(starts, AGENT_Y)[i]);
    }
}

static int between(builder *b, int low, int high) {
    return low + (int)world_random_below(&b->random, (uint32_t)(high - low + 1));
}

/* Drawn from the place of the corridor alone, so that the rooms at both its ends agree. */
static bool has_corridor(const builder *b) {
    int column = b->column + outward[b->side].u, row = b->row + outward[b->side].v;
    if (column < 0 || row < 0 || column >= b->rooms || row >= b->rooms) {
        return false;
    }
    uint64_t corridor = (uint64_t)(column + b->column) << 32 | (uint64_t)(row + b->row);
    world_random random = {b->seed * 1000003 + corridor};
    return world_random_below(&random, 4) != 0;
}

static void add_pillar(builder *b, int size) {
    for (int i = 0; i < 4; i++) {
        spot from = outward[(i + 1) % 4], to = outward[i];
        add_wall(b, (spot){PILLAR_AT + from.u * size, PILLAR_AT + from.v * size},
                 (spot){PILLAR_AT + to.u * size, PILLAR_AT + to.v * size});
    }
}

/* One side, and the bevel that joins it to the next. */
static void add_side(builder *b, const int reach[4], int bevel) {
    int out = reach[b->side], next = reach[(b->side + 1) % 4];
    spot first = {out, bevel - reach[(b->side + 3) % 4]}, last = {out, next - bevel};
    if (has_corridor(b)) {
        add_wall(b, first, (spot){out, -DOOR});
        add_wall(b, (spot){out, -DOOR}, (spot){CELL / 2, -DOOR});
        add_wall(b, (spot){CELL / 2, DOOR}, (spot){out, DOOR});
        add_wall(b, (spot){out, DOOR}, last);
    } else {
        add_wall(b, first, last);
    }
    add_wall(b, last, (spot){out - bevel, next});
    add_start(b, (spot){between(b, 0, out - 2 * START_SPREAD), 0});
}

static void add_room(builder *b) {
    int reach[4];
    for (int side = 0; side < 4; side++) {
        reach[side] = between(b, LEAST_REACH, MOST_REACH);
    }
    int bevel = between(b, 16, 96);
    int pillar = between(b, 12, 32);
    for (b->side = 0; b->side < 4; b->side++) {
        add_side(b, reach, bevel);
        if (between(b, 0, 1) == 0) {
            add_pillar(b, pillar);
        }
    }
}

bool world_dungeon(size_t walls, uint64_t seed, world *out, io_report *report) {
    *out = (world){.level = io_empty_level(), .length = 2048};
    out->level.start_spread = START_SPREAD;
    builder b = {.level = &out->level, .report = report, .seed = seed, .random = {seed}};
    b.rooms = (int)fmax(1, sqrt((double)walls / WALLS_PER_ROOM) + 0.5);
    for (b.row = 0; b.row < b.rooms && !b.failed; b.row++) {
        for (b.column = 0; b.column < b.rooms; b.column++) {
            add_room(&b);
        }
    }
    out->bounds = io_table_bounds(&out->level.walls);
    return !b.failed &&
           io_table_add_column(&out->level.walls, WALL_SOLID, SEGCAST_SOLID_BEHIND, report);
}
