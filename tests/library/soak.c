/* Bullets in closed rooms, frame after frame: none may escape, and none may stall.
 *
 * Usage: test_soak [BULLETS FRAMES]. The bullets are shared among the rooms. */
#include "support/flight.h"
#include "support/generate.h"

#include <stdlib.h>

typedef enum room_shape { STAR, ONE_SIDED_STAR, WEDGE, NEEDLE, TILES } room_shape;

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
};

enum { STALL_FRAMES = 100, GRID = 8 };

static size_t total_bullets, total_frames;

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

/* A ring of tiles with four edges each, and pillars that touch at their corners. */
static void add_tiles(room *to) {
    add_box(&to->outline, 16, 16, 16 * (GRID - 1), 16 * (GRID - 1));
    for (int row = 0; row < GRID; row++) {
        for (int column = 0; column < GRID; column++) {
            bool border = row % (GRID - 1) == 0 || column % (GRID - 1) == 0;
            bool pillar = row == column && row >= 2 && row <= 4;
            if (border || pillar) {
                add_box(&to->walls, 16 * column, 16 * row, 16 * column + 16, 16 * row + 16);
            }
            if (pillar) {
                add_box(&to->outline, 16 * column, 16 * row, 16 * column + 16, 16 * row + 16);
            }
        }
    }
}

static room build_room(const room_plan *plan) {
    room made = {world_with_room((size_t)4 * GRID * GRID, 0), world_with_room(16, 0)};
    if (plan->shape == TILES) {
        add_tiles(&made);
        transform_world(&made.walls, 1, plan->shift_x, plan->shift_y);
    } else if (plan->shape == STAR) {
        add_star_room(&made.outline, 0, 0, 100, 12);
    } else if (plan->shape == ONE_SIDED_STAR) {
        add_inward_star(&made.outline);
    } else {
        add_wedge(&made.outline, TURN / 720 * (plan->shape == WEDGE ? 8 : 0.1));
    }
    transform_world(&made.outline, 1, plan->shift_x, plan->shift_y);
    made.walls = plan->shape == TILES ? made.walls : made.outline;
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
    if (plan->shape == TILES && one_in(2)) {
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

/* A quarter have a radius and an eighth lose speed. None starts slower than 16 float steps. */
static bullet *load_bullets(const room_plan *plan, const room *in, size_t count) {
    caster asker = make_reference(&in->walls, NULL);
    asker.flat.one_sided = NULL;
    float farthest = (float)(fmax(fabs(plan->shift_x), fabs(plan->shift_y)) + 200);
    double slowest = fmax(0.05, 17.0 * (nextafterf(farthest, INFINITY) - farthest));
    bullet *bullets = temporary(count, sizeof *bullets);
    for (size_t i = 0, mark = memory_mark(); i < count; release_to(mark)) {
        bullets[i] = random_bullet(plan, &in->outline, slowest);
        bullets[i].radius = i % 4 == 1 ? (float)random_real(0, plan->shape == NEEDLE ? 0.1 : 3) : 0;
        bullets[i].loss = i % 8 == 2 ? (float)random_int(1, 4) / 4 : 0;
        i += starts_clear(&asker, in, &bullets[i]);
    }
    return bullets;
}

static const char *fault_of(const room *in, const bullet *before, const bullet *after,
                            size_t *still_frames) {
    *still_frames = after->x == before->x && after->y == before->y ? *still_frames + 1 : 0;
    if (!is_inside(&in->outline, after->x, after->y)) {
        return "escaped";
    }
    if ((after->flags & ~(uint32_t)SEGCAST_BULLET_CAPPED) != 0) {
        return "stopped, or began a frame in contact";
    }
    return after->loss == 0 && *still_frames >= STALL_FRAMES ? "stalled" : NULL;
}

static void expect_speeds_kept(const bullet *first, const bullet *last, size_t count) {
    for (size_t i = 0; i < count; i++) {
        double ratio = hypotf(last[i].dx, last[i].dy) / hypotf(first[i].dx, first[i].dy);
        assert_true(ratio < 1.01 && (ratio > 0.99 || first[i].loss != 0));
    }
}

static void soak(void **state) {
    const room_plan *plan = *state;
    size_t count = (total_bullets + COUNT_OF(plans) - 1) / COUNT_OF(plans);
    room in = build_room(plan);
    caster asker = make_caster(&in.walls, HELD_STATIC, LAYOUT_PACKED, NULL);
    const bullet *first = load_bullets(plan, &in, count);
    bullet *bullets = temporary_copy(first, count, sizeof *first);
    bullet *before = temporary(count, sizeof *before);
    size_t *still_frames = temporary(count, sizeof *still_frames);
    segcast_bullets columns = bullet_columns(bullets, count);
    segcast_flight flight = flight_columns(bullets);
    uint64_t bounces = 0;
    for (size_t step = 0; step < total_frames; step++) {
        memcpy(before, bullets, count * sizeof *before);
        EXPECT_OK(segcast_fly(asker.scene, &columns, &flight, NULL, NULL, NULL));
        for (size_t i = 0; i < count; i++) {
            const char *fault = fault_of(&in, &before[i], &bullets[i], &still_frames[i]);
            if (fault) {
                for (uint32_t number = 0; number < in.outline.wall_count; number++) {
                    print_wall(&in.outline, number);
                }
                print_bullet("before", &before[i]);
                print_bullet("after", &bullets[i]);
                fail_msg("bullet %u %s in frame %u", (unsigned)i, fault, (unsigned)step);
            }
            bounces += bullets[i].bounces;
        }
    }
    print_message("%u bullets, %u frames, %.0f bounces\n", (unsigned)count, (unsigned)total_frames,
                  (double)bounces);
    assert_true(bounces > count);
    expect_speeds_kept(first, bullets, count);
}

int main(int argc, char **argv) {
    total_bullets = argc == 3 ? strtoul(argv[1], NULL, 10) : 64 + scaled(600);
    total_frames = argc == 3 ? strtoul(argv[2], NULL, 10) : 300;
    struct CMUnitTest tests[COUNT_OF(plans)];
    for (size_t i = 0; i < COUNT_OF(plans); i++) {
        tests[i] =
            (struct CMUnitTest){plans[i].name, soak, begin_test, end_test, (void *)&plans[i]};
    }
    return RUN_TESTS(tests);
}
