#include "support/lattices.h"

#include "support/random.h"
#include "support/shapes.h"

enum { SIDE = LATTICE_SIDE, ROOM = 4 * SIDE * SIDE + 100 };

/* A closed path of either winding, with solid on its inside (1) or its outside (-1). */
static wall *add_outline(world *to, const int (*corners)[2], size_t count, int inside) {
    int area = 0;
    for (size_t i = 0; i < count; i++) {
        const int *a = corners[i], *b = corners[(i + 1) % count];
        area += a[0] * b[1] - a[1] * b[0];
    }
    wall *first = to->walls + to->wall_count;
    const bool reversed = one_in(2);
    for (size_t i = 0; area != 0 && i < count; i++) {
        const size_t at = reversed ? count - 1 - i : i;
        const int *a = corners[at], *b = corners[(at + 1) % count];
        wall *face =
            reversed ? add_wall(to, b[0], b[1], a[0], a[1]) : add_wall(to, a[0], a[1], b[0], b[1]);
        face->solid = (int8_t)((area > 0) != reversed ? inside : -inside);
        face->id = SEGCAST_NONE;
    }
    if (area != 0 && one_in(2)) {
        disorder_outline(first, count);
    }
    return first;
}

static wall *add_rectangle(world *to, int x, int y, int width, int height, int inside) {
    const int corners[][2] = {{x, y}, {x + width, y}, {x + width, y + height}, {x, y + height}};
    return add_outline(to, corners, 4, inside);
}

/* Gives a solid, from its first wall on, what all its faces share. */
static void dress(world *to, wall *first, bool varied) {
    const uint32_t layers = varied ? (uint32_t)random_int(1, 3) : SEGCAST_ALL_LAYERS;
    const uint32_t id = varied && one_in(3) ? (uint32_t)random_below(6) : SEGCAST_NONE;
    const float top = varied && one_in(3) ? (float)random_int(0, 2) : INFINITY;
    const bool one_sided = varied && one_in(8);
    for (wall *face = first; face < to->walls + to->wall_count; face++) {
        face->layers = layers, face->id = id, face->top = top, face->one_sided = one_sided;
    }
}

/* Boxes, triangles and boxes with holes, which touch and overlap. */
static void add_solids(world *to, bool varied) {
    for (int count = random_int(1, 7); count > 0; count--) {
        wall *first = to->walls + to->wall_count;
        const int x = random_int(0, SIDE - 2), y = random_int(0, SIDE - 2);
        if (one_in(3)) {
            int corners[3][2] = {{x, y}};
            for (size_t i = 2; i < 6; i++) {
                corners[i / 2][i % 2] = corners[0][i % 2] + random_int(-3, 3);
            }
            add_outline(to, (const int(*)[2])corners, 3, 1);
        } else if (one_in(5)) {
            add_rectangle(to, x, y, 4, 4, 1);
            add_rectangle(to, x + 1, y + 1, 2, 2, -1);
        } else {
            const int width = random_int(1, 3);
            add_rectangle(to, x, y, width, random_int(1, 3), 1);
        }
        dress(to, first, varied);
    }
}

/* The tile maker's faces and seams: merged or not, of the whole grid or of some windows. */
static void add_tiles(world *to) {
    uint8_t solid[SIDE * SIDE];
    for (size_t i = 0; i < COUNT_OF(solid); i++) {
        solid[i] = one_in(5);
    }
    segcast_tiles tiles = {.width = SIDE, .height = SIDE, .solid = solid, .unmerged = one_in(3)};
    const uint32_t step = one_in(2) ? SIDE : 5;
    for (uint32_t window = 0; window < (step == SIDE ? 1U : 4U); window++) {
        tiles.window.column = window % 2 * step, tiles.window.row = window / 2 * step;
        tiles.window.width = tiles.window.height = step;
        wall *first = to->walls + to->wall_count;
        const uint32_t size = sizeof *first;
        const segcast_segment_buffer buffer = {ROOM - to->wall_count,
                                               &first->ax,
                                               &first->ay,
                                               &first->bx,
                                               &first->by,
                                               .solid = &first->solid,
                                               .stride = {size, size, size, size, .solid = size}};
        size_t count = 0;
        assert_true(segcast_segments_from_tiles(&tiles, NULL, &count) >= SEGCAST_NO_ROOM);
        for (size_t i = 0; i < count; i++) {
            add_wall(to, 0, 0, 0, 0)->id = SEGCAST_NONE;
        }
        EXPECT_OK(segcast_segments_from_tiles(&tiles, &buffer, &count));
    }
}

static void add_plain_walls(world *to, bool varied) {
    for (int count = random_int(1, 9); count > 0; count--) {
        int at[4] = {0};
        for (size_t i = 0; i < 4; i++) {
            at[i] = i < 2 ? random_int(0, SIDE) : at[i - 2] + random_int(-2, 2);
        }
        wall *made = add_wall(to, at[0], at[1], at[2], at[3]);
        dress(to, made, varied);
        made->one_sided = varied && one_in(3);
    }
}

world lattice_world(size_t round, bool varied) {
    world made = world_with_room(ROOM, 0);
    if (round % 4 == 0) {
        add_tiles(&made);
    }
    if (round % 4 == 1 || round % 8 == 4 || round % 8 == 2) {
        add_solids(&made, varied);
    }
    if (round % 8 == 3) { /* A room, with crates in it and through its walls. */
        add_rectangle(&made, -2, -2, SIDE + 4, SIDE + 4, 1);
        add_rectangle(&made, 1, 1, SIDE - 2, SIDE - 2, -1);
        add_solids(&made, varied);
    }
    if (round % 8 >= 6 || one_in(3)) {
        add_plain_walls(&made, varied);
    }
    return made;
}

crowd lattice_crowd(size_t count, bool varied) {
    crowd made = scatter(count, SIDE / 2 + 1, one_in(2) ? 1 : 2);
    const bool has_z = varied && one_in(2), has_ids = varied && one_in(2);
    const float z = (float)random_int(1, 2);
    const uint32_t mask = varied ? (uint32_t)random_int(1, 3) : SEGCAST_ALL_LAYERS;
    for (uint32_t i = 0; i < count; i++) {
        agent *each = &made.agents[i];
        each->x += 4, each->y += 4, each->has_z = has_z, each->z = z, each->mask = mask;
        each->id = has_ids ? i : SEGCAST_NONE;
    }
    return made;
}

void move_everything(world *subject, crowd *agents) {
    static const double maps[][4] = {
        {1, 0, 0, 1}, {1, 0, 0, 1}, {3, -4, 4, 3}, {0.1, 0, 0, 0.1}, {0x1p30, 0, 0, 0x1p-30}};
    const double *map = maps[random_below(COUNT_OF(maps))];
    const size_t ends = 2 * subject->wall_count;
    for (size_t i = 0; i < ends + agents->count; i++) {
        wall *owner = subject->walls + (i < ends ? i / 2 : 0);
        float *x = i >= ends ? &agents->agents[i - ends].x : i % 2 ? &owner->ax : &owner->bx;
        float *y = i >= ends ? &agents->agents[i - ends].y : i % 2 ? &owner->ay : &owner->by;
        const double old_x = *x, old_y = *y;
        *x = (float)(map[0] * old_x + map[1] * old_y);
        *y = (float)(map[2] * old_x + map[3] * old_y);
    }
}
