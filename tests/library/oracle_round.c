/* Round contacts, and contacts in time, against exact distances. They are not exact, so each must
 * be right for some radius within a slack of the true one: 2^-44 of the size of the figure that ray
 * and wall make. */
#include "support/agreement.h"
#include "support/flight.h"
#include "support/generate.h"
#include "support/oracle.h"

#include <float.h>

typedef struct trial {
    const ray *path;
    const wall *target;
    double radius, dx, dy, length, slack; /* the delta is relative to the wall */
    bool moves, leaving;
} trial;

static trial make_trial(const ray *path, const wall *target, bool leaving) {
    trial made = {path, target, .radius = (double)path->radius + target->radius};
    made.dx = (double)path->end_x - path->x - target->move_x;
    made.dy = (double)path->end_y - path->y - target->move_y;
    made.length = hypot(made.dx, made.dy);
    made.moves = target->move_x != 0 || target->move_y != 0;
    double to_a = hypot((double)target->ax - path->x, (double)target->ay - path->y);
    double to_b = hypot((double)target->bx - path->x, (double)target->by - path->y);
    made.slack = ldexp(made.length + to_a + to_b + made.radius, -44);
    made.slack += made.moves ? ldexp(hypotf(path->end_x, path->end_y), -51) : 0;
    made.leaving = leaving && made.radius > 0;
    return made;
}

/* Whether the ray is surely touching by t, even for the smaller radius. */
static bool touches_by(const trial *pair, double t) {
    const double least = pair->moves ? -1 : 0; /* Only a still wall's core is exact. */
    return oracle_clearance(pair->path, t, pair->target) <= fmax(least, pair->radius - pair->slack);
}

static bool has_right_normal(const trial *pair, const contact *got, double t_error) {
    double x, y;
    oracle_offset(pair->path, got->t, pair->target, &x, &y);
    double distance = hypot(x, y), doubt = 4 * (t_error * pair->length + pair->slack);
    bool unit = fabsf(hypotf(got->nx, got->ny) - 1) <= 2 * FLT_EPSILON;
    if (distance <= doubt) {
        return unit || pair->length == 0;
    }
    return unit && hypot(got->nx - x / distance, got->ny - y / distance) <=
                       2 * FLT_EPSILON + doubt / distance;
}

/* Whether the ray goes clean through the middle of the wall's axis. */
static bool crosses(const trial *pair) {
    const wall *target = pair->target;
    double x, y;
    if (oracle_clearance(pair->path, 1, target) > 0 ||
        (target->ax == target->bx && target->ay == target->by)) {
        return false;
    }
    oracle_offset(pair->path, 0, target, &x, &y);
    return fabs(oracle_height(pair->path, 1, target)) > pair->slack && hypot(x, y) > pair->slack &&
           fabs(oracle_height(pair->path, 0, target)) > pair->slack;
}

static const char *fault_of_miss(const trial *pair) {
    double until = 1; /* after which it may be behind a one-sided wall */
    if (pair->target->one_sided) {
        double first = oracle_height(pair->path, 0, pair->target);
        double fall = first - oracle_height(pair->path, 1, pair->target);
        if (first < pair->slack || fall < pair->slack) {
            return NULL;
        }
        until = fmin(1, (first - pair->slack) / fall);
    }
    bool deeper = oracle_clearance(pair->path, until, pair->target) <
                  oracle_clearance(pair->path, 0, pair->target) - pair->slack;
    bool missed = crosses(pair) || (touches_by(pair, until) && (deeper || !pair->leaving));
    return missed ? "a contact was missed" : NULL;
}

/* The rules that depend on where the ray is at the contact. */
static const char *fault_of_place(const trial *pair, const contact *got, double t_error) {
    double doubt = 4 * (t_error * pair->length + pair->slack), x, y;
    if (pair->target->one_sided && oracle_height(pair->path, got->t, pair->target) < -doubt) {
        return "a one-sided wall was hit from behind";
    }
    oracle_offset(pair->path, got->t, pair->target, &x, &y);
    if (pair->leaving && pair->radius > pair->slack &&
        x * pair->dx + y * pair->dy > doubt * pair->length) {
        return "a ray that is leaving was stopped";
    }
    return has_right_normal(pair, got, t_error) ? NULL : "a round contact's normal is wrong";
}

/* Returns what is wrong, or NULL. `got` is NULL for a miss. */
static const char *fault_of(const trial *pair, const contact *got) {
    if (!oracle_counts(pair->path, pair->target)) {
        return got ? "a wall that does not count was hit" : NULL;
    }
    if (!got) {
        return fault_of_miss(pair);
    }
    double t_error = got->t * (FLT_EPSILON / 2) + FLT_MIN;
    if (oracle_clearance(pair->path, fmin(1, got->t + t_error), pair->target) >
        pair->radius + pair->slack) {
        return "a round contact is early";
    }
    if (got->t > t_error && pair->radius > pair->slack && touches_by(pair, got->t - t_error)) {
        return "a round contact is late";
    }
    return fault_of_place(pair, got, t_error);
}

static const contact *contact_with(const contact_list *list, size_t index, size_t segment) {
    for (size_t at = list->offsets[index]; at < list->offsets[index + 1]; at++) {
        if (list->contacts[at].segment == segment) {
            return &list->contacts[at];
        }
    }
    return NULL;
}

/* Returns the number of contacts. */
static size_t check_reference(const world *subject, bool leaving) {
    const segcast_query_options options = {.skip_leaving = leaving, .with_motion = 1};
    caster reference = make_reference(subject, &options);
    contact_list list = ask_everything(&reference, subject).all;
    for (size_t i = 0; i < subject->ray_count; i++) {
        for (uint32_t number = 0; number < subject->wall_count; number++) {
            trial pair = make_trial(&subject->rays[i], &subject->walls[number], leaving);
            const contact *got = contact_with(&list, i, number);
            const char *fault = pair.radius > 0 || pair.moves ? fault_of(&pair, got) : NULL;
            if (fault) {
                print_wall(subject, number);
                fail_on_ray(&reference, subject, i, got, NULL, fault);
            }
        }
    }
    return list.count;
}

static void contacts_in_every_kind_of_world(void **state) {
    (void)state;
    size_t rounds = WORLD_KIND_COUNT * scaled(16), contacts = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        world subject =
            generate_world((world_kind)(round % WORLD_KIND_COUNT), 8, 40,
                           random_features() | (round % 2 ? WITH_ROUND_WALLS : WITH_ROUND_RAYS));
        contacts += check_reference(&subject, one_in(3));
        release_to(mark);
    }
    assert_true(contacts > rounds * 10);
}

static void contacts_in_time(void **state) {
    (void)state;
    size_t rounds = WORLD_KIND_COUNT * scaled(16), contacts = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        world subject =
            generate_world((world_kind)(round % WORLD_KIND_COUNT), 8, 40, random_features());
        add_motion(&subject);
        contacts += check_reference(&subject, one_in(3));
        release_to(mark);
    }
    assert_true(contacts > rounds * 10);
}

/* Each ray is aimed at where a corner of a thin room will be. */
static void no_ray_slips_through_a_moving_corner(void **state) {
    (void)state;
    const segcast_query_options options = {.with_motion = 1};
    for (size_t round = 0; round < scaled(40); round++) {
        world subject = world_with_room(7, 70);
        add_star_room(&subject, 0, 0, 100, 7);
        const int move_x = random_int(-9, 9), move_y = random_int(1, 9);
        for (wall *each = subject.walls; each < subject.walls + 7; each++) {
            each->ax = roundf(each->ax), each->ay = roundf(each->ay);
            each->bx = roundf(each->bx), each->by = roundf(each->by);
            each->move_x = (float)move_x, each->move_y = (float)move_y;
        }
        for (int i = 0; i < 70; i++) {
            const wall *corner = &subject.walls[i % 7];
            const int times = 7 + i / 7;
            add_ray(&subject, 0, 0, (double)times * corner->ax + move_x,
                    (double)times * corner->ay + move_y);
        }
        caster asker = make_caster(&subject, HELD_MOVING, LAYOUT_PACKED, &options);
        const contact *got = cast_closest(&asker, &subject);
        for (int i = 0; i < 70; i++) {
            const int times = 7 + i / 7;
            EXPECT_NEAR(got[i].t, 1.0 / times, 1e-7);
        }
    }
}

/* The radius is the ray's true clearance, give or take a float step. */
static void grazing_contacts(void **state) {
    (void)state;
    size_t rounds = scaled(60), contacts = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        world subject = generate_world(random_kind(), 1, 60, 0);
        for (ray *each = subject.rays; each < subject.rays + subject.ray_count; each++) {
            double clearance = oracle_clearance(each, one_in(4) ? 0 : 1, subject.walls);
            each->radius = fminf(fabsf(jittered((float)clearance, 1)), SEGCAST_MAX_COORDINATE);
        }
        contacts += check_reference(&subject, false);
        expect_agreement(&subject, NULL);
        release_to(mark);
    }
    assert_in_range(contacts, rounds * 10, rounds * 59);
}

/* The textbook quadratic loses the radius in the square of the distance. */
static void small_circles_from_far_away(void **state) {
    (void)state;
    world subject = world_with_room(2, 400);
    add_wall(&subject, 0, 0, 0, 0)->radius = 1;
    add_wall(&subject, -0.5, 0, 0.5, 0.25)->radius = 0.5F;
    while (subject.ray_count < 400) {
        double far = ldexp(random_real(1, 2), random_int(4, 34));
        double x = far * random_real(-1, 1), near_x = random_real(-2, 2);
        add_ray(&subject, x, far, near_x, random_real(-3, -1));
    }
    assert_in_range(check_reference(&subject, false), 100, 700);
    expect_agreement(&subject, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(contacts_in_every_kind_of_world),      TEST(contacts_in_time),
        TEST(no_ray_slips_through_a_moving_corner), TEST(grazing_contacts),
        TEST(small_circles_from_far_away),
    };
    return RUN_TESTS(tests);
}
