/* Arrangements that are hard on an index, each compared with the reference. */
#include "support/agreement.h"
#include "support/generate.h"

static const double limit = SEGCAST_MAX_COORDINATE;

static void add_town(world *to, size_t walls, double x, double y, double half) {
    double length = 4 * half / sqrt((double)walls);
    for (size_t i = 0; i < walls; i++) {
        double from_x = x + random_real(-half, half), from_y = y + random_real(-half, half);
        add_wall_from(to, from_x, from_y, random_real(0, length));
    }
}

/* Rays at corners, from anywhere between `nearest` and `farthest` from some other wall. */
static void add_aimed_rays(world *to, size_t count, double nearest, double farthest) {
    for (size_t i = 0; i < count; i++) {
        const wall *near = &to->walls[random_below(to->wall_count)];
        double distance = exp(random_real(log(nearest), log(farthest)));
        double angle = one_in(4) ? random_int(0, 7) * TURN / 8 : random_real(0, TURN);
        double x = near->ax + distance * cos(angle), y = near->ay + distance * sin(angle);
        if (one_in(3)) {
            add_ray(to, x, y, 2.0 * near->ax - x, 2.0 * near->ay - y);
        } else {
            add_ray_at_corner(to, x, y, random_int(1, 2));
        }
    }
}

/* Once as it is, and once with filters and with radii near `unit`. */
static void check(world *subject, float unit) {
    transform_world(subject, 1, 0, 0);
    assert_true(expect_agreement(subject, NULL) > 0);
    add_features(subject, WITH_EVERYTHING, unit);
    world part = with_rays(subject, 0, (subject->ray_count + 3) / 4);
    expect_agreement(&part, NULL);
}

static size_t ray_budget(size_t usual) {
    return 8 + scaled(usual);
}

static void dense_towns_in_a_huge_world(void **state) {
    (void)state;
    world subject = world_with_room(2404, ray_budget(120));
    add_town(&subject, 1000, 0, 0, 50);
    add_town(&subject, 600, 3e5, -2e5, 40);
    add_town(&subject, 400, 1, 1, 0.01);
    add_town(&subject, 300, 0, 0, 1e-9);
    add_town(&subject, 100, 0, 0, 1e6);
    add_box(&subject, -1e9, -1e9, 1e9, 1e9);
    add_aimed_rays(&subject, ray_budget(120), 1e-9, 1e9);
    check(&subject, 0.01F);
}

static void a_town_at_every_scale(void **state) {
    (void)state;
    world subject = world_with_room(1800, ray_budget(16));
    for (int exponent = -140; exponent < 40; exponent++) {
        add_town(&subject, 10, ldexp(1, exponent), ldexp(1, exponent), ldexp(1, exponent - 2));
    }
    add_aimed_rays(&subject, ray_budget(16), 1e-40, 1e11);
    check(&subject, 1e-20F);
}

static void long_diagonals(void **state) {
    (void)state;
    world subject = world_with_room(1500, ray_budget(60));
    for (int i = 0; i < 1500; i++) {
        double shift = i * 0.37, slant = i % 50 == 0 ? -1000 : 1000;
        add_wall(&subject, shift, -slant, 2000 + shift, slant + random_real(-1, 1));
    }
    while (subject.ray_count < ray_budget(60)) {
        double x = random_real(0, 2500), y = random_real(-1000, 1000);
        add_ray_from(&subject, x, y, one_in(8) ? 1000 : 20);
    }
    check(&subject, 0.3F);
}

static void thousands_through_one_point(void **state) {
    (void)state;
    world subject = world_with_room(2100, 4 + ray_budget(8));
    while (subject.wall_count < 2100) {
        double x = random_int(-500, 500), y = random_int(-500, 500), back = random_int(0, 1);
        add_wall(&subject, 3 + x, 5 + y, 3 - back * x, 5 - back * y);
    }
    add_ray(&subject, 3 - 700, 5 - 900, 3 + 700, 5 + 900);
    add_ray(&subject, 3, 5, 3, 5);
    while (subject.ray_count < 2 + ray_budget(8)) {
        double spread = ldexp(1, random_int(-10, 9));
        double x = 3 + random_real(-spread, spread), y = 5 + random_real(-spread, spread);
        add_ray_from(&subject, x, y, spread / 8);
    }
    check(&subject, 0.5F);
}

static void a_town_far_from_the_origin(void **state) {
    (void)state;
    static const double shifts[] = {1e6, -1.6e7, 1e9, 1099511000000.0};
    for (size_t i = 0; i < COUNT_OF(shifts); i++) {
        double half = fmax(50, fabs(shifts[i]) * 4e-6);
        world subject = world_with_room(400, ray_budget(100));
        add_town(&subject, 400, shifts[i], -shifts[i], half);
        add_aimed_rays(&subject, ray_budget(100), half / 50, half * 4);
        check(&subject, (float)half / 30);
    }
}

static void rays_from_far_away(void **state) {
    (void)state;
    world subject = world_with_room(400, ray_budget(600));
    add_town(&subject, 400, 10, -20, 30);
    add_aimed_rays(&subject, ray_budget(600), 100, limit);
    check(&subject, 1);
}

static void rays_across_the_whole_range(void **state) {
    (void)state;
    world subject = world_with_room(400, ray_budget(160));
    add_town(&subject, 400, 0, 0, 30);
    for (size_t i = 0; i < ray_budget(160); i++) {
        double far = one_in(2) ? limit : -limit, slant = random_real(-limit, limit);
        double near = random_real(-30, 30), other = random_real(-30, 30);
        const double ways[][4] = {{far, near, -far, other},   {near, far, near, -far},
                                  {far, slant, -far, -slant}, {near, other, far, slant},
                                  {slant, far, near, other},  {far, far, -far, -far}};
        const double *way = ways[i % COUNT_OF(ways)];
        add_ray(&subject, way[0], way[1], way[2], way[3]);
    }
    check(&subject, 1);
}

static void huge_and_tiny_radii(void **state) {
    (void)state;
    static const int exponents[] = {-149, -100, -24, -10, 3, 8, 20, 40};
    for (size_t i = 0; i < 2 * COUNT_OF(exponents); i++) {
        float unit = ldexpf(1, exponents[i / 2]);
        world subject = world_with_room(80, ray_budget(20));
        add_town(&subject, 80, 0, 0, 20);
        add_aimed_rays(&subject, ray_budget(20), 1, fmax(40, 3.0 * unit));
        transform_world(&subject, 1, 0, 0);
        add_features(&subject, i % 2 ? WITH_ROUND_WALLS : WITH_ROUND_RAYS, unit);
        assert_true(expect_agreement(&subject, NULL) > 0);
    }
}

/* Thick rays that pass beside the walls' bounds, or beside the cells that hold them. */
static void thick_rays_among_small_bodies(void **state) {
    (void)state;
    world subject = world_with_room(700, ray_budget(300));
    while (subject.wall_count < 700) {
        double x = random_real(-100, 100), y = random_real(-100, 100);
        add_wall(&subject, x, y, x, y)->radius = one_in(100) ? 15 : (float)random_real(0, 0.5);
    }
    while (subject.ray_count < ray_budget(300)) {
        double x = random_real(-140, 140), y = random_real(-140, 140);
        add_ray_from(&subject, x, y, one_in(2) ? 3 : 100)->radius = ldexpf(1, random_int(-3, 5));
    }
    assert_true(expect_agreement(&subject, NULL) > 0);
}

/* Scenes whose bounds have no width, no height or neither, full of duplicates. */
static void flat_bounds_and_duplicates(void **state) {
    (void)state;
    static const double directions[][2] = {{0, 0}, {1, 0}, {0, 1}, {1, 1}};
    for (size_t i = 0; i < COUNT_OF(directions); i++) {
        double dx = directions[i][0], dy = directions[i][1];
        world subject = world_with_room(150, ray_budget(40));
        while (subject.wall_count < 150) {
            double from = random_int(0, 20), to = from + random_int(0, 1);
            add_wall(&subject, 7 + from * dx, from * dy, 7 + to * dx, to * dy);
        }
        add_ray(&subject, 7, 0, 7, 0);
        add_aimed_rays(&subject, ray_budget(40) - 1, 0.5, 50);
        check(&subject, 1);
    }
}

/* Tile edges fall on any regular raster, and these rays run along them or through corners. */
static void rays_through_tile_corners(void **state) {
    (void)state;
    static const double pitches[] = {1, 0.1, 48};
    for (size_t i = 0; i < COUNT_OF(pitches); i++) {
        world subject = world_with_room(4 * 33 * 33 + 4, ray_budget(200));
        add_box(&subject, 0, 0, 32, 32);
        for (int tile = 0; tile < 32 * 32; tile++) {
            int column = tile % 32, row = tile / 32;
            if (one_in(8)) {
                add_box(&subject, column, row, column + 1, row + 1);
            }
        }
        while (subject.ray_count < ray_budget(200)) {
            double centre = one_in(3) ? 0 : 0.5, steps = random_int(1, 20);
            double x = random_int(-1, 33) + centre, y = random_int(-1, 33) + centre;
            double dx = steps * random_int(-1, 1), dy = steps * random_int(-1, 1);
            add_ray(&subject, x, y, x + dx, y + dy);
        }
        transform_world(&subject, pitches[i], 0, 0);
        check(&subject, (float)pitches[i]);
    }
}

/* Too many rays for the reference: the flat kernels, checked elsewhere, stand in for it. */
static void many_rays_at_corners(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(6); round++) {
        size_t mark = memory_mark();
        world subject = generate_world((world_kind)(round % WORLD_WILD), 1500, 2000, 0);
        for (size_t i = 0; i < subject.ray_count; i += 2) {
            const wall *target = &subject.walls[random_below(subject.wall_count)];
            subject.rays[i].end_x = target->ax;
            subject.rays[i].end_y = target->ay;
            subject.rays[i].x = jittered(target->ax, 1) + (target->ay - target->by);
            subject.rays[i].y = jittered(target->ay, 1) + (target->bx - target->ax);
        }
        transform_world(&subject, 1, 0, 0);
        caster flat = make_caster(&subject, HELD_FLAT, LAYOUT_PACKED, NULL);
        answers wanted = ask_everything(&flat, &subject);
        for (int held = HELD_STATIC; held <= HELD_MOVING; held++) {
            caster indexed = make_caster(&subject, (holding)held, LAYOUT_PACKED, NULL);
            expect_answers(&indexed, &subject, &wanted);
        }
        release_to(mark);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(dense_towns_in_a_huge_world),
        TEST(a_town_at_every_scale),
        TEST(long_diagonals),
        TEST(thousands_through_one_point),
        TEST(a_town_far_from_the_origin),
        TEST(rays_from_far_away),
        TEST(rays_across_the_whole_range),
        TEST(huge_and_tiny_radii),
        TEST(thick_rays_among_small_bodies),
        TEST(flat_bounds_and_duplicates),
        TEST(rays_through_tile_corners),
        TEST(many_rays_at_corners),
    };
    return RUN_TESTS(tests);
}
