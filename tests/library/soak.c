/* Bullets in closed rooms, frame after frame: none may escape, and none may stall. Each room is
 * run with and without movers in it, of plain walls and of faces, still and adrift.
 *
 * Usage: test_soak [BULLETS FRAMES]. The bullets are shared among the runs. */
#include "support/flight.h"
#include "support/generate.h"

#include <stdlib.h>

typedef enum room_shape { STAR, ONE_SIDED_STAR, WEDGE, NEEDLE, TILES, DIAMOND } room_shape;

typedef struct room_plan {
    const char *name;
    room_shape shape;
    double shift_x, shift_y;
} room_plan;

static const room_plan plans[] = {
    {"a star", STAR, 0, 0},
    {"a star far from the origin", STAR, 1e6, -3e5},
    {"a star of one-sided walls", ONE_SIDED_STAR, 300, 0},
    {"a wedge", WEDGE, 0, 0},
    {"a wedge far from the origin", WEDGE, -2e5, 1e6},
    {"a wedge of a tenth of a degree", NEEDLE, 0, 0},
    {"the same off the origin", NEEDLE, 700, 300},
    {"tiles with seams", TILES, 0, 0},
    {"tiles far from the origin", TILES, 1e6, 1e6},
    {"tiles that touch only at their corners", DIAMOND, -64, -64},
    {"the same far from the origin", DIAMOND, 5e4, -1e5},
};

enum { MOVERS = 1, FACES = 2, ADRIFT = 4, VARIANTS = 8 };
enum { STALL_FRAMES = 10, GRID = 8, MOVER_COUNT = 6, FRAMES_PER_STROKE = 40 };

static size_t total_bullets, total_frames;
static double flown, bounced;

/* The outline is what a bullet must stay inside; the walls may have hidden edges besides. */
typedef struct room {
    world walls, outline;
} room;

static void add_wedge(world *to, double half_angle) {
    double heading = random_real(0, TURN);
    double x[2], y[2];
    for (int side = 0; side < 2; side++) {
        x[side] = 200 * cos(heading + (2 * side - 1) * half_angle);
        y[side] = 200 * sin(heading + (2 * side - 1) * half_angle);
    }
    add_wall(to, 0, 0, x[0], y[0]);
    add_wall(to, x[0], y[0], x[1], y[1]);
    add_wall(to, x[1], y[1], 0, 0);
}

static void add_inward_star(world *to) {
    add_star_room(to, 0, 0, 100, 12);
    for (wall *each = to->walls; each < to->walls + to->wall_count; each++) {
        each->ay = -each->ay; /* In a mirror, the fronts face inward. */
        each->by = -each->by;
        each->one_sided = 1;
    }
}

/* 0 within the room, 1 for a tile, and 2 beyond. TILES is a ring with pillars that touch at their
 * corners, and in DIAMOND the ring's own tiles do. */
static int cell_at(room_shape shape, int column, int row) {
    const int across = abs(2 * column - GRID + 1), along = abs(2 * row - GRID + 1);
    if (shape == DIAMOND) {
        return (across + along >= GRID) + (across + along > GRID);
    }
    return across >= GRID - 1 || along >= GRID - 1 || (row == column && row >= 2 && row <= 4);
}

/* Each tile has four edges. */
static void add_tiles(room *to, room_shape shape) {
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            const int x = 16 * column, y = 16 * row, cell = cell_at(shape, column, row);
            if (cell == 1) {
                add_box(&to->walls, x, y, x + 16, y + 16);
            }
            if ((cell == 0) != (cell_at(shape, column + 1, row) == 0)) {
                add_wall(&to->outline, x + 16, y, x + 16, y + 16);
            }
            if ((cell == 0) != (cell_at(shape, column, row + 1) == 0)) {
                add_wall(&to->outline, x, y + 16, x + 16, y + 16);
            }
        }
    }
}

static room build_room(const room_plan *plan, bool faces) {
    const size_t most = (size_t)4 * GRID * GRID;
    room made = {world_with_room(most, 0), world_with_room(most, 0)};
    if (plan->shape >= TILES) {
        add_tiles(&made, plan->shape);
    } else if (plan->shape == STAR) {
        add_star_room(&made.outline, 0, 0, 100, 12);
    } else if (plan->shape == ONE_SIDED_STAR) {
        add_inward_star(&made.outline);
    } else {
        add_wedge(&made.outline, TURN / 720 * (plan->shape == WEDGE ? 8 : 0.1));
    }
    if (plan->shape < TILES) {
        made.walls.wall_count = made.outline.wall_count;
        memcpy(made.walls.walls, made.outline.walls, made.walls.wall_count * sizeof(wall));
    }
    transform_world(&made.walls, 1, plan->shift_x, plan->shift_y);
    transform_world(&made.outline, 1, plan->shift_x, plan->shift_y);
    const bool behind = plan->shape >= TILES || plan->shape == ONE_SIDED_STAR;
    for (size_t i = 0; i < made.walls.wall_count; i++) {
        made.walls.walls[i].id = SEGCAST_NONE;
        made.walls.walls[i].solid =
            (int8_t)(faces * (behind ? SEGCAST_SOLID_BEHIND : SEGCAST_SOLID_IN_FRONT));
    }
    return made;
}

/* Somewhere between two walls' ends; among tiles, often where it will run into corners. */
static bullet random_bullet(const room_plan *plan, const world *outline, double slowest) {
    const wall *one = &outline->walls[random_below(outline->wall_count)];
    const wall *other = &outline->walls[random_below(outline->wall_count)];
    double along = random_real(0, 1), across = random_real(0, 1);
    double x = one->ax + along * (one->bx - one->ax), y = one->ay + along * (one->by - one->ay);
    x += across * (other->ax - x);
    y += across * (other->ay - y);
    double speed = slowest * pow(300 / slowest, random_real(0, 1)), angle = random_real(0, TURN);
    if (plan->shape >= TILES && one_in(2)) {
        double step = ldexp(1, random_int(1, 5)), dx = step * random_int(-2, 2);
        return make_bullet(4 * round(x / 4), 4 * round(y / 4), dx, one_in(2) ? step : -step);
    }
    if (one_in(2)) {
        angle = atan2(one->ay - y, one->ax - x);
    }
    return make_bullet(x, y, speed * cos(angle), speed * sin(angle));
}

/* `asker` has the walls as two-sided, because a one-sided wall never touches a point. */
static bool starts_clear(const caster *asker, const room *in, const bullet *shot) {
    ray spot = {shot->x, shot->y, shot->x, shot->y, shot->radius, .mask = SEGCAST_ALL_LAYERS};
    spot.ignore = spot.ignore2 = SEGCAST_NONE;
    const world probe = {.rays = &spot, .ray_count = 1};
    return is_inside(&in->outline, shot->x, shot->y) && !*cast_blocked(asker, &probe);
}

/* Below 16 float steps a frame, rounding decides where a bullet goes. */
static double slowest_in(const room_plan *plan) {
    float farthest = (float)(fmax(fabs(plan->shift_x), fabs(plan->shift_y)) + 200);
    return fmax(0.05, 17.0 * (nextafterf(farthest, INFINITY) - farthest));
}

static float random_loss(void) {
    return (float)(one_in(2)   ? random_int(0, 1)
                   : one_in(2) ? random_int(1, 3) / 4.0
                               : random_real(0, 1));
}

/* Half have a radius. */
static bullet *load_bullets(const room_plan *plan, const room *in, size_t count) {
    caster asker = make_reference(&in->walls, NULL);
    asker.flat.one_sided = NULL;
    bullet *bullets = temporary(count, sizeof *bullets);
    for (size_t i = 0, mark = memory_mark(); i < count; release_to(mark)) {
        bullets[i] = random_bullet(plan, &in->outline, slowest_in(plan));
        bullets[i].radius = i % 2 ? (float)random_real(0, plan->shape == NEEDLE ? 0.1 : 3) : 0;
        bullets[i].loss = random_loss();
        bullets[i].bounces_left = one_in(16) ? 0 : SEGCAST_UNLIMITED;
        i += starts_clear(&asker, in, &bullets[i]);
    }
    return bullets;
}

/* Circles, capsules and thin walls, some one-sided, that run through the room and its walls. */
static world make_movers(const room_plan *plan, const room *in, int count) {
    world movers = world_with_room(MOVER_COUNT + in->walls.wall_count, 0);
    for (int i = 0; i < count; i++) {
        const bullet like = random_bullet(plan, &in->outline, 1);
        wall *mover = add_wall_from(&movers, like.x, like.y, i % 3 ? random_real(5, 60) : 0);
        mover->radius = i % 3 == 1 ? 0 : (float)random_real(1, 5);
        mover->one_sided = i > 3;
        mover->move_x = (float)random_real(-2, 2);
        mover->move_y = (float)random_real(-2, 2);
    }
    return movers;
}

/* The room's walls join the movers, and share one motion. */
static void set_adrift(room *in, world *movers) {
    const float x = (float)random_real(-3, 3), y = one_in(4) ? 0 : (float)random_real(-3, 3);
    for (wall *each = in->walls.walls; each < in->walls.walls + in->walls.wall_count; each++) {
        each->move_x = x, each->move_y = y;
        movers->walls[movers->wall_count++] = *each;
    }
    for (size_t i = 0; i < in->outline.wall_count; i++) {
        in->outline.walls[i].move_x = x, in->outline.walls[i].move_y = y;
    }
    in->walls.wall_count = 0;
}

static void show_movers(segcast_scene *scene, const world *movers) {
    size_t mark = memory_mark();
    const segcast_segments laid = lay_walls(movers, 0, movers->wall_count, LAYOUT_PACKED);
    EXPECT_OK(segcast_scene_set_moving(scene, &laid, NULL));
    release_to(mark);
}

typedef struct history {
    size_t still_frames;
    float first_speed;
    bool overrun; /* a mover may lie on it */
} history;

static const char *fault_of(const room *in, double slowest, const bullet *before,
                            const bullet *after, history *past, unsigned variant) {
    const bool movers = variant & MOVERS, adrift = variant & ADRIFT;
    const double speed = hypotf(after->dx, after->dy);
    const bool in_contact = after->flags == SEGCAST_BULLET_IN_CONTACT;
    /* An elastic bullet may go round an orbit that takes just one frame. */
    const bool orbits = after->loss == 0 && after->flags == 0 && after->bounces > 1;
    const bool still = after->x == before->x && after->y == before->y && !orbits;
    past->still_frames =
        still && speed > slowest && !in_contact && !adrift ? past->still_frames + 1 : 0;
    if (!is_inside(&in->outline, after->x, after->y)) {
        return "escaped";
    }
    if ((after->flags & SEGCAST_BULLET_INVALID) ||
        ((after->flags & SEGCAST_BULLET_STOPPED) && after->bounces_left > 0)) {
        return "stopped";
    }
    if ((in_contact && !past->overrun) || ((after->flags & SEGCAST_BULLET_CRUSHED) && !movers)) {
        return "was touched by no mover, but is flagged so";
    }
    past->overrun = movers && after->flags != 0;
    if (!movers && !adrift && after->bounces_left > 0 &&
        (speed > 1.01 * past->first_speed ||
         (after->loss == 0 && speed < 0.99 * past->first_speed))) {
        return "changed its speed";
    }
    return past->still_frames >= STALL_FRAMES ? "stalled" : NULL;
}

static void fail_in(const room *in, const world *movers, const bullet *before, const bullet *after,
                    const char *fault) {
    for (uint32_t number = 0; number < in->outline.wall_count; number++) {
        print_wall(&in->outline, number);
    }
    for (uint32_t number = 0; number < movers->wall_count; number++) {
        print_wall(movers, number);
    }
    print_bullet("before", before);
    print_bullet("after", after);
    fail_msg("a bullet %s", fault);
}

/* A bullet that has lost its speed gets it back now and then, so that it goes on being tested. One
 * that movers have driven too fast is slowed. */
static void keep_going(bullet *each, const history *past, size_t step) {
    const double speed = hypotf(each->dx, each->dy);
    if ((step % 64 == 63 && speed < past->first_speed / 8) || speed > 1000) {
        const double angle = random_real(0, TURN);
        each->dx = (float)(past->first_speed * cos(angle));
        each->dy = (float)(past->first_speed * sin(angle));
    }
}

static void soak_variant(const room_plan *plan, unsigned variant, size_t count) {
    const double slowest = slowest_in(plan);
    room in = build_room(plan, variant & FACES);
    /* Between two movers, only faces tell a pillar from a paddle. */
    if (plan->shape == TILES && variant == (MOVERS | ADRIFT)) {
        variant = ADRIFT;
    }
    world movers = make_movers(plan, &in, variant & MOVERS ? MOVER_COUNT : 0);
    bullet *bullets = load_bullets(plan, &in, count), *before = temporary(count, sizeof *before);
    if (variant & ADRIFT) {
        set_adrift(&in, &movers);
    }
    caster asker = make_caster(&in.walls, HELD_STATIC, LAYOUT_PACKED, NULL);
    history *past = temporary(count, sizeof *past);
    for (size_t i = 0; i < count; i++) {
        past[i] = (history){0, hypotf(bullets[i].dx, bullets[i].dy), variant & MOVERS};
    }
    segcast_bullets columns = bullet_columns(bullets, count);
    segcast_flight flight = flight_columns(bullets);
    uint64_t bounces = 0;
    for (size_t step = 0; step < total_frames; step++) {
        show_movers(asker.scene, &movers);
        memcpy(before, bullets, count * sizeof *before);
        EXPECT_OK(segcast_fly(asker.scene, &columns, &flight, NULL, NULL, NULL));
        advance_to_and_fro(&movers, step, FRAMES_PER_STROKE);
        advance_to_and_fro(&in.outline, step, FRAMES_PER_STROKE);
        for (size_t i = 0; i < count; i++) {
            const char *fault = fault_of(&in, slowest, &before[i], &bullets[i], &past[i], variant);
            if (fault) {
                print_error("variant %u, bullet %u, frame %u\n", variant, (unsigned)i,
                            (unsigned)step);
                fail_in(&in, &movers, &before[i], &bullets[i], fault);
            }
            bounces += bullets[i].bounces;
            keep_going(&bullets[i], &past[i], step);
        }
    }
    flown += (double)count * (double)total_frames;
    bounced += (double)bounces;
    assert_true(bounces > 0);
}

static void soak(void **state) {
    const size_t runs = COUNT_OF(plans) * VARIANTS, mark = memory_mark();
    for (unsigned variant = 0; variant < VARIANTS; variant++, release_to(mark)) {
        soak_variant(*state, variant, (total_bullets + runs - 1) / runs);
    }
}

int main(int argc, char **argv) {
    total_bullets = argc == 3 ? strtoul(argv[1], NULL, 10) : 600 + scaled(900);
    total_frames = argc == 3 ? strtoul(argv[2], NULL, 10) : 150;
    struct CMUnitTest tests[COUNT_OF(plans)];
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        tests[i] =
            (struct CMUnitTest){plans[i].name, soak, begin_test, end_test, (void *)&plans[i]};
    }
    const int failures = RUN_TESTS(tests);
    print_message("%.0f bullet-frames, %.0f bounces\n", flown, bounced);
    return failures;
}
