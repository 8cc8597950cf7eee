#include "support/generate.h"

wall *add_wall_from(world *to, double x, double y, double length) {
    double angle = random_real(0, TURN);
    return add_wall(to, x, y, x + length * cos(angle), y + length * sin(angle));
}

ray *add_ray_from(world *to, double x, double y, double length) {
    double angle = random_real(0, TURN);
    return add_ray(to, x, y, x + length * cos(angle), y + length * sin(angle));
}

ray *add_ray_at_corner(world *to, double x, double y, double reach) {
    const wall *target = &to->walls[random_below(to->wall_count)];
    bool first = one_in(2);
    double start_x = (float)x, start_y = (float)y;
    return add_ray(to, x, y, start_x + reach * ((first ? target->ax : target->bx) - start_x),
                   start_y + reach * ((first ? target->ay : target->by) - start_y));
}

void add_star_room(world *to, double x, double y, double radius, size_t corners) {
    wall *first = &to->walls[to->wall_count];
    for (size_t i = 0; i < corners; i++) {
        double angle = TURN * ((double)i + random_real(0, 0.8)) / (double)corners;
        double reach = radius * random_real(0.3, 1);
        add_wall(to, x + reach * cos(angle), y + reach * sin(angle), 0, 0);
    }
    for (size_t i = 0; i < corners; i++) {
        first[i].bx = first[(i + 1) % corners].ax;
        first[i].by = first[(i + 1) % corners].ay;
    }
}

/* Half the side of a square in which so many walls are neither crowded nor sparse. */
static int half_side(size_t walls) {
    return 3 + (int)sqrt((double)walls);
}

static void fill_random(world *to, size_t walls, size_t rays) {
    double half = half_side(walls);
    while (to->wall_count < walls) {
        double x = random_real(-half, half), y = random_real(-half, half);
        add_wall_from(to, x, y, random_real(0.1, one_in(20) ? half : 3));
    }
    while (to->ray_count < rays) {
        double x = 1.2 * random_real(-half, half), y = 1.2 * random_real(-half, half);
        add_ray_from(to, x, y, random_real(0, one_in(2) ? 2 * half : 2));
    }
}

/* Four integers: a point, and a second one that is mostly along an axis or a diagonal from it. */
static void lattice_span(int half, int longest, double span[4]) {
    int slope = one_in(4) ? 3 : 1, steps = random_int(1, longest);
    for (int axis = 0; axis < 2; axis++) {
        span[axis] = random_int(-half, half);
        span[axis + 2] = span[axis] + steps * random_int(-slope, slope);
    }
}

static void fill_lattice(world *to, size_t walls, size_t rays) {
    int half = half_side(walls) * 2 / 3;
    double span[4];
    while (to->wall_count < walls) {
        lattice_span(half, 2, span);
        add_wall(to, span[0], span[1], span[2], span[3]);
    }
    while (to->ray_count < rays) {
        double centre = one_in(2) ? 0.5 : 0;
        lattice_span(half + 1, half + 1, span);
        add_ray(to, span[0] + centre, span[1] + centre, span[2] + centre, span[3] + centre);
    }
}

/* Moves a point to within rounding of the wall's line, often at one of its ends. */
static void snap_to(const wall *guide, float *x, float *y) {
    double along = one_in(2) ? random_int(0, 1) : random_real(-1, 2);
    int steps = random_int(0, 2);
    *x = jittered((float)(guide->ax + along * ((double)guide->bx - guide->ax)), steps);
    *y = jittered((float)(guide->ay + along * ((double)guide->by - guide->ay)), steps);
}

static void snap_ray(const wall *guide, ray *moved) {
    size_t way = random_below(4);
    if (way <= 1) {
        snap_to(guide, &moved->x, &moved->y);
    }
    if (way >= 1) {
        snap_to(guide, &moved->end_x, &moved->end_y);
    }
    if (way == 3) {
        moved->end_x += moved->end_x - moved->x;
        moved->end_y += moved->end_y - moved->y;
    }
}

static void fill_near(world *to, size_t walls, size_t rays) {
    (one_in(3) ? fill_lattice : fill_random)(to, walls, rays);
    for (size_t i = 1; i < walls; i++) {
        const wall *guide = &to->walls[random_below(i)];
        if (one_in(2)) {
            snap_to(guide, &to->walls[i].bx, &to->walls[i].by);
            if (one_in(2) || i > 40) {
                snap_to(guide, &to->walls[i].ax, &to->walls[i].ay);
            }
        }
    }
    for (size_t i = 0; i < rays && walls != 0; i++) {
        snap_ray(&to->walls[random_below(walls)], &to->rays[i]);
    }
}

static double wild_value(void) {
    double digits = one_in(2) ? random_int(-2, 2) / 2.0 : random_real(-1, 1);
    return ldexp(digits, one_in(3) ? random_int(-2, 2) : random_int(-149, 40));
}

static void fill_wild(world *to, size_t walls, size_t rays) {
    while (to->wall_count < walls || to->ray_count < rays) {
        double x = wild_value(), y = wild_value(), far_x = wild_value(), far_y = wild_value();
        if (to->wall_count < walls) {
            add_wall(to, x, y, far_x, far_y);
        } else {
            add_ray(to, x, y, far_x, far_y);
        }
    }
}

static void transform(float *value, double scale, double shift) {
    *value =
        (float)fmax(-SEGCAST_MAX_COORDINATE, fmin(*value * scale + shift, SEGCAST_MAX_COORDINATE));
}

static void transform_point(float *x, float *y, double scale, double shift_x, double shift_y) {
    transform(x, scale, shift_x);
    transform(y, scale, shift_y);
}

static void transform_height(float *height, double scale) {
    if (isfinite(*height)) {
        transform(height, scale, 0);
    }
}

void transform_world(world *subject, double scale, double shift_x, double shift_y) {
    for (wall *each = subject->walls; each < subject->walls + subject->wall_count; each++) {
        transform_point(&each->ax, &each->ay, scale, shift_x, shift_y);
        transform_point(&each->bx, &each->by, scale, shift_x, shift_y);
        transform(&each->radius, scale, 0);
        transform_height(&each->bottom, scale);
        transform_height(&each->top, scale);
    }
    for (ray *each = subject->rays; each < subject->rays + subject->ray_count; each++) {
        transform_point(&each->x, &each->y, scale, shift_x, shift_y);
        transform_point(&each->end_x, &each->end_y, scale, shift_x, shift_y);
        transform_point(&each->z, &each->end_z, scale, 0, 0);
        transform(&each->radius, scale, 0);
    }
}

/* Often a multiple of a quarter, which touches exactly on a lattice. */
static float random_radius(float unit) {
    return unit * (one_in(2) ? (float)random_int(0, 3) / 4 : (float)random_real(0, 0.6));
}

static uint32_t random_layers(void) {
    return one_in(3) ? SEGCAST_ALL_LAYERS : random_word() & 0x80010003U;
}

static uint32_t random_id(const world *of) {
    return one_in(8) ? SEGCAST_NONE : (uint32_t)random_below(of->wall_count < 24 ? 4 : 12) << 28;
}

/* Often a small integer, so that tops are grazed exactly on a lattice. */
static float random_height(float unit) {
    const float level = unit * (float)random_int(-3, 3);
    return one_in(4) ? unit * (float)random_real(-3, 3) : one_in(8) ? jittered(level, 1) : level;
}

static void add_heights(world *to, float unit) {
    for (wall *each = to->walls; each < to->walls + to->wall_count; each++) {
        const float a = random_height(unit), b = random_height(unit);
        each->bottom = one_in(2) ? -INFINITY : fminf(a, b);
        each->top = one_in(6) ? INFINITY : fmaxf(a, b);
    }
    for (ray *each = to->rays; each < to->rays + to->ray_count; each++) {
        each->has_z = true;
        each->z = random_height(unit);
        each->end_z = one_in(6) ? each->z : random_height(unit);
    }
}

void add_features(world *to, unsigned features, float unit) {
    if (features & WITH_HEIGHTS) {
        add_heights(to, unit);
    }
    for (wall *each = to->walls; each < to->walls + to->wall_count; each++) {
        if (features & WITH_FILTERS) {
            each->id = random_id(to);
            each->layers = random_layers();
        }
        if ((features & WITH_ONE_SIDED) && one_in(2)) {
            each->one_sided = (uint8_t)random_int(1, 255);
        }
        if ((features & WITH_ROUND_WALLS) && one_in(2)) {
            each->radius = random_radius(unit);
            if (one_in(3)) {
                each->bx = each->ax;
                each->by = each->ay;
            }
        }
    }
    for (ray *each = to->rays; each < to->rays + to->ray_count; each++) {
        if (features & WITH_FILTERS) {
            each->mask = random_layers();
            each->ignore = random_id(to);
            each->ignore2 = random_id(to);
        }
        if (features & WITH_ROUND_RAYS) {
            each->radius = random_radius(unit);
        }
    }
}

static double random_shift(void) {
    return ldexp(random_real(-1, 1), random_int(10, 23));
}

world generate_world(world_kind kind, size_t walls, size_t rays, unsigned features) {
    static void (*const fills[])(world *, size_t, size_t) = {fill_random, fill_lattice, fill_near};
    world made = world_with_room(walls, rays);
    if (kind == WORLD_WILD) {
        fill_wild(&made, walls, rays);
        add_features(&made, features, ldexpf(1, random_int(-40, 4)));
        return made;
    }
    fills[kind <= WORLD_NEAR ? (size_t)kind : random_below(3)](&made, walls, rays);
    add_features(&made, features, 1);
    if (kind == WORLD_TINY) {
        transform_world(&made, ldexp(1, random_int(-149, -30)), 0, 0);
    } else if (kind == WORLD_HUGE) {
        transform_world(&made, ldexp(1, 39 - ilogb(half_side(walls)) - random_int(0, 3)), 0, 0);
    } else if (kind == WORLD_FAR) {
        double scale = ldexp(1, random_int(-20, 16)), shift_x = random_shift();
        transform_world(&made, scale, scale * shift_x, one_in(4) ? 0 : scale * random_shift());
    }
    return made;
}

static void add_lattice_solid(world *to, int half, unsigned features) {
    const int x = random_int(-half, half - 1), y = random_int(-half, half - 1);
    const int width = random_int(1, 3), depth = random_int(1, 3), top = random_int(-2, 3);
    wall *faces = add_solid_box(to, x, y, x + width, y + depth, -INFINITY, INFINITY);
    const bool diamond = one_in(3), clockwise = one_in(2);
    wall shared = *faces;
    shared.layers = (features & WITH_FILTERS) ? (uint32_t)random_int(1, 7) : shared.layers;
    shared.density = (float)random_int(1, 8) / 4;
    if ((features & WITH_HEIGHTS) && !one_in(6)) {
        shared.bottom = one_in(2) ? -INFINITY : (float)(top - random_int(1, 3));
        shared.top = (float)top;
    }
    const int corners[2][4][2] = {{{0, 0}, {width, 0}, {width, depth}, {0, depth}},
                                  {{0, -depth}, {width, 0}, {0, depth}, {-width, 0}}};
    for (size_t i = 0; i < 4; i++) {
        const int *a = corners[diamond][(i + clockwise) % 4],
                  *b = corners[diamond][(i + !clockwise) % 4];
        faces[i] = shared;
        faces[i].ax = (float)(x + a[0]), faces[i].ay = (float)(y + a[1]);
        faces[i].bx = (float)(x + b[0]), faces[i].by = (float)(y + b[1]);
        faces[i].solid = clockwise ? SEGCAST_SOLID_IN_FRONT : SEGCAST_SOLID_BEHIND;
    }
}

world generate_solids(size_t solids, size_t rays, int half, unsigned features) {
    world made = world_with_room(4 * solids, rays);
    for (size_t i = 0; i < solids; i++) {
        add_lattice_solid(&made, half, features);
    }
    while (made.ray_count < rays) {
        double span[4];
        const double centre = one_in(3) ? 0.5 : 0;
        lattice_span(half + 1, half + 1, span);
        ray *added =
            add_ray(&made, span[0] + centre, span[1] + centre, span[2] + centre, span[3] + centre);
        if (features & WITH_FILTERS) {
            added->mask = (uint32_t)random_int(1, 7);
            added->ignore = 4 * (uint32_t)random_below(solids + 1);
        }
        if (features & WITH_HEIGHTS) {
            added->has_z = true;
            added->z = (float)random_int(-8, 8) / 2;
            added->end_z = one_in(6) ? added->z : (float)random_int(-8, 8) / 2;
        }
    }
    return made;
}

bool solid_holds(const wall *faces, double x, double y, double z) {
    bool holds = faces->bottom <= z && z <= faces->top;
    for (const wall *face = faces; face < faces + 4; face++) {
        const double left = ((double)face->bx - face->ax) * (y - face->ay) -
                            ((double)face->by - face->ay) * (x - face->ax);
        holds &= left * face->solid >= 0;
    }
    return holds;
}

world_kind random_kind(void) {
    return (world_kind)random_below(WORLD_KIND_COUNT);
}

segcast_query_options random_options(void) {
    segcast_query_options options = {0};
    options.skip_start = one_in(4) ? random_word() : 0;
    options.skip_end = one_in(4) ? random_word() : 0;
    options.max_per_ray = one_in(4) ? (uint32_t)random_int(1, 4) : 0;
    options.one_per_collidable = one_in(4) ? random_word() : 0;
    return options;
}

unsigned random_features(void) {
    return one_in(3) ? 0 : random_word() & WITH_EVERYTHING;
}
