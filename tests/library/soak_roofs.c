/* Bullets that fall and bounce among solids of many heights, frame after frame. None may get into
 * one, or leave the hall in which they stand.
 *
 * Usage: test_soak_roofs [BULLETS FRAMES]. The bullets are shared among the runs. */
#include "support/flight.h"
#include "support/generate.h"

#include <stdlib.h>

enum { HALL = 16, HEIGHT = 6, BLOCKS = 14, SOLIDS = BLOCKS + 2, FRAMES_PER_STROKE = 30 };
enum { SLANTED = 1, FAR = 2, ADRIFT = 4, VARIANTS = 8 };

static size_t total_bullets, total_frames;
static double flown;

/* Four walls to an outline: the ground, the ceiling, the blocks, and last the hall's own walls.
 * Blocks touch, overlap and stand on each other. */
static world build_hall(unsigned variant) {
    world made = world_with_room((size_t)4 * (SOLIDS + 1), 0);
    add_solid_box(&made, -1, -1, HALL + 1, HALL + 1, -INFINITY, 0);
    add_solid_box(&made, -1, -1, HALL + 1, HALL + 1, HEIGHT, HEIGHT + 1);
    for (int block = 0; block < BLOCKS; block++) {
        const int x = random_int(0, HALL - 3), y = random_int(0, HALL - 3), low = random_int(0, 2);
        add_solid_box(&made, x, y, x + random_int(1, 4), y + random_int(1, 4), low,
                      low + random_int(1, 2));
    }
    add_box(&made, 0, 0, HALL, HALL);
    const double slant = variant & SLANTED ? random_real(0.1, 0.5) : 0;
    const float move_x = variant & ADRIFT ? (float)random_real(-0.5, 0.5) : 0;
    for (wall *each = made.walls; each < made.walls + made.wall_count; each++) {
        const wall was = *each;
        each->ax = (float)(was.ax + slant * was.ay), each->ay = (float)(was.ay - slant * was.ax);
        each->bx = (float)(was.bx + slant * was.by), each->by = (float)(was.by - slant * was.bx);
        each->id = SEGCAST_NONE;
        each->move_x = move_x, each->move_y = move_x / 3;
    }
    transform_world(&made, 1, variant & FAR ? 30000 : 0, variant & FAR ? -5000 : 0);
    return made;
}

/* Outlines are convex. Their boundaries count. */
static bool holds(const wall *outline, const bullet *shot) {
    bool within = shot->z >= outline->bottom && shot->z <= outline->top;
    for (const wall *side = outline; within && side < outline + 4; side++) {
        within = segcast_side(side->ax, side->ay, side->bx, side->by, shot->x, shot->y) <= 0;
    }
    return within;
}

static bool is_free(const world *hall, const bullet *shot) {
    for (size_t solid = 0; solid < SOLIDS; solid++) {
        if (holds(hall->walls + 4 * solid, shot)) {
            return false;
        }
    }
    return shot->z < HEIGHT && holds(hall->walls + (size_t)4 * SOLIDS, shot);
}

/* Half are aimed exactly at a corner of a roof or a floor. */
static void launch(const world *hall, bullet *shot) {
    const wall *target = &hall->walls[8 + random_below((size_t)4 * BLOCKS)];
    const float speed = ldexpf(1, random_int(-3, 1));
    if (one_in(2)) {
        shot->dx = speed * (target->ax - shot->x), shot->dy = speed * (target->ay - shot->y);
        shot->dz = speed * ((one_in(4) ? target->bottom : target->top) - shot->z);
    } else {
        shot->dx = speed * (float)random_int(-1, 1), shot->dy = speed * (float)random_int(-1, 1);
        shot->dz = speed * (float)random_int(-1, 1);
    }
}

static bullet *load_bullets(const world *hall, size_t count) {
    const wall *corner = hall->walls + (size_t)4 * SOLIDS;
    bullet *shots = temporary(count, sizeof *shots);
    for (size_t i = 0; i < count; i += is_free(hall, &shots[i])) {
        shots[i] = with_z(make_bullet(corner->ax + random_int(1, 4 * HALL - 1) / 4.0,
                                      corner->ay + random_int(1, 4 * HALL - 1) / 4.0, 0, 0),
                          4.5, 0);
        shots[i].radius = one_in(3) ? 0.125F * (float)random_int(1, 4) : 0;
        shots[i].loss = (float)random_int(0, 4) / 4;
        shots[i].bounces_left = one_in(16) ? 0 : SEGCAST_UNLIMITED;
    }
    return shots;
}

static void check_bullet(const world *hall, const bullet *before, const bullet *after) {
    if (!is_free(hall, after) ||
        (after->flags & ~(uint32_t)(SEGCAST_BULLET_CAPPED | SEGCAST_BULLET_STOPPED))) {
        for (uint32_t number = 0; number < hall->wall_count; number++) {
            print_wall(hall, number);
        }
        print_bullet("before", before);
        print_bullet("after", after);
        fail_msg("a bullet is in a solid, or has the wrong flags");
    }
}

static void soak_variant(unsigned variant, size_t count) {
    world hall = build_hall(variant);
    const caster asker =
        make_caster(&hall, variant & ADRIFT ? HELD_MOVING : HELD_STATIC, LAYOUT_PACKED, NULL);
    bullet *shots = load_bullets(&hall, count), *before = temporary(count, sizeof *before);
    const segcast_bullets columns = bullet_columns(shots, count);
    const segcast_flight flight = flight_columns(shots);
    size_t on_roofs = 0;
    for (size_t step = 0, mark = memory_mark(); step < total_frames; step++, release_to(mark)) {
        for (size_t i = 0; i < count; i++) {
            shots[i].dz -= i % 2 ? 0.015625F : 0;
            if (step == 0 || (step + i) % 32 == 0) {
                launch(&hall, &shots[i]);
            }
        }
        memcpy(before, shots, count * sizeof *before);
        EXPECT_OK(segcast_fly(asker.scene, &columns, &flight, NULL, NULL, NULL));
        advance_to_and_fro(&hall, step, FRAMES_PER_STROKE);
        if (variant & ADRIFT) {
            const segcast_segments laid = lay_walls(&hall, 0, hall.wall_count, LAYOUT_PACKED);
            EXPECT_OK(segcast_scene_set_moving(asker.scene, &laid, NULL));
        }
        for (size_t i = 0; i < count; i++) {
            check_bullet(&hall, &before[i], &shots[i]);
            on_roofs += before[i].dz < 0 && shots[i].dz >= 0 && shots[i].z > 1;
        }
    }
    assert_true(on_roofs > 0);
    flown += (double)count * (double)total_frames;
}

static void no_bullet_gets_into_a_solid(void **state) {
    (void)state;
    enum { RUNS = 2 * VARIANTS };
    for (size_t run = 0, mark = memory_mark(); run < RUNS; run++, release_to(mark)) {
        soak_variant(run % VARIANTS, (total_bullets + RUNS - 1) / RUNS);
    }
    print_message("%.0f bullet-frames\n", flown);
}

int main(int argc, char **argv) {
    total_bullets = argc == 3 ? strtoul(argv[1], NULL, 10) : 300 + scaled(700);
    total_frames = argc == 3 ? strtoul(argv[2], NULL, 10) : 100;
    const struct CMUnitTest tests[] = {TEST(no_bullet_gets_into_a_solid)};
    return RUN_TESTS(tests);
}
