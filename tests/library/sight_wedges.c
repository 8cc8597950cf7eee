/* Sight by wedges and by shadows: that they are used, and the places where they are closest to
 * being wrong. */
#include "query/sight/tall.h" /* first, because its parameters shadow the tests' types */

#include "support/crowd.h"
#include "support/generate.h"

static size_t count_differences(const sightings *wanted, const uint64_t *bits) {
    size_t differences = 0;
    for (size_t i = 0; i < wanted->observers->count * wanted->words * 64; i++) {
        differences += (bits[i / 64] ^ wanted->bits[i / 64]) >> i % 64 & 1;
    }
    return differences;
}

static void miss_everything(const sc_world *scene, sc_wave *wave) {
    (void)scene, (void)wave;
}

static const sc_kernels blind_casts = {.cast = miss_everything};

/* No cast meets a wall, so only wedges, or with no mesh only shadows, can hide a pair. */
static void expect_hidden(const world *subject, const crowd *agents, bool has_mesh,
                          size_t most_cast) {
    const caster judge = make_caster(subject, HELD_FLAT, LAYOUT_PACKED, NULL);
    const sightings wanted = sight_by_pairs(&judge, agents, agents);
    const segcast_agents laid = lay_agents(agents, LAYOUT_PACKED);
    segcast_scene scene = *make_caster(subject, HELD_STATIC, LAYOUT_PACKED, NULL).scene;
    scene.mesh = has_mesh ? scene.mesh : NULL;
    uint64_t *bits = temporary(agents->count * wanted.words, sizeof *bits);
    for (size_t i = 0; i < backend_count(); i++) {
        const segcast_query_options options = {.backend = backend_at(i)};
        if (options.backend != SEGCAST_BACKEND_SCALAR) {
            sc_sight sight;
            EXPECT_OK(sc_sight_open(&sight, &scene, &laid, NULL, &options));
            sight.world.kernels = &blind_casts;
            EXPECT_OK(sc_sight_matrix(&sight, bits));
            assert_in_range(count_differences(&wanted, bits), 0, most_cast);
        }
    }
    assert_in_range(wanted.count, 1000, agents->count * agents->count / 5);
}

static void expect_wedges_to_hide(const world *subject, const crowd *agents, size_t most_cast) {
    expect_hidden(subject, agents, true, most_cast);
}

static void short_ranges_are_decided_by_shadows(void **state) {
    (void)state;
    world subject = world_with_room(60, 0);
    while (subject.wall_count < 60) {
        add_wall_from(&subject, random_real(-12, 12), random_real(-12, 12), 3);
    }
    crowd agents = scatter(1024, 12, 1 << 16);
    for (size_t i = 0; i < agents.count; i++) {
        agents.agents[i].range = 3;
    }
    expect_hidden(&subject, &agents, false, 30);
}

static void large_crowds_are_decided_by_wedges(void **state) {
    (void)state;
    world subject = world_with_room((size_t)4 * 36, 0);
    for (int i = 0; i < 36; i++) {
        const int x = i % 6 * 4 - 12, y = i / 6 * 4 - 12;
        add_box(&subject, x + random_real(0, 1), y + random_real(0, 1), x + 3.6, y + 3.7);
    }
    crowd agents = scatter(512, 12, 1 << 16);
    expect_wedges_to_hide(&subject, &agents, 10);
    for (size_t i = 0; i < agents.count; i++) { /* Masks, cones, and ids that walls have too. */
        agent *each = &agents.agents[i];
        each->mask = 1U << i % 2;
        each->facing_x = (float)random_real(-1, 1), each->facing_y = 1, each->fov = 300;
        each->id = i % 64 == 0 ? (uint32_t)i / 4 : SEGCAST_NONE;
    }
    expect_wedges_to_hide(&subject, &agents, 2000);
    for (size_t i = 0; i < agents.count; i++) {
        agents.agents[i].radius = 0.01F;
    }
    expect_wedges_to_hide(&subject, &agents, 4000);
}

/* Only the pairs that wedges reach are cast, and those that a box hides are wrong. */
static void agents_on_corners_are_decided_by_wedges(void **state) {
    (void)state;
    world subject = world_with_room((size_t)4 * 100, 0);
    crowd agents = crowd_with_room(800);
    for (int i = 0; i < 100; i++) {
        const int x = i % 10 * 4 - 20, y = i / 10 * 4 - 20;
        const double low_x = x + random_real(0, 1), low_y = y + random_real(0, 1);
        const wall *faces = add_solid_box(&subject, low_x, low_y, x + 3.6 + random_real(0, 0.3),
                                          y + 3.7 + random_real(0, 0.2), -INFINITY, INFINITY);
        for (const wall *face = faces; face < faces + 4; face++) {
            add_agent(&agents, face->ax, face->ay);
            add_agent(&agents, (face->ax + face->bx) / 2, (face->ay + face->by) / 2);
        }
    }
    expect_wedges_to_hide(&subject, &agents, agents.count * 10);
}

/* Walls that span all the agents' heights stop wedges, whatever lower walls there are. */
static void tall_walls_stop_wedges(void **state) {
    (void)state;
    world subject = world_with_room((size_t)4 * 36, 0);
    for (int i = 0; i < 36; i++) {
        const int x = i % 6 * 4 - 12, y = i / 6 * 4 - 12;
        add_box(&subject, x + random_real(0, 1), y + random_real(0, 1), x + 3.6, y + 3.7);
    }
    for (size_t i = 0; i < subject.wall_count; i++) {
        subject.walls[i].bottom = 0;
        subject.walls[i].top = i % 29 == 0 ? 0.5F : 3;
    }
    crowd agents = scatter(512, 12, 1 << 16);
    for (size_t i = 0; i < agents.count; i++) {
        agents.agents[i].has_z = true;
        agents.agents[i].z = (float)random_int(1, 3);
    }
    expect_wedges_to_hide(&subject, &agents, 10);
}

/* A first walk finds the targets in reach: part of a block among large crates, and several blocks
 * among small ones. */
static void a_first_walk_loses_no_target(void **state) {
    (void)state;
    for (int round = 0; round < 2; round++) {
        world subject = world_with_room((size_t)4 * 144, 0);
        for (int i = 0; i < 144; i++) {
            const int column = i % 12, row = i / 12;
            const double side = round == 0 ? 2.5 : 0.5, x = column * 4 - 24 + random_real(0, 1.5),
                         y = row * 4 - 24 + random_real(0, 1.5);
            add_box(&subject, x, y, x + side, y + side);
        }
        const crowd observers = scatter(260, 5, 16), targets = scatter(8400, 25, 16);
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        const sightings wanted = sight_by_pairs(&asker, &observers, &targets);
        expect_matrix(&asker, true, &wanted);
        release_to(0);
    }
}

/* Ends of low walls all over, and a few walls that span every agent. */
static void low_walls_are_left_out_of_the_mesh(void **state) {
    (void)state;
    enum { WALLS = 1200, TALL = 12 };
    world subject = world_with_room(WALLS, 0);
    for (int i = 0; i < WALLS; i++) {
        wall *made =
            add_wall_from(&subject, random_real(-12, 12), random_real(-12, 12), i < TALL ? 2 : 0.1);
        made->bottom = i < TALL || i % 2 == 0 ? 1 : 1.5F;
        made->top = i < TALL || i % 2 == 1 ? 3 : 2.5F;
    }
    crowd agents = scatter(256, 12, 1 << 16);
    for (size_t i = 0; i < agents.count; i++) {
        agents.agents[i].has_z = true;
        agents.agents[i].z = (float)(1 + i % 3);
    }
    const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
    const segcast_agents laid = lay_agents(&agents, LAYOUT_PACKED);
    sc_sight sight;
    EXPECT_OK(sc_sight_open(&sight, asker.scene, &laid, NULL, NULL));
    const size_t bytes = (size_t)sc_tall_bytes(&sight);
    unsigned char *memory = sc_align_to_line(temporary(bytes + SC_CACHE_LINE, 1));
    assert_true(bytes > 0);
    assert_int_equal(sc_tall_world(&sight, (sc_arena){memory, memory + bytes})->scene->still.count,
                     TALL);
    const sightings wanted = sight_by_pairs(&asker, &agents, &agents);
    expect_matrix(&asker, false, &wanted);
}

/* Bodies that overlap, touch and shade each other, some with no id. Blind casts miss them all. */
static void neighbors_hide_targets_without_casts(void **state) {
    (void)state;
    enum { AGENTS = 300 };
    world subject = world_with_room(AGENTS, 0);
    crowd agents = scatter(AGENTS, 6, 16);
    for (uint32_t i = 0; i < AGENTS; i++) {
        agent *each = &agents.agents[i];
        wall *body = add_wall(&subject, each->x, each->y, each->x, each->y);
        body->radius = 0.25F;
        body->id = each->id = i % 16 == 0 ? SEGCAST_NONE : i;
        body->layers = i % 7 == 0 ? 2 : 1;
        each->mask = i % 5 == 0 ? 1 : 3;
    }
    const caster asker = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, NULL);
    const segcast_agents laid = lay_agents(&agents, LAYOUT_PACKED);
    sightings wanted = sight_by_pairs(&asker, &agents, &agents);
    expect_sight(&asker, MEMORY_FULL, &wanted);
    uint64_t *bits = temporary(AGENTS * wanted.words, sizeof *bits);
    sc_sight sight;
    EXPECT_OK(sc_sight_open(&sight, asker.scene, &laid, NULL, NULL));
    sight.world.kernels = &blind_casts;
    EXPECT_OK(sc_sight_matrix(&sight, bits));
    assert_in_range(count_differences(&wanted, bits), 1, AGENTS * AGENTS / 2);
    assert_in_range(wanted.count, 1, AGENTS * AGENTS / 8);
    for (size_t i = 0; i < AGENTS; i++) {
        agents.agents[i].radius = 0.125F * (float)(i % 4);
    }
    wanted = sight_by_pairs(&asker, &agents, &agents);
    expect_sight(&asker, MEMORY_FULL, &wanted);
}

/* Each post splits every wedge that passes it, so the walk gives up. Blind casts then miss the
 * wall. */
static void observers_with_too_many_wedges_are_cast(void **state) {
    (void)state;
    enum { POSTS = 4000 };
    world subject = world_with_room(POSTS + 1, 0);
    add_wall(&subject, 0.5, -9, 0.5, -0.5);
    for (int i = 0; i < POSTS; i++) {
        const double x = random_real(1, 9), y = random_real(-4, 4);
        add_wall(&subject, x, y, x, y);
    }
    crowd observer = crowd_with_room(1), targets = crowd_with_room(2);
    add_agent(&observer, 0, 0);
    add_agent(&targets, 10, 0.1);
    add_agent(&targets, 1, -5);
    const segcast_agents from = lay_agents(&observer, LAYOUT_PACKED),
                         to = lay_agents(&targets, LAYOUT_PACKED);
    segcast_scene *scene = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL).scene;
    sc_sight sight;
    uint64_t bits = 0, blind = 0;
    EXPECT_OK(sc_sight_open(&sight, scene, &from, &to, NULL));
    sight.method = SC_BY_WEDGES;
    EXPECT_OK(sc_sight_matrix(&sight, &bits));
    sight.world.kernels = &blind_casts;
    EXPECT_OK(sc_sight_matrix(&sight, &blind));
    assert_true(bits == 1 && blind == 3);
}

/* Observers within rounding of the edge of a shadow, beside others whom the wall surely hides. */
static void observers_in_line_with_ends_and_targets(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(2); round++) {
        world subject = world_with_room(1, 0);
        const wall *screen = add_wall_from(&subject, random_real(-1, 1), random_real(-1, 1), 3);
        crowd targets = scatter(4, 6, 1 << 20), observers = crowd_with_room(1500);
        while (observers.count < 1500) {
            const agent *target = &targets.agents[random_below(targets.count)];
            double along = one_in(4) ? random_real(0, 1) : random_int(0, 1);
            double x = screen->ax + along * ((double)screen->bx - screen->ax);
            double y = screen->ay + along * ((double)screen->by - screen->ay);
            double beyond = one_in(8) ? 0 : random_real(0, 1);
            add_agent(&observers, x + beyond * (x - target->x), y + beyond * (y - target->y));
        }
        assert_in_range(expect_sight_everywhere(&subject, &observers, &targets).count, 500, 5500);
    }
}

/* Makes a point that is within rounding of a wall's line, or of the edge of its shadow. */
static void add_target_at_edge(crowd *targets, const agent *observer, const wall *screen) {
    double along = one_in(4) ? random_real(0, 1) : random_int(0, 1);
    double x = screen->ax + along * ((double)screen->bx - screen->ax) - observer->x;
    double y = screen->ay + along * ((double)screen->by - screen->ay) - observer->y;
    double beyond = one_in(4) ? 1 : random_real(1, 4), length2 = x * x + y * y;
    double sine = (one_in(2) ? 1 : -1) * fmin(screen->radius / sqrt(length2 + 1e-300), 1);
    double cosine = sqrt(1 - sine * sine);
    add_agent(targets, observer->x + beyond * (x * cosine - y * sine),
              observer->y + beyond * (x * sine + y * cosine));
}

static world walls_and_bodies(double unit) {
    world subject = world_with_room(12, 0);
    for (int i = 0; i < 12; i++) {
        double x = random_real(-9, 9) * unit, y = random_real(-9, 9) * unit;
        double size = one_in(3) ? 0 : 3 * unit;
        wall *made =
            add_wall(&subject, x, y, x + random_real(-1, 1) * size, y + random_real(-1, 1) * size);
        made->radius = size == 0 || one_in(12) ? (float)(random_real(0, 1) * unit) : 0;
        made->one_sided = one_in(6);
        made->layers = one_in(6) ? 2 : 1;
    }
    return subject;
}

/* Targets that graze walls or bodies, at any scale. */
static void crowds_that_graze_walls_and_bodies(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(9); round++) {
        double unit = ldexp(1, round % 3 ? 0 : random_int(-50, 32));
        world subject = walls_and_bodies(unit);
        crowd observers = crowd_with_room(3), targets = crowd_with_room(2500);
        while (observers.count < 3) {
            agent *made =
                add_agent(&observers, random_real(-9, 9) * unit, random_real(-9, 9) * unit);
            made->mask = one_in(4) ? 1 : 3;
            made->id = one_in(4) ? subject.walls[random_below(12)].id : SEGCAST_NONE;
            made->facing_x = (float)random_real(-1, 1);
            made->facing_y = (float)random_real(-1, 1);
            made->fov = one_in(2) ? 360 : (float)random_real(100, 300);
        }
        while (targets.count < 2500) {
            add_target_at_edge(&targets, &observers.agents[random_below(3)],
                               &subject.walls[random_below(12)]);
        }
        expect_sight_everywhere(&subject, &observers, &targets);
        release_to(0);
    }
}

/* Around 2^-40 the view cull stops trusting floats. */
static void targets_too_close_for_floats(void **state) {
    (void)state;
    for (int exponent = -43; exponent <= -39; exponent++) {
        double unit = ldexp(1, exponent);
        world subject = world_with_room(40, 0);
        while (subject.wall_count < 40) {
            double angle = random_real(0, TURN), aside = random_real(-1, 1) * unit;
            double x = cos(angle), y = sin(angle);
            add_wall(&subject, 3 * unit * x - aside * y, 3 * unit * y + aside * x,
                     9 * unit * x - aside * y, 9 * unit * y + aside * x);
        }
        crowd agents = crowd_with_room(80);
        while (agents.count < 80) {
            double x = random_real(-2, 2) * unit;
            add_agent(&agents, x, random_real(-2, 2) * unit);
        }
        assert_int_equal(expect_sight_everywhere(&subject, &agents, &agents).count, 80 * 79);
        release_to(0);
    }
}

/* One job takes some batches by shadows, in the open, and others by wedges, among the crates. The
 * two share their memory, of which there is least with teams. The workspace has no room for a
 * matrix, so lists are made of runs. */
static void methods_take_turns_in_one_job(void **state) {
    (void)state;
    for (int side = -1; side <= 1; side += 2) {
        world subject = world_with_room((size_t)4 * 64, 0);
        for (int i = 0; i < 64; i++) {
            const int x = side * 100 + i % 8 * 3 - 12, y = i / 8 * 3 - 12;
            add_box(&subject, x + random_real(0, 1), y + random_real(0, 1), x + 2.6, y + 2.7);
        }
        crowd agents = scatter(1024, 12, 1 << 10);
        for (size_t i = 0; i < agents.count; i++) {
            agent *each = &agents.agents[i];
            each->x += (float)(i % 2 ? side : -side) * 100;
            each->range = i % 2 ? 40 : 3;
            each->layers = 1;
        }
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, NULL);
        const sightings wanted = sight_by_pairs(&asker, &agents, &agents);
        expect_sight(&asker, MEMORY_LITTLE, &wanted);
        release_to(0);
    }
}

/* A wall passes just below the eye. Beside its far end, its near one underflows. */
static void walls_with_ends_of_very_different_sizes(void **state) {
    (void)state;
    for (int exponent = -112; exponent <= -100; exponent++) {
        const double tiny = ldexp(1, exponent), huge = 0x1p40;
        world subject = world_with_room(1, 0);
        add_wall(&subject, -tiny, -0.28 * tiny, huge, 0.25 * huge);
        crowd observer = crowd_with_room(1), targets = crowd_with_room(2);
        add_agent(&observer, 0, 0);
        add_agent(&targets, 0, 1);
        add_agent(&targets, 0, -1);
        assert_int_equal(expect_sight_everywhere(&subject, &observer, &targets).count, 1);
        release_to(0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(short_ranges_are_decided_by_shadows),
        TEST(large_crowds_are_decided_by_wedges),
        TEST(agents_on_corners_are_decided_by_wedges),
        TEST(tall_walls_stop_wedges),
        TEST(a_first_walk_loses_no_target),
        TEST(low_walls_are_left_out_of_the_mesh),
        TEST(neighbors_hide_targets_without_casts),
        TEST(observers_with_too_many_wedges_are_cast),
        TEST(observers_in_line_with_ends_and_targets),
        TEST(crowds_that_graze_walls_and_bodies),
        TEST(targets_too_close_for_floats),
        TEST(methods_take_turns_in_one_job),
        TEST(walls_with_ends_of_very_different_sizes),
    };
    return RUN_TESTS(tests);
}
