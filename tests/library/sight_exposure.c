/* Bodies and exposure: the cases, and random worlds against sight lines to points of the diameter.
 */
#include "support/crowd.h"
#include "support/generate.h"

/* Observer i looks at target i. Every back end and holding must give the same bits. */
static const float *exposures(const world *subject, const crowd *observers, const crowd *targets,
                              const segcast_query_options *options) {
    const segcast_agents from = lay_agents(observers, LAYOUT_PACKED),
                         to = lay_agents(targets, LAYOUT_PACKED);
    uint32_t *index = temporary(to.count, sizeof *index);
    for (uint32_t i = 0; i < to.count; i++) {
        index[i] = i;
    }
    const segcast_pairs pairs = {to.count, index, .target = index};
    const caster_set set = every_caster(subject, options);
    float *first = NULL;
    for (const caster *asker = set.each; asker < set.each + set.count; asker++) {
        if (asker->scene) {
            float *found = temporary(to.count, sizeof *found);
            EXPECT_OK(segcast_exposure(asker->scene, &from, &to, &pairs, found, &asker->options));
            first = first ? first : found;
            assert_memory_equal(found, first, to.count * sizeof *found);
        }
    }
    return first;
}

typedef struct duel {
    crowd eye, body;
} duel;

/* From the origin to (10, 0). */
static duel duel_with(float radius) {
    duel made = {crowd_with_room(1), crowd_with_room(1)};
    add_agent(&made.eye, 0, 0);
    add_agent(&made.body, 10, 0)->radius = radius;
    return made;
}

static void expect_exposure(const world *subject, const duel *pair, double wanted, bool seen) {
    EXPECT_NEAR(*exposures(subject, &pair->eye, &pair->body, NULL), wanted,
                wanted == 0 || wanted == 1 ? 1e-9 : 1e-6);
    assert_int_equal(expect_sight_everywhere(subject, &pair->eye, &pair->body).count, seen);
}

static void a_door_ajar(void **state) {
    (void)state;
    world subject = world_with_room(2, 0);
    const duel pair = duel_with(0.5F);
    expect_exposure(&subject, &pair, 1, true);
    add_wall(&subject, 9, -5, 9, 0.05);
    add_wall(&subject, 9, 0.4, 9, 5);
    expect_exposure(&subject, &pair, 0.35 / 0.9, true);
    subject.walls[1].ay = 0.05F;
    expect_exposure(&subject, &pair, 0, false);
}

static void the_cone_clips_a_body_and_the_range_does_not(void **state) {
    (void)state;
    world empty = world_with_room(0, 0);
    const duel pair = duel_with(20);
    agent *eye = pair.eye.agents;
    eye->range = 1, eye->facing_x = 1, eye->fov = 90;
    expect_exposure(&empty, &pair, 0.5, true);
    eye->facing_x = -1, eye->fov = 270;
    expect_exposure(&empty, &pair, 0.5, true);
    eye->fov = 180;
    expect_exposure(&empty, &pair, 0, false);
    eye->facing_x = eye->facing_y = 1, eye->fov = 0; /* A single point shows. */
    expect_exposure(&empty, &pair, 0, true);
    eye->facing_x = eye->facing_y = -1;
    expect_exposure(&empty, &pair, 0, false);
}

static void points_and_bodies_on_the_eye_have_all_or_nothing(void **state) {
    (void)state;
    world subject = world_with_room(1, 0);
    add_wall(&subject, 5, 0, 5, 1);
    const duel pair = duel_with(0);
    expect_exposure(&subject, &pair, 1, true);
    pair.body.agents->y = 1;
    expect_exposure(&subject, &pair, 0, false);
    *pair.body.agents = *pair.eye.agents;
    pair.body.agents->radius = 9;
    expect_exposure(&subject, &pair, 1, true);
}

static void eyes_and_centres_on_walls(void **state) {
    (void)state;
    static const struct {
        double box[4], exposure;
    } cases[] = {{{10, -5, 12, 5}, 1}, {{8, -5, 10, 5}, 0},    {{-1, -1, 0, 1}, 1},
                 {{0, -9, 20, 9}, 0},  {{-5, -9, 20, 0}, 0.5}, {{10, 0, 12, 5}, 1},
                 {{0, 0, 1, 1}, 0.5},  {{9, 0.5, 11, 3}, 0.75}};
    const duel pair = duel_with(1);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        world subject = world_with_room(4, 0);
        const double *box = cases[i].box;
        add_solid_box(&subject, box[0], box[1], box[2], box[3], -INFINITY, INFINITY);
        expect_exposure(&subject, &pair, cases[i].exposure, cases[i].exposure > 0);
    }
    world subject = world_with_room(1, 0);
    add_wall(&subject, 9, -1, 11, 1);
    expect_exposure(&subject, &pair, 0, false);
    assert_true(
        *exposures(&subject, &pair.eye, &pair.body, &(segcast_query_options){.skip_end = 1}) == 1);
}

/* More gaps than one pass has room for, or two. */
static void a_picket_fence(void **state) {
    (void)state;
    enum { PICKETS = 1024 };
    world subject = world_with_room(PICKETS + 100, 0);
    for (int i = 0; i < PICKETS + 100; i++) {
        const double y = (i * 389 % (PICKETS + 100) - 562.0) / PICKETS;
        add_wall(&subject, 5, y, 5, y + 0.25 / PICKETS);
    }
    const duel pair = duel_with(1);
    expect_exposure(&subject, &pair, 0.75, true);
}

/* Corners, walls that end on walls, and spans that are stacked, at any angle and distance. */
static void no_body_shows_through_a_closed_room(void **state) {
    (void)state;
    for (size_t round = 0; round < 4 + scaled(8); round++) {
        enum { PAIRS = 400, CORNERS = 24 };
        world subject = world_with_room((size_t)2 * CORNERS, 0);
        add_star_room(&subject, 0, 0, 4, CORNERS);
        for (size_t i = 0; round % 2 && i < CORNERS; i++) {
            wall *lower = &subject.walls[i],
                 *upper = add_wall(&subject, lower->bx, lower->by, lower->ax, lower->ay);
            lower->top = upper->bottom = 1;
        }
        crowd outside = crowd_with_room(PAIRS), inside = crowd_with_room(PAIRS);
        while (outside.count < PAIRS) {
            const wall *corner = &subject.walls[random_below(CORNERS)];
            const double far = one_in(2) ? 4 : random_real(1.001, 50),
                         near = one_in(2) ? 0.5 : random_real(0, 0.999);
            add_agent_with_z(&outside, corner->ax * far, corner->ay * far, random_int(0, 2))
                ->radius = (float)random_real(0, 30);
            add_agent_with_z(&inside, corner->ax * near, corner->ay * near, random_int(0, 2))
                ->radius = (float)random_real(0, 9);
        }
        const float *inward = exposures(&subject, &outside, &inside, NULL),
                    *outward = exposures(&subject, &inside, &outside, NULL);
        for (size_t i = 0; i < PAIRS; i++) {
            assert_true(inward[i] == 0 && outward[i] == 0);
        }
        release_to(0);
    }
}

/* The lines pass over the front half, and come down to the roof's height at x = 5.56, or 6.67. */
static void a_one_sided_capsule_has_a_whole_roof(void **state) {
    (void)state;
    world subject = world_with_room(1, 0);
    wall *hedge = add_wall(&subject, 5, 5, 5, -5);
    hedge->radius = 1, hedge->top = 2, hedge->one_sided = true;
    crowd eyes = crowd_with_room(3), bodies = crowd_with_room(3);
    add_agent_with_z(&eyes, 0, 0, 4.5), add_agent_with_z(&bodies, 10, 0, 0)->radius = 0.5F;
    add_agent_with_z(&eyes, 0, 0, 6), add_agent_with_z(&bodies, 10, 0, 0)->radius = 0.5F;
    add_agent_with_z(&eyes, 10, 0, 4.5), add_agent_with_z(&bodies, 0, 0, 0)->radius = 0.5F;
    const float *found = exposures(&subject, &eyes, &bodies, NULL);
    assert_true(found[0] == 0 && found[1] == 1 && found[2] == 1);
}

enum { SAMPLES = 2000 };

typedef struct sampled {
    double exposure;
    size_t changes; /* between seen and hidden, along the diameter */
} sampled;

/* The definition, by casts from the eye and from the centre to evenly spaced points. */
static sampled sample_diameter(const caster *judge, const agent *eye, const agent *body) {
    world lines = world_with_room(0, (size_t)2 * SAMPLES);
    const double dx = (double)body->x - eye->x, dy = (double)body->y - eye->y;
    for (size_t i = 0; i < SAMPLES; i++) {
        const double aside = (((double)i + 0.5) * 2 / SAMPLES - 1) * body->radius / hypot(dx, dy);
        for (const agent *from = eye; from; from = from == eye ? body : NULL) {
            ray *line =
                add_ray(&lines, from->x, from->y, body->x - dy * aside, body->y + dx * aside);
            line->has_z = eye->has_z, line->z = from->z, line->end_z = body->z;
        }
    }
    const uint8_t *blocked = cast_blocked(judge, &lines);
    sampled found = {0, 0};
    bool last = false;
    for (size_t i = 0; i < SAMPLES; i++) {
        const double angle = atan2((double)lines.rays[2 * i].end_y - eye->y,
                                   (double)lines.rays[2 * i].end_x - eye->x) -
                             atan2((double)eye->facing_y, (double)eye->facing_x);
        const bool seen = !blocked[2 * i] && !blocked[2 * i + 1] &&
                          fabs(remainder(angle, TURN)) <= eye->fov * TURN / 720;
        found.exposure += (double)seen / SAMPLES;
        found.changes += i > 0 && seen != last;
        last = seen;
    }
    return found;
}

static world scattered_cover(size_t round) {
    world made = world_with_room(60, 0);
    for (int i = 0; i < 14; i++) {
        const double x = random_real(0, 20), y = random_real(0, 20);
        const double bottom = one_in(2) ? random_real(0, 2) : -1, top = bottom + random_real(1, 4);
        if (round % 4 == 3 && i < 5) {
            add_solid_box(&made, x, y, x + 2, y + 3, bottom, top);
            continue;
        }
        wall *added = add_wall_from(&made, x, y, one_in(4) ? 0 : random_real(0, 3));
        added->radius = one_in(2) ? (float)random_real(0, 1) : 0;
        added->one_sided = round % 3 == 2 && one_in(2);
        added->bottom = (float)bottom, added->top = (float)top;
    }
    return made;
}

/* Each change costs the samples half a step at most. One more step allows for a gap or a shadow
 * that falls between two of them. */
static void exposure_equals_the_share_of_points_that_show(void **state) {
    (void)state;
    size_t partial = 0, pairs = 0;
    for (size_t round = 0; round < 8 + scaled(16); round++) {
        enum { PAIRS = 40 };
        const segcast_query_options options = {.skip_leaving = round % 8 == 4};
        const world subject = scattered_cover(round);
        crowd eyes = crowd_with_room(PAIRS), bodies = crowd_with_room(PAIRS);
        while (bodies.count < PAIRS) {
            agent *made = add_agent(eyes.count == bodies.count ? &eyes : &bodies, 0, 0);
            made->x = (float)random_real(0, 20), made->y = (float)random_real(0, 20);
            made->has_z = round % 2, made->z = (float)random_real(0, 4);
            made->radius = (float)random_real(0.2, 4);
            made->facing_x = (float)random_real(-1, 1), made->facing_y = (float)random_real(-1, 1);
            made->fov = one_in(3) ? (float)random_real(60, 350) : 360;
        }
        const float *found = exposures(&subject, &eyes, &bodies, &options);
        const caster judge = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &options);
        const sightings answer = sight_by_pairs(&judge, &eyes, &bodies);
        expect_sight(&judge, MEMORY_POOLED, &answer);
        for (size_t i = 0; i < PAIRS; i++, pairs++) {
            const size_t mark = memory_mark();
            const sampled wanted = sample_diameter(&judge, &eyes.agents[i], &bodies.agents[i]);
            EXPECT_NEAR(found[i], wanted.exposure, ((double)wanted.changes / 2 + 1) / SAMPLES);
            assert_true(sees(&answer, i, i) == (found[i] > 0));
            partial += found[i] > 0 && found[i] < 1;
            release_to(mark);
        }
        release_to(0);
    }
    assert_true(partial > pairs / 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_door_ajar),
        TEST(the_cone_clips_a_body_and_the_range_does_not),
        TEST(points_and_bodies_on_the_eye_have_all_or_nothing),
        TEST(eyes_and_centres_on_walls),
        TEST(a_picket_fence),
        TEST(no_body_shows_through_a_closed_room),
        TEST(a_one_sided_capsule_has_a_whole_roof),
        TEST(exposure_equals_the_share_of_points_that_show),
    };
    return RUN_TESTS(tests);
}
