/* Inputs that trip other ray casters, with answers worked out in rationals. Each also runs turned
 * by right angles and scaled by powers of two, which changes no answer. */
#include "support/expected.h"
#include "support/generate.h"

typedef struct known_case {
    const char *name;
    size_t wall_count;
    double walls[4][4];
    double ray[4];
    size_t contact_count;
    expected contacts[4];
    uint8_t one_sided;
    float wall_radius, ray_radius;
} known_case;

/* clang-format off */
static const known_case cases[] = {
    {"through a joint", 2, {{0, 6, 1, 4}, {1, 4, 3, 3}}, {0, 0, 3, 12},
     2, .contacts = {{1, 0.333333, -0.447214, -0.894427}, {0, 0.333333, -0.894427, -0.447214}}},
    {"into a box by its corner", 4, {{1, 1, 3, 1}, {3, 1, 3, 3}, {3, 3, 1, 3}, {1, 3, 1, 1}},
     {0, 0, 4, 4},
     4, .contacts = {{0, 0.25, 0, -1}, {3, 0.25, -1, 0}, {1, 0.75, -1, 0}, {2, 0.75, 0, -1}}},
    {"seam of two tiles", 3, {{16, 0, 16, 16}, {32, 16, 16, 16}, {16, 16, 0, 16}}, {12, 20, 20, 12},
     3, .contacts = {{2, 0.5, 0, 1}, {0, 0.5, -1, 0}, {1, 0.5, 0, 1}}},
    {"grazing a wall's tip", 1, {{1, 0, 1, 1}}, {0, 0, 2, 0}, 1, .contacts = {{0, 0.5, -1, 0}}},
    {"grazing it backwards", 1, {{1, 0, 1, 1}}, {2, 0, 0, 0}, 1, .contacts = {{0, 0.5, 1, 0}}},
    {"along a wall, from on it", 1, {{0, 0, 0, 4}}, {0, 1, 0, 3}, 1, .contacts = {{0, 0, 0, -1}}},
    {"along a wall, from outside", 1, {{6, 0, 2, 0}}, {0, 0, 8, 0},
     1, .contacts = {{0, 0.25, -1, 0}}},
    {"in line with a wall, stopping short", 1, {{6, 0, 9, 0}}, {0, 0, 5, 0}, .contact_count = 0},
    {"parallel, beside a wall", 1, {{2, 3, 2, -3}}, {0, 0, 0, -5}, .contact_count = 0},
    {"passing a point", 1, {{7, 7, 7, 7}}, {0, 0, 20, 0}, .contact_count = 0},
    {"through a point", 1, {{5, 0, 5, 0}}, {0, 0, 20, 0}, 1, .contacts = {{0, 0.25, -1, 0}}},
    {"zero-length ray inside a box", 4, {{0, 0, 2, 0}, {2, 0, 2, 2}, {2, 2, 0, 2}, {0, 2, 0, 0}},
     {1, 1, 1, 1}, .contact_count = 0},
    {"zero-length ray on a wall", 1, {{0, 0, 2, 2}}, {1, 1, 1, 1}, 1, .contacts = {{0, 0, 0, 0}}},
    {"ending on a wall", 1, {{4, -1, 4, 1}}, {0, 0, 4, 0}, 1, .contacts = {{0, 1, -1, 0}}},
    {"piercing walls out of order", 3, {{6, -1, 6, 1}, {2, -1, 2, 1}, {4, -1, 4, 1}}, {0, 0, 8, 0},
     3, .contacts = {{1, 0.25, -1, 0}, {2, 0.5, -1, 0}, {0, 0.75, -1, 0}}},
    {"one-sided floor, from above", 1, {{4, 0, 0, 0}}, {2, 1, 2, -1},
     1, {{0, 0.5, 0, 1}}, .one_sided = 1},
    {"one-sided floor, from below", 1, {{4, 0, 0, 0}}, {2, -1, 2, 1}, .one_sided = 1},
    {"nearly parallel: doubles give t = 0.9999993", 1, {{0, 0, 1530, 2199}}, {1e-7, 0, 510, 733},
     1, .contacts = {{0, 1, 0.82086, -0.57113}}},
    {"nearly parallel: the double denominator is zero", 1, {{-1, -1, 2, 2}}, {0, 1e-20, 1, 1},
     1, .contacts = {{0, 1, -0.707107, 0.707107}}},
    {"tiny: the product of two side tests underflows", 1, {{1e-15, -1e-15, 1e-15, 1e-15}},
     {0, 0, 2e-15, 0}, 1, .contacts = {{0, 0.5, -1, 0}}},
    {"a thick ray meets a wall that its centre line misses", 1, {{5, 0.5, 5, 3}}, {0, 0, 10, 0},
     1, {{0, 0.413397, -0.866025, -0.5}}, .ray_radius = 1},
    {"starting inside a circle", 1, {{0, 0, 0, 0}}, {0.25, 0, 5, 5},
     1, {{0, 0, 1, 0}}, .wall_radius = 1},
};
/* clang-format on */

static void turn_left(double *x, double *y) {
    double old_x = *x;
    *x = -*y;
    *y = old_x;
}

static void turn_case(known_case *turned) {
    for (size_t i = 0; i < 4; i++) {
        turn_left(&turned->walls[i][0], &turned->walls[i][1]);
        turn_left(&turned->walls[i][2], &turned->walls[i][3]);
        turn_left(&turned->contacts[i].nx, &turned->contacts[i].ny);
    }
    turn_left(&turned->ray[0], &turned->ray[1]);
    turn_left(&turned->ray[2], &turned->ray[3]);
}

static void check_case(const known_case *known, double scale) {
    world subject = world_with_room(4, 1);
    for (size_t i = 0; i < known->wall_count; i++) {
        const double *ends = known->walls[i];
        wall *added = add_wall(&subject, ends[0], ends[1], ends[2], ends[3]);
        added->one_sided = known->one_sided;
        added->radius = known->wall_radius;
    }
    const double *ends = known->ray;
    add_ray(&subject, ends[0], ends[1], ends[2], ends[3])->radius = known->ray_radius;
    transform_world(&subject, scale, 0, 0);
    expect_contacts(&subject, NULL, known->contacts, known->contact_count);
}

static void turned_and_scaled(void **state) {
    known_case turned = *(const known_case *)*state;
    for (int turn = 0; turn < 4; turn++) {
        for (int exponent = -28; exponent <= 28; exponent += 28) {
            check_case(&turned, ldexp(1, exponent));
        }
        turn_case(&turned);
    }
}

int main(void) {
    struct CMUnitTest tests[COUNT_OF(cases)];
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        tests[i] = (struct CMUnitTest){cases[i].name, turned_and_scaled, begin_test, end_test,
                                       (void *)&cases[i]};
    }
    return RUN_TESTS(tests);
}
