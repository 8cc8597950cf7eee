/* Absorption: worked cases, the same bits on every back end, and an independent calculation. */
#include "support/agreement.h"
#include "support/generate.h"
#include "support/shapes.h"

/* Every back end, holding and size of batch gives the same bits. Outlines that are not `closed`
 * must come in one call for that. */
static const float *absorb_in(const world *subject, bool closed) {
    const caster_set set = every_caster(subject, NULL);
    const float *wanted = cast_absorption(&set.each[backend_count() - 1], subject);
    for (caster *asker = set.each; asker < set.each + set.count; asker++) {
        asker->layout = (column_layout)random_below(LAYOUT_COUNT);
        asker->batch = one_in(3) ? 1 + random_below(3) : 0;
        const float *got = asker->scene && (closed || asker->held != HELD_SPLIT)
                               ? cast_absorption(asker, subject)
                               : wanted;
        for (size_t i = 0; i < subject->ray_count; i++) {
            if (bits_of(got[i]) != bits_of(wanted[i])) {
                print_error("got %.9g, wanted %.9g\n", got[i], wanted[i]);
                fail_on_ray(asker, subject, i, NULL, NULL, "absorption differs");
            }
        }
    }
    return wanted;
}

static const float *absorb(const world *subject) {
    return absorb_in(subject, true);
}

static float last(const world *subject) {
    const world one = with_rays(subject, subject->ray_count - 1, 1);
    return *absorb(&one);
}

static void smoke(void **state) {
    (void)state;
    world subject = world_with_room(2, 5);
    add_wall(&subject, 0, 0, 0, 0)->radius = 3;
    add_ray(&subject, 2.9, 0, 2.8, 0);
    EXPECT_NEAR(last(&subject), 0.1, 2e-7);
    add_ray(&subject, 2.9, 0, -50, 0);
    EXPECT_NEAR(last(&subject), 5.9, 1e-6);
    add_ray(&subject, 1, 1, 1, 1);
    assert_true(last(&subject) == 0);
    subject.walls[0].top = 4;
    add_ray_with_z(&subject, 1, 1, 9, 1, 1, 1);
    assert_true(last(&subject) == 3);
    subject.walls[subject.wall_count++] = subject.walls[0];
    subject.walls[1].bottom = 4, subject.walls[1].top = 5;
    add_ray_with_z(&subject, -4, 0, 4, 4, 0, 4); /* between the two, which count once */
    assert_true(last(&subject) == 6);
}

static void maps_laid_over_each_other(void **state) {
    (void)state;
    enum { ROOM = 60 };
    static const uint8_t block[25] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1, 0, 0, 1, 1, 1};
    static const uint8_t core[25] = {[12] = 1};
    static const uint8_t both[25] = {0, 0, 0, 0, 0, 0, 1, 1, 1, 0, 0, 1, 2, 1, 0, 0, 1, 1, 1};
    for (uint32_t round = 0; round < 6; round++) {
        const uint32_t first[] = {0, 1, 3}, second[] = {0, 1 + round / 2};
        world subject = world_with_room((size_t)2 * ROOM, 2), single = world_with_room(ROOM, 1);
        add_made_tiles(
            &subject, ROOM,
            &(segcast_tiles){5, 5, block, .solid_outside = round % 2, .material_layers = first});
        add_made_tiles(&subject, ROOM, &(segcast_tiles){5, 5, core, .material_layers = second});
        add_ray(&subject, 0.5, 2.5, 4.5, 2.5)->mask = 3;
        EXPECT_NEAR(last(&subject), 4, 1e-6);
        add_ray(&subject, 0.5, 2.5, 4.5, 2.5)->mask = 6;
        EXPECT_NEAR(last(&subject), round >= 2, 1e-6);
        add_made_tiles(
            &single, ROOM,
            &(segcast_tiles){5, 5, both, .solid_outside = round % 2, .material_layers = first});
        add_ray(&single, 0.5, 2.5, 4.5, 2.5);
        EXPECT_NEAR(last(&single), 3, 1e-6);
    }
}

static void walls_count_once_at_a_joint(void **state) {
    (void)state;
    world subject = world_with_room(6, 8);
    add_wall(&subject, 0, -2, 0, 0)->density = 2;
    add_wall(&subject, 0, 0, 1, 2)->density = 2;
    add_ray(&subject, -1, 0, 1, 0);
    assert_true(last(&subject) == 2);
    add_wall(&subject, 0, 0, -1, 2)->density = 5;
    assert_true(last(&subject) == 5);
    add_wall(&subject, -1, -1, 1, 1)->density = 3; /* It goes on through the joint. */
    assert_true(last(&subject) == 3);
    add_ray(&subject, -2, 1.5, 2, 1.5);
    assert_true(last(&subject) == 7);
    add_ray(&subject, 0, -1, -0.25, -1); /* from on a wall */
    assert_true(last(&subject) == 2);
    add_ray(&subject, 0, -3, 0, -1); /* along one */
    assert_true(last(&subject) == 0);

    add_wall(&subject, 9, -1, 9, 1)->top = 1;
    add_wall(&subject, 9, -1, 9, 1)->bottom = 1;
    add_ray_with_z(&subject, 8, 0, 0, 10, 0, 2);
    assert_true(last(&subject) == 1);
    subject.walls[4].one_sided = subject.walls[5].one_sided = 1;
    assert_true(last(&subject) == 0);
}

static void solids_and_their_seams(void **state) {
    (void)state;
    world subject = world_with_room(8, 4);
    add_solid_box(&subject, 0, 0, 4, 4, 0, 2);
    add_solid_box(&subject, 4, 0, 8, 4, 0, 2);
    add_ray(&subject, 1, 1, 9, 1);
    assert_true(last(&subject) == 7);
    add_ray(&subject, 4, -2, 4, 6);
    assert_true(last(&subject) == 4);
    subject.walls[1].solid = subject.walls[7].solid = subject.walls[5].solid = SEGCAST_SEAM_BEHIND;
    assert_true(last(&subject) == 4);
    add_ray(&subject, 1, 1, 9, 1);
    assert_true(last(&subject) == 7);
    add_ray_with_z(&subject, 1, 1, 4, 4, 1, 0);
    assert_true(last(&subject) == 2.5F);
}

static double distance_at(const ray *path, const wall *core, double t) {
    const double sx = (double)core->bx - core->ax, sy = (double)core->by - core->ay;
    const double x = path->x + t * ((double)path->end_x - path->x) - core->ax;
    const double y = path->y + t * ((double)path->end_y - path->y) - core->ay;
    const double along = fmin(fmax((x * sx + y * sy) / (sx * sx + sy * sy + 1e-300), 0), 1);
    return hypot(x - along * sx, y - along * sy);
}

/* How far outside a prism the ray is at t, by some convex measure; negative within. */
static double excess_at(const ray *path, const wall *shape, double t) {
    const double z = path->z + t * ((double)path->end_z - path->z);
    double excess = path->has_z ? fmax(shape->bottom - z, z - shape->top) : -INFINITY;
    if (shape->radius > 0) {
        return fmax(excess, distance_at(path, shape, t) - shape->radius);
    }
    const double x = path->x + t * ((double)path->end_x - path->x);
    const double y = path->y + t * ((double)path->end_y - path->y);
    for (const wall *face = shape; face < shape + 4; face++) {
        excess = fmax(excess, face->solid * (((double)face->by - face->ay) * (x - face->ax) -
                                             ((double)face->bx - face->ax) * (y - face->ay)));
    }
    return excess;
}

/* The share of the ray within a convex prism, by ternary search and bisection. */
static double share_within(const ray *path, const wall *shape) {
    double low = 0, high = 1, ends[2] = {0, 1};
    for (int step = 0; step < 60; step++) {
        const double a = (2 * low + high) / 3, b = (low + 2 * high) / 3;
        if (excess_at(path, shape, a) < excess_at(path, shape, b)) {
            high = b;
        } else {
            low = a;
        }
    }
    for (size_t end = 0; end < 2; end++) {
        double inner = low;
        for (int step = 0; step < 40; step++) {
            const double middle = (inner + ends[end]) / 2;
            *(excess_at(path, shape, middle) < 0 ? &inner : &ends[end]) = middle;
        }
    }
    return excess_at(path, shape, low) < 0 ? ends[1] - ends[0] : 0;
}

static bool crosses(const ray *path, const wall *plain) {
    const double dx = (double)path->end_x - path->x, dy = (double)path->end_y - path->y;
    const double sx = (double)plain->bx - plain->ax, sy = (double)plain->by - plain->ay;
    const double wx = (double)plain->ax - path->x, wy = (double)plain->ay - path->y;
    const double t = (wx * sy - wy * sx) / (dx * sy - dy * sx);
    const double u = (wx * dy - wy * dx) / (dx * sy - dy * sx);
    const double z = path->z + t * ((double)path->end_z - path->z);
    return t > 0 && t < 1 && u > 0 && u < 1 &&
           (!path->has_z || (plain->bottom < z && z < plain->top));
}

/* The documented bound: 2^-22 of the answer, and 2^-23 of the ray's length times the density of
 * each solid or round segment that it meets. */
static void check_ray(const world *subject, const ray *path, float got) {
    const double length = hypot(hypot((double)path->end_x - path->x, (double)path->end_y - path->y),
                                (double)path->end_z - path->z);
    double wanted = 0, met = 0;
    for (size_t i = 0; i < subject->wall_count; i += subject->walls[i].solid ? 4 : 1) {
        const wall *shape = &subject->walls[i];
        if (!passes_filters(path, shape)) {
            continue;
        }
        if (shape->radius > 0 || shape->solid) {
            const double share = share_within(path, shape);
            wanted += share * length * shape->density;
            met += share > 0 ? shape->density : 0;
        } else {
            wanted += crosses(path, shape) ? shape->density : 0;
        }
    }
    EXPECT_NEAR(got, wanted, 0x1p-22 * wanted + 0x1p-23 * length * met);
}

static void an_independent_calculation_agrees(void **state) {
    (void)state;
    enum { SOLIDS = 5, WALLS = 20, RAYS = 40 };
    size_t absorbed = 0;
    for (size_t round = 0; round < 4 * scaled(6); round++) {
        const size_t mark = memory_mark();
        const unsigned features = (round % 2 ? WITH_HEIGHTS : 0U) | (one_in(3) ? WITH_FILTERS : 0U);
        const world solids = generate_solids(round % 4 < 2 ? SOLIDS : 0, 0, 4, features);
        const world rest = generate_world(WORLD_RANDOM, WALLS, RAYS, features | WITH_ROUND_WALLS);
        world subject = world_with_room(4 * SOLIDS + WALLS, 0);
        subject.rays = rest.rays, subject.ray_count = RAYS;
        for (size_t i = 0; i < solids.wall_count + WALLS; i++) {
            subject.walls[subject.wall_count++] =
                i < WALLS ? rest.walls[i] : solids.walls[i - WALLS];
        }
        for (size_t i = 0; i < WALLS; i++) {
            subject.walls[i].density = (float)random_real(0, 3);
            subject.walls[i].radius *= 4;
        }
        for (size_t i = 0; (features & WITH_HEIGHTS) && i < RAYS; i++) {
            subject.rays[i].z += (float)random_real(0.1, 0.9); /* never level with a top */
        }
        const float *got = absorb(&subject);
        for (size_t i = 0; i < RAYS; i++) {
            check_ray(&subject, &subject.rays[i], got[i]);
            absorbed += got[i] > 0;
        }
        release_to(mark);
    }
    assert_true(absorbed > 10);
}

static void back_ends_agree_in_every_kind_of_world(void **state) {
    (void)state;
    for (size_t round = 0; round < WORLD_KIND_COUNT * scaled(10); round++) {
        const size_t mark = memory_mark();
        const unsigned features =
            (random_features() & ~(unsigned)WITH_ROUND_RAYS) | (one_in(2) ? WITH_HEIGHTS : 0U);
        const bool faces = one_in(4);
        world subject = generate_world((world_kind)(round % WORLD_KIND_COUNT),
                                       1 + random_below(faces ? 12 : 80), 60, features);
        for (wall *each = subject.walls; each < subject.walls + subject.wall_count; each++) {
            each->density = one_in(8) ? 0 : (float)ldexp(random_real(0, 1), random_int(-30, 30));
            each->solid = (int8_t)(faces ? random_int(-2, 2) : 0);
        }
        absorb_in(&subject, !faces);
        release_to(mark);
    }
}

/* More than a ray's row holds, and more than the whole tally. */
static void a_ray_through_very_many_walls(void **state) {
    (void)state;
    enum { WALLS = 20000 };
    const double lengths[] = {3, 64, 65, 66, 1000, WALLS};
    world subject = world_with_room(WALLS + 4, COUNT_OF(lengths));
    add_solid_box(&subject, -2, -1, 0, 1, 0, 1);
    for (size_t i = 0; i < WALLS; i++) {
        add_wall(&subject, (double)i + 0.5, -1, (double)i + 0.5, 1)->density = (float)(1 + i % 2);
    }
    for (size_t i = 0; i < COUNT_OF(lengths); i++) {
        add_ray(&subject, -1, 0, lengths[i], 0);
    }
    for (size_t i = 0; i + 1 < backend_count(); i++) {
        const segcast_query_options options = {.backend = backend_at(i)};
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &options);
        const float *got = cast_absorption(&asker, &subject);
        for (size_t k = 0; k < COUNT_OF(lengths); k++) {
            EXPECT_NEAR(got[k], 1 + floor(1.5 * lengths[k]), 0.01);
        }
    }
}

static void what_it_cannot_honour_is_refused(void **state) {
    (void)state;
    world subject = generate_world(WORLD_RANDOM, 9, 9, 0);
    const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    segcast_rays rays = lay_rays(subject.rays, 9, false, LAYOUT_STRIDED);
    float sums[9];
    const segcast_query_options refused[] = {
        {.skip_start = 1},  {.skip_end = 1},           {.skip_leaving = 1}, {.with_motion = 1},
        {.max_per_ray = 1}, {.one_per_collidable = 1}, {.accumulate = 1}};
    for (size_t i = 0; i < COUNT_OF(refused); i++) {
        EXPECT_STATUS(segcast_absorption(asker.scene, &rays, sums, &refused[i]),
                      SEGCAST_BAD_OPTION);
    }
    uint8_t blocked[9];
    EXPECT_STATUS(segcast_blocked(asker.scene, &rays, blocked, &refused[6]), SEGCAST_BAD_OPTION);
    EXPECT_STATUS(segcast_absorption(asker.scene, &rays, NULL, NULL), SEGCAST_NULL_ARGUMENT);
    subject.rays[4].x = NAN;
    assert_true(absorb(&subject)[4] == INFINITY);
    subject.rays[5].radius = 1;
    rays = lay_rays(subject.rays, 9, false, LAYOUT_PACKED);
    EXPECT_STATUS(segcast_absorption(asker.scene, &rays, sums, NULL), SEGCAST_BAD_OPTION);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(smoke),
        TEST(maps_laid_over_each_other),
        TEST(walls_count_once_at_a_joint),
        TEST(solids_and_their_seams),
        TEST(an_independent_calculation_agrees),
        TEST(back_ends_agree_in_every_kind_of_world),
        TEST(a_ray_through_very_many_walls),
        TEST(what_it_cannot_honour_is_refused),
    };
    return RUN_TESTS(tests);
}
