/* The ways in which casts save work give the reference's answers, and are really taken. To show
 * that, a test changes a scene behind its index's back, and sees that the casts do not notice. */
#include "engine/wave.h"
#include "support/agreement.h"
#include "support/generate.h"

enum { WALLS = 600, RAYS = 96, HALF = 130 };

/* Short walls with room between them. */
static world sparse_world(unsigned features) {
    world made = world_with_room(WALLS, RAYS);
    while (made.wall_count < WALLS) {
        const double x = random_real(-HALF, HALF), y = random_real(-HALF, HALF);
        add_wall_from(&made, x, y, random_real(1, 8));
    }
    add_features(&made, features, 1);
    return made;
}

static void add_rays(world *to, double length, float radius) {
    for (to->ray_count = 0; to->ray_count < RAYS;) {
        const double x = random_real(-HALF, HALF), y = random_real(-HALF, HALF);
        add_ray_from(to, x, y, length)->radius = radius;
    }
}

/* The fewest and the most rays that are blocked, over the SIMD back ends, in one batch or alone. */
typedef struct tally {
    size_t fewest, most;
} tally;

static tally count_blocked(caster asker, const world *subject) {
    tally found = {SIZE_MAX, 0};
    for (size_t way = 0; way < 2 * (backend_count() - 1); way++) {
        asker.options.backend = backend_at(way / 2);
        asker.batch = way % 2;
        const uint8_t *blocked = cast_blocked(&asker, subject);
        size_t count = 0;
        for (size_t i = 0; i < subject->ray_count; i++) {
            count += blocked[i];
        }
        found = (tally){sc_minz(found.fewest, count), sc_maxz(found.most, count)};
    }
    return found;
}

static sc_grid *grid_of(const caster *asker) {
    assert_int_equal(asker->scene->indexes[0].bvh.count, 1);
    return &asker->scene->indexes[0].bvh.nodes->grid;
}

/* Rays that end within a few float steps of a wall, or a radius from it, from every side. */
static void short_rays_that_just_reach(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(4); round++) {
        world subject = sparse_world(round % 3 == 2 ? WITH_ROUND_WALLS : 0);
        while (subject.ray_count < RAYS) {
            const wall *target = &subject.walls[random_below(WALLS)];
            const float radius = round % 2 ? (float)random_real(0, 9) : 0;
            const double angle = TURN / 8 * random_int(0, 7), near = radius + target->radius,
                         far = near + random_real(0, 12);
            add_ray(&subject, target->ax + far * cos(angle), target->ay + far * sin(angle),
                    jittered((float)(target->ax + near * cos(angle)), 2),
                    target->ay + near * sin(angle))
                ->radius = radius;
        }
        assert_in_range(expect_agreement(&subject, NULL), RAYS / 4, RAYS - 1);
        release_to(0);
    }
}

static void short_rays_heed_the_clearance(void **state) {
    (void)state;
    world subject = sparse_world(0);
    add_rays(&subject, 4, 1);
    const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    const sc_grid *grid = grid_of(&asker);
    const size_t cells = (size_t)grid->width * grid->height;
    size_t roomy = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        roomy += grid->clearance[cell] > 1;
    }
    assert_true(roomy > cells / 5);
    assert_true(count_blocked(asker, &subject).fewest > RAYS / 10);
    memset(grid->clearance, 16, cells);
    assert_true(count_blocked(asker, &subject).most < RAYS / 30);
}

/* The most of the rays' starts that have a wall within 2, over the SIMD back ends. */
static size_t count_near(const caster *asker, const world *subject) {
    const float reach = 2;
    const segcast_probes probes = {
        .count = RAYS,
        .x = &subject->rays->x,
        .y = &subject->rays->y,
        .radius = &reach,
        .stride = {.x = sizeof(ray), .y = sizeof(ray), .radius = SEGCAST_CONSTANT}};
    size_t most = 0;
    for (size_t i = 0; i + 1 < backend_count(); i++) {
        uint32_t nearest[RAYS];
        EXPECT_OK(segcast_nearest(asker->scene, &probes, &(segcast_neighbors){.segment = nearest},
                                  &(segcast_query_options){.backend = backend_at(i)}));
        size_t count = 0;
        for (size_t k = 0; k < RAYS; k++) {
            count += nearest[k] != SEGCAST_NONE;
        }
        most = sc_maxz(most, count);
    }
    return most;
}

static void rays_and_probes_heed_the_clearance_of_what_moves(void **state) {
    (void)state;
    world subject = sparse_world(0);
    add_rays(&subject, 1, 1.5F);
    const caster asker = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, NULL);
    const sc_grid *grid = &asker.scene->indexes[1].bvh.nodes->grid;
    const size_t cells = (size_t)grid->width * grid->height * grid->fineness * grid->fineness;
    size_t roomy = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        roomy += grid->clearance[cell] > 1;
    }
    assert_true(roomy > cells / 3);
    assert_true(count_blocked(asker, &subject).fewest > RAYS / 16);
    assert_true(count_near(&asker, &subject) > RAYS / 16);
    memset(grid->clearance, 16, cells);
    assert_true(count_blocked(asker, &subject).most < RAYS / 30);
    assert_int_equal(count_near(&asker, &subject), 0);
}

static void a_sure_crossing_needs_no_narrow_phase(void **state) {
    (void)state;
    world subject = sparse_world(0);
    add_rays(&subject, 100, 0);
    const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    const size_t blocked = count_blocked(asker, &subject).fewest;
    assert_true(blocked > RAYS / 2);
    memset(asker.scene->still.lines, 0, WALLS * sizeof(sc_line));
    assert_true(count_blocked(asker, &subject).fewest > blocked * 3 / 4);
}

/* Sight relies on that. */
static void any_contact_names_a_segment_that_the_ray_meets(void **state) {
    (void)state;
    static SC_ALIGNED unsigned char room[SC_WAVE_BYTES(RAYS)];
    size_t blocked = 0;
    for (size_t way = 0; way < 4 * backend_count(); way++) {
        world subject = generate_world(WORLD_NEAR, 200, RAYS, way % 2 ? WITH_FILTERS : 0);
        const segcast_query_options options = {.backend = backend_at(way / 4)};
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &options);
        const segcast_rays rays = lay_rays(subject.rays, RAYS, false, LAYOUT_PACKED);
        const size_t batch = way % 4 < 2 ? RAYS : 1;
        sc_world scene = {.kernels = sc_cast_family[SEGCAST_BACKEND_SCALAR],
                          .backend = SEGCAST_BACKEND_SCALAR};
        EXPECT_OK(sc_world_of_scene(&scene, asker.scene, &options));
        for (size_t first = 0; first < RAYS; first += batch) {
            sc_wave *wave = sc_wave_take(&(sc_arena){room, room + sizeof room}, batch);
            sc_wave_reset(wave, SC_ANY);
            assert_true(scene.kernels->load(wave, &rays, first, batch));
            scene.kernels->cast(&scene, wave);
            for (size_t slot = 0; slot < batch; slot++) {
                if (wave->segment[slot] != SEGCAST_NONE) {
                    const sc_ray cast = sc_wave_ray(&scene, wave, slot);
                    const sc_segment blocker = sc_world_segment(&scene, wave->segment[slot]);
                    assert_true(sc_contact_exists(&cast, &blocker));
                    blocked++;
                }
            }
        }
    }
    assert_true(blocked > RAYS * backend_count());
}

static void a_mask_skips_an_index(void **state) {
    (void)state;
    world subject = sparse_world(0);
    add_rays(&subject, 100, 0);
    for (size_t i = 0; i < WALLS; i++) {
        subject.walls[i].layers = 4;
        subject.rays[i % RAYS].mask = i % 3 ? 3 : 7;
    }
    const size_t hits = expect_agreement(&subject, NULL);
    assert_in_range(hits, RAYS / 6, RAYS / 3);
    const caster asker = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, NULL);
    memset(asker.scene->moving.layers, 0xFF, WALLS * sizeof(uint32_t));
    assert_int_equal(count_blocked(asker, &subject).most, hits);
}

/* Moves a wall from a corner of the world across the start of a ray that heads away from there. A
 * cast that looks at every wall would be stopped by it. */
static void expect_no_look_at_the_corner(world *subject, double length, float radius) {
    subject->walls[WALLS - 1] = (wall){-HALF, -HALF, 1 - HALF, -HALF, .layers = 8};
    for (subject->ray_count = 0; subject->ray_count < 8;) {
        ray *made = add_ray(subject, HALF - 50, 0, length, length / random_real(1, 9));
        made->radius = radius;
        made->mask = 8;
    }
    for (size_t i = 0; i < WALLS - 1; i++) {
        subject->walls[i].layers = 1;
    }
    caster asker = make_caster(subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    asker.scene->still.lines[WALLS - 1] = (sc_line){HALF - 49, -20, HALF - 49, 20};
    assert_int_equal(count_blocked(asker, subject).most, 0);
    asker.options.backend = SEGCAST_BACKEND_SCALAR;
    assert_true(cast_blocked(&asker, subject)[0]);
}

static void endless_rays(void **state) {
    (void)state;
    for (int round = 0; round < 6; round++) {
        world subject = sparse_world(WITH_ROUND_WALLS);
        if (round < 2) {
            expect_no_look_at_the_corner(&subject, 1e12, (float)round);
            subject = sparse_world(WITH_ROUND_WALLS);
        }
        /* The smaller the cells, the more of them the round formula may be off by. */
        const double scale = ldexp(1, -4 * round);
        while (subject.ray_count < 16 + scaled(8)) {
            const wall *target = &subject.walls[random_below(WALLS)];
            const double angle = random_real(0, TURN), radius = round % 2,
                         back = random_real(0, 20), aside = radius + target->radius;
            add_ray(&subject, target->ax - back * cos(angle) - aside * sin(angle),
                    target->ay - back * sin(angle) + aside * cos(angle), 1e10 * cos(angle),
                    1e10 * sin(angle))
                ->radius = (float)radius;
        }
        transform_world(&subject, scale, 0, 0);
        for (ray *each = subject.rays; each < subject.rays + subject.ray_count; each++) {
            each->end_x *= (float)(64 / scale);
            each->end_y *= (float)(64 / scale);
        }
        assert_true(expect_agreement(&subject, NULL) > subject.ray_count / 2);
        release_to(0);
    }
}

static void wide_rays(void **state) {
    (void)state;
    static const float radii[] = {20, 30, 60, 1000, 1e6F};
    world subject = sparse_world(0);
    expect_no_look_at_the_corner(&subject, 300, 60);
    for (size_t i = 0; i < 2 * COUNT_OF(radii); i++) {
        subject = sparse_world(i % 2 ? WITH_EVERYTHING : 0);
        add_rays(&subject, 300, radii[i / 2]);
        subject.ray_count = 6;
        for (size_t outside = 0; outside < 3; outside++) {
            subject.rays[outside].x = HALF + 10 + radii[i / 2];
        }
        segcast_query_options options = {
            .skip_start = i % 3 == 2, .skip_leaving = i % 4 == 1, .max_per_ray = i % 2 ? 0 : 200};
        assert_true(expect_agreement(&subject, &options) > 1);
        release_to(0);
    }
}

static void a_pile_of_bodies(void **state) {
    (void)state;
    world subject = world_with_room(600, 12);
    while (subject.wall_count < 600) {
        const float x = one_in(20) ? jittered(5, 1) : 5;
        add_wall(&subject, x, 3, x, 3)->radius = one_in(20) ? jittered(0.35F, 1) : 0.35F;
    }
    while (subject.ray_count < 12) {
        const double x = one_in(4) ? 5.1 : random_real(-20, 20);
        add_ray(&subject, x, 3.1, 5, 3)->ignore = (uint32_t)random_below(3);
    }
    assert_int_equal(expect_agreement(&subject, NULL), 12);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(short_rays_that_just_reach),
        TEST(short_rays_heed_the_clearance),
        TEST(rays_and_probes_heed_the_clearance_of_what_moves),
        TEST(a_sure_crossing_needs_no_narrow_phase),
        TEST(any_contact_names_a_segment_that_the_ray_meets),
        TEST(a_mask_skips_an_index),
        TEST(endless_rays),
        TEST(wide_rays),
        TEST(a_pile_of_bodies),
    };
    return RUN_TESTS(tests);
}
