/* Round contacts against exact distances. They are not exact, so each must be right for some radius
 * within a slack of the true one: 2^-44 of the size of the figure that ray and wall make. */
#include "support/agreement.h"
#include "support/generate.h"
#include "support/oracle.h"

#include <float.h>

typedef struct trial {
    const ray *path;
    const wall *target;
    double radius, length, slack;
} trial;

static trial make_trial(const ray *path, const wall *target) {
    trial made = {path, target, .radius = (double)path->radius + target->radius};
    made.length = hypot((double)path->end_x - path->x, (double)path->end_y - path->y);
    double to_a = hypot((double)target->ax - path->x, (double)target->ay - path->y);
    double to_b = hypot((double)target->bx - path->x, (double)target->by - path->y);
    made.slack = ldexp(made.length + to_a + to_b + made.radius, -44);
    return made;
}

/* Whether the ray is surely touching by t, even for the smaller radius. */
static bool touches_by(const trial *pair, double t) {
    return oracle_clearance(pair->path, t, pair->target) <= fmax(0, pair->radius - pair->slack);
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

/* Returns what is wrong, or NULL. `got` is NULL for a miss. */
static const char *judge(const trial *pair, const contact *got) {
    if (!oracle_counts(pair->path, pair->target)) {
        return got ? "a wall that does not count was hit" : NULL;
    }
    if (!got) {
        return touches_by(pair, 1) ? "a round contact was missed" : NULL;
    }
    double t_error = got->t * (FLT_EPSILON / 2) + FLT_MIN;
    if (oracle_clearance(pair->path, fmin(1, got->t + t_error), pair->target) >
        pair->radius + pair->slack) {
        return "a round contact is early";
    }
    if (got->t > t_error && pair->radius > pair->slack && touches_by(pair, got->t - t_error)) {
        return "a round contact is late";
    }
    return has_right_normal(pair, got, t_error) ? NULL : "a round contact's normal is wrong";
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
static size_t check_reference(const world *subject) {
    caster reference = make_reference(subject, NULL);
    contact_list list = ask_everything(&reference, subject).all;
    for (size_t i = 0; i < subject->ray_count; i++) {
        for (uint32_t number = 0; number < subject->wall_count; number++) {
            trial pair = make_trial(&subject->rays[i], &subject->walls[number]);
            const contact *got = contact_with(&list, i, number);
            const char *fault = pair.radius > 0 ? judge(&pair, got) : NULL;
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
        contacts += check_reference(&subject);
        release_to(mark);
    }
    assert_true(contacts > rounds * 10);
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
        contacts += check_reference(&subject);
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
    assert_in_range(check_reference(&subject), 100, 700);
    expect_agreement(&subject, NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(contacts_in_every_kind_of_world),
        TEST(grazing_contacts),
        TEST(small_circles_from_far_away),
    };
    return RUN_TESTS(tests);
}
