#include "cases/awkward.h"

#include <math.h>
#include <string.h>

enum { ROOMS_PER_ROW = 32 };

static const float span = 1000, room_spacing = 50;

/* A soup, for its table of walls and its length, with the walls then laid anew. */
static bool lay_walls(size_t walls, uint64_t seed, world *out, io_report *report,
                      void (*lay)(const io_table *walls, world_random *random)) {
    if (!world_soup(walls, seed, out, report)) {
        return false;
    }
    world_random random = {seed};
    lay(&out->level.walls, &random);
    out->bounds = io_table_bounds(&out->level.walls);
    return true;
}

bool awkward_town(size_t walls, uint64_t seed, world *out, io_report *report) {
    if (!world_city(walls, seed, out, report)) {
        return false;
    }
    io_table *all = &out->level.walls;
    size_t first = all->count;
    if (!io_table_resize(all, first + 4, "the town", report)) {
        return false;
    }
    float far = 5000 * io_extent(out->bounds);
    io_set_row(all, first, -far, -far, far, -far);
    io_set_row(all, first + 1, far, -far, far, far);
    io_set_row(all, first + 2, far, far, -far, far);
    io_set_row(all, first + 3, -far, far, -far, -far);
    memset(io_sides(all, WALL_SOLID) + first, SEGCAST_PLAIN_WALL, 4);
    return true;
}

static void lay_diagonals(const io_table *walls, world_random *random) {
    for (size_t i = 0; i < walls->count; i++) {
        float foot = world_random_between(random, 0, span);
        float lean = world_random_between(random, 0.99F, 1.01F);
        io_set_row(walls, i, foot, 0, foot + lean * span, span);
    }
}

bool awkward_diagonals(size_t walls, uint64_t seed, world *out, io_report *report) {
    return lay_walls(walls, seed, out, report, lay_diagonals);
}

static void lay_spokes(const io_table *walls, world_random *random) {
    for (size_t i = 0; i < walls->count; i++) {
        float x = 0, y = 0;
        world_random_direction(random, span / 2, &x, &y);
        io_set_row(walls, i, -x, -y, x, y);
    }
}

bool awkward_hub(size_t walls, uint64_t seed, world *out, io_report *report) {
    return lay_walls(walls, seed, out, report, lay_spokes);
}

static void find_centre(size_t room, float *x, float *y) {
    size_t row = room / ROOMS_PER_ROW;
    *x = room_spacing * (float)(room % ROOMS_PER_ROW);
    *y = room_spacing * (float)row;
}

/* Corners are 5 to 10 from the centre and at least 15 degrees apart, so no wall's line comes within
 * 2 of the centre. */
static void lay_rooms(const io_table *walls, world_random *random) {
    for (size_t room = 0; room < walls->count / ROOM_CORNERS; room++) {
        float x[ROOM_CORNERS], y[ROOM_CORNERS];
        for (size_t i = 0; i < ROOM_CORNERS; i++) {
            float turns = ((float)i + world_random_between(random, 0, 0.5F)) / ROOM_CORNERS;
            float distance = world_random_between(random, 5, 10);
            find_centre(room, &x[i], &y[i]);
            x[i] += distance * cosf(6.2831853F * turns);
            y[i] += distance * sinf(6.2831853F * turns);
        }
        for (size_t i = 0; i < ROOM_CORNERS; i++) {
            size_t next = (i + 1) % ROOM_CORNERS;
            io_set_row(walls, room * ROOM_CORNERS + i, x[i], y[i], x[next], y[next]);
        }
    }
}

bool awkward_rooms(size_t walls, uint64_t seed, world *out, io_report *report) {
    return lay_walls(walls, seed, out, report, lay_rooms);
}

void awkward_room_start(size_t room, world_random *random, float *x, float *y) {
    find_centre(room, x, y);
    *x += world_random_between(random, -1, 1);
    *y += world_random_between(random, -1, 1);
}
