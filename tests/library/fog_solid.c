/* Solid cells against their definition, worked out in integers. Each wall is cut wherever anything
 * about its points can change, and one point of each part is tried against every other wall. */
#include "support/fogs.h"

#include <stdlib.h>

enum { SIDE = 8, UNIT = 2, MOST_WALLS = 12, MOST_CUTS = 3 * MOST_WALLS + 2 * SIDE + 12 };

typedef struct pair {
    int64_t x, y;
} pair;

/* From the eye, in halves of a cell. */
typedef struct line {
    pair a, b;
} line;

typedef struct ratio {
    int64_t over, under;
} ratio;

static pair minus(pair p, pair q) {
    return (pair){p.x - q.x, p.y - q.y};
}

static pair times(pair p, int64_t by) {
    return (pair){p.x * by, p.y * by};
}

static int64_t cross(pair p, pair q) {
    return p.x * q.y - p.y * q.x;
}

static int64_t dot(pair p, pair q) {
    return p.x * q.x + p.y * q.y;
}

static pair in_units(float x, float y) {
    return (pair){(int64_t)(x * UNIT), (int64_t)(y * UNIT)};
}

static line line_of(const wall *each, const agent *eye) {
    return (line){in_units(each->ax - eye->x, each->ay - eye->y),
                  in_units(each->bx - eye->x, each->by - eye->y)};
}

/* The wall's point at u, times `under`. */
static pair point_at(line on, ratio u) {
    return minus(times(on.a, u.under), times(minus(on.a, on.b), u.over));
}

/* The sign of way x other, once `way` is turned a little to one side: 1 for the left. */
static int64_t cross_beside(pair way, int side, pair other) {
    return cross(way, other) != 0 ? cross(way, other) : -side * dot(way, other);
}

/* Whether a wall stops the rays just to one side of `way`, before they come to point / scale. */
static bool hides(line by, bool one_sided, pair way, int side, pair point, int64_t scale) {
    const pair along = minus(by.b, by.a);
    const int64_t turn = cross(by.a, by.b);
    if (turn == 0) {
        return dot(by.a, by.b) <= 0 && (!one_sided || cross_beside(way, side, along) < 0);
    }
    const pair right = turn > 0 ? by.a : by.b, left = turn > 0 ? by.b : by.a;
    return (!one_sided || turn < 0) && cross_beside(way, side, right) < 0 &&
           cross_beside(way, side, left) > 0 &&
           cross(minus(point, times(right, scale)), minus(left, right)) > 0;
}

static bool is_in_cone(const agent *eye, pair way, int side) {
    const pair f = in_units(eye->facing_x, eye->facing_y);
    const pair edges[3][2] = {{{f.x + f.y, f.y - f.x}, {f.x - f.y, f.x + f.y}},
                              {{f.y, -f.x}, {-f.y, f.x}},
                              {{f.y - f.x, -f.x - f.y}, {-f.x - f.y, f.x - f.y}}};
    if (eye->fov == 0 || eye->fov == 360) {
        return eye->fov == 360;
    }
    const pair *edge = edges[(int)eye->fov / 90 - 1];
    const bool after =
        cross_beside(way, side, edge[0])<0, before = cross_beside(way, side, edge[1])> 0;
    return eye->fov <= 180 ? after && before : after || before;
}

/* A point is in the closed polygon if the rays on either side of it get that far. */
static bool is_seen(const world *subject, const agent *eye, pair way, pair point, int64_t scale) {
    bool seen = false;
    for (int side = -1; side <= 1 && dot(way, way) > 0; side += 2) {
        bool clear = is_in_cone(eye, way, side);
        for (const wall *each = subject->walls; each < subject->walls + subject->wall_count;
             each++) {
            clear &= !hides(line_of(each, eye), each->one_sided, way, side, point, scale);
        }
        seen |= clear;
    }
    return seen;
}

/* The sign of the distance less the range. */
static int64_t beyond_range(const agent *eye, line on, ratio u) {
    const int64_t range = (int64_t)(fminf(eye->range, 100) * UNIT) * u.under;
    return dot(point_at(on, u), point_at(on, u)) - range * range;
}

typedef struct cuts {
    line on;
    size_t count;
    ratio at[MOST_CUTS];
} cuts;

/* Adds, in order, the place where the line through a point in some direction crosses the wall. */
static void add_cut(cuts *to, pair through, pair way) {
    ratio u = {cross(minus(through, to->on.a), way), cross(minus(to->on.b, to->on.a), way)};
    u = u.under < 0 ? (ratio){-u.over, -u.under} : u;
    if (u.under > 0 && u.over > 0 && u.over < u.under) {
        size_t i = to->count++;
        for (; to->at[i - 1].over * u.under > u.over * to->at[i - 1].under; i--) {
            to->at[i] = to->at[i - 1];
        }
        to->at[i] = u;
    }
}

static cuts cut_wall(const world *subject, const agent *eye, line on) {
    const pair origin = {0, 0}, f = in_units(eye->facing_x, eye->facing_y), s = minus(on.b, on.a);
    const pair ways[] = {
        f, {-f.y, f.x}, {f.x - f.y, f.x + f.y}, {f.x + f.y, f.y - f.x}, {-s.y, s.x}};
    cuts made = {on, 2, {{0, 1}, {1, 1}}};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        add_cut(&made, origin, ways[i]);
    }
    for (int i = 0; i <= SIDE; i++) {
        const pair corner = in_units((float)i - eye->x, (float)i - eye->y);
        add_cut(&made, corner, (pair){1, 0});
        add_cut(&made, corner, (pair){0, 1});
    }
    for (size_t i = 0; i < subject->wall_count; i++) {
        const line other = line_of(&subject->walls[i], eye);
        add_cut(&made, origin, other.a);
        add_cut(&made, origin, other.b);
        add_cut(&made, other.a, minus(other.b, other.a));
    }
    return made;
}

static uint64_t cells_holding(const agent *eye, pair point, int64_t scale) {
    uint64_t cells = 0;
    for (int i = 0; i < SIDE * SIDE; i++) {
        const int column = i % SIDE, row = i / SIDE;
        const pair offset =
            minus(point, times(in_units((float)column - eye->x, (float)row - eye->y), scale));
        cells |= (uint64_t)(offset.x >= 0 && offset.x <= UNIT * scale && offset.y >= 0 &&
                            offset.y <= UNIT * scale)
                 << i;
    }
    return cells;
}

static uint64_t cells_lit_by(const world *subject, const agent *eye, const wall *each) {
    const line on = line_of(each, eye);
    if ((on.a.x == on.b.x && on.a.y == on.b.y) || (each->one_sided && cross(on.a, on.b) > 0)) {
        return 0;
    }
    const cuts places = cut_wall(subject, eye, on);
    uint64_t cells = 0;
    for (size_t i = 0; i + 1 < 2 * places.count; i++) {
        const ratio from = places.at[i / 2], to = places.at[(i + 1) / 2];
        const ratio u = {from.over + to.over, from.under + to.under};
        const bool in_range = beyond_range(eye, on, u) <= 0 || beyond_range(eye, on, from) < 0 ||
                              beyond_range(eye, on, to) < 0;
        const pair point = point_at(on, u);
        const bool seen = dot(point, point) > 0 ? is_seen(subject, eye, point, point, u.under)
                                                : is_seen(subject, eye, on.a, point, 1) ||
                                                      is_seen(subject, eye, on.b, point, 1);
        if (in_range && seen) {
            cells |= cells_holding(eye, point, u.under);
        }
    }
    return cells;
}

static double random_coordinate(void) {
    return one_in(4) ? random_int(0, SIDE * UNIT) / (double)UNIT : random_int(0, SIDE);
}

/* Each wall is there so many times, which changes no answer. Returns the number of lit cells. */
static size_t compare_random_worlds(size_t rounds, size_t copies) {
    size_t lit = 0;
    for (size_t round = 0; round < rounds; round++) {
        world subject = world_with_room(MOST_WALLS * copies, 0);
        for (size_t count = 1 + random_below(MOST_WALLS); subject.wall_count < count;) {
            const double x = random_coordinate(), y = random_coordinate();
            const int kind = random_int(0, round % 2 ? 2 : 1), dx = random_int(-3, 3),
                      dy = random_int(-3, 3);
            add_wall(&subject, x, y, x + (kind != 0) * dx, y + (kind != 1) * dy)->one_sided =
                one_in(6);
        }
        crowd observers = crowd_with_room(1);
        const double x = random_int(0, SIDE * UNIT), y = random_int(0, SIDE * UNIT);
        agent *eye = add_agent(&observers, x / UNIT, y / UNIT);
        eye->range = one_in(2) ? INFINITY : (float)random_int(0, 14) / UNIT;
        eye->fov = one_in(2) ? 360 : (float)(90 * random_int(0, 3));
        eye->facing_x = (float)random_int(-2, 2);
        eye->facing_y = (float)random_int(eye->facing_x == 0 ? 1 : -2, 2);
        uint8_t *solid;
        const segcast_tiles cells = random_tiles(SIDE, SIDE, 1, &solid);
        uint64_t wanted = 0;
        for (size_t i = 0; i < subject.wall_count; i++) {
            wanted |= cells_lit_by(&subject, eye, &subject.walls[i]);
        }
        subject.wall_count *= copies;
        for (size_t i = subject.wall_count; i-- > 0;) {
            subject.walls[i] = subject.walls[i / copies];
        }
        assert_int_equal(*expect_fog(&subject, &observers, &cells, NULL), wanted);
        lit += count_lit(&wanted, 64);
        release_to(0);
    }
    return lit;
}

static void solid_cells_hold_seen_points_of_walls(void **state) {
    (void)state;
    assert_true(compare_random_worlds(scaled(500), 1) > scaled(2000));
}

/* More walls lie on each other than an edge of the mesh takes. */
static void many_copies_change_no_answer(void **state) {
    (void)state;
    assert_true(compare_random_worlds(scaled(100), 12) > scaled(400));
}

/* Seen from the origin, (n + 1, n) is about 2^-47 of a radian to the left of (n, n - 1). On a wall
 * that is 2^14 times as long as it is far, that is too little for a double to tell. */
static void the_narrowest_gap_lights_a_cell(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(150); round++) {
        const double n = random_int(1 << 22, 1 << 23);
        const double tips[3][2] = {{n + 1, n}, {n, n - 1}, {2 * n, 2 * n - 2}};
        const double *upper = tips[round % 3], *lower = tips[round % 3 == 1 ? 0 : 1];
        world subject = world_with_room(3, 0);
        add_wall(&subject, upper[0], upper[1], upper[0], 0x1p30);
        add_wall(&subject, lower[0], lower[1], lower[0], -0x1p30);
        add_wall(&subject, 0x1.4p25 + random_int(0, 1 << 22), -0x1p39 - 0x1p16 * n,
                 0x1.4p25 + random_int(0, 1 << 22), 0x1p39);
        crowd observers = crowd_with_room(1);
        add_agent(&observers, 0, 0);
        const uint8_t solid = 1;
        const segcast_tiles cell = {.width = 1,
                                    .height = 1,
                                    .solid = &solid,
                                    .origin_x = 0x1p25F,
                                    .origin_y = 0x1p25F,
                                    .tile_width = 0x1p25F};
        assert_int_equal(*expect_fog(&subject, &observers, &cell, NULL), round % 3 == 0);
        release_to(0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(solid_cells_hold_seen_points_of_walls),
                                       TEST(many_copies_change_no_answer),
                                       TEST(the_narrowest_gap_lights_a_cell)};
    return RUN_TESTS(tests);
}
