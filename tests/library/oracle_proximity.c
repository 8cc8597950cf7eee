/* The proximity reference against exact distances. */
#include "support/generate.h"
#include "support/neighbors.h"
#include "support/oracle.h"

#include <float.h>

static void check_neighbor(const ray *probe, const wall *target, const neighbor *got) {
    double x, y;
    oracle_offset(probe, 0, target, &x, &y);
    const double core = hypot(x, y), radius = target->radius;
    EXPECT_NEAR(got->distance, core - radius, FLT_EPSILON * (core + radius) + 2 * FLT_MIN);
    EXPECT_NEAR(hypot((double)got->nx, (double)got->ny), 1, FLT_EPSILON);
    if (core > 0) {
        EXPECT_NEAR(hypot(got->nx - x / core, got->ny - y / core), 0, FLT_EPSILON);
        const double out = radius / core - 1, error = ldexp(core + radius, -26) + 2 * FLT_MIN;
        EXPECT_NEAR(got->x, probe->x + x * out, FLT_EPSILON * fabsf(got->x) + error);
        EXPECT_NEAR(got->y, probe->y + y * out, FLT_EPSILON * fabsf(got->y) + error);
    } else if (radius == 0) {
        assert_true(got->distance == 0);
    }
}

/* With no limit, every wall that counts is listed, and the nearest is the first of the least. */
static void check_probe(const world *subject, const ray *probe, const neighbor *listed,
                        const neighbor *end, const neighbor *nearest) {
    const neighbor *best = NULL;
    for (uint32_t number = 0; number < subject->wall_count; number++) {
        if (passes_filters(probe, &subject->walls[number])) {
            assert_true(listed < end);
            assert_int_equal(listed->segment, number);
            assert_int_equal(listed->id, subject->walls[number].id);
            check_neighbor(probe, &subject->walls[number], listed);
            best = !best || listed->distance < best->distance ? listed : best;
            listed++;
        }
    }
    assert_ptr_equal(listed, end);
    if (best) {
        assert_memory_equal(nearest, best, sizeof *best);
    } else {
        assert_int_equal(nearest->segment, SEGCAST_NONE);
    }
}

static void distances_in_every_kind_of_world(void **state) {
    (void)state;
    const segcast_query_options plain = {.backend = SEGCAST_BACKEND_SCALAR};
    size_t rounds = WORLD_KIND_COUNT * scaled(12), checked = 0, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        world subject =
            generate_world((world_kind)(round % WORLD_KIND_COUNT), 10, 30, random_features());
        for (ray *probe = subject.rays; probe < subject.rays + subject.ray_count; probe++) {
            const wall *some = &subject.walls[random_below(subject.wall_count)];
            if (one_in(3)) { /* On a wall, as nearly as floats can be. */
                double share = random_int(0, 8) / 8.0;
                probe->x = (float)(some->ax + share * ((double)some->bx - some->ax));
                probe->y = (float)(some->ay + share * ((double)some->by - some->ay));
            }
            probe->end_x = probe->x, probe->end_y = probe->y, probe->radius = INFINITY;
        }
        const caster asker = make_caster(&subject, HELD_STATIC, LAYOUT_PACKED, &plain);
        const neighbor_list list = find_overlaps(&asker, &subject);
        const neighbor *nearest = nearest_everywhere(&subject, NULL);
        for (size_t i = 0; i < subject.ray_count; i++) {
            check_probe(&subject, &subject.rays[i], list.neighbors + list.offsets[i],
                        list.neighbors + list.offsets[i + 1], &nearest[i]);
        }
        checked += list.count;
        release_to(mark);
    }
    assert_true(checked > rounds * 100);
}

/* The winding number round a point that is on no wall. */
static int winding_number(const world *subject, float x, float y) {
    int winding = 0;
    for (const wall *edge = subject->walls; edge < subject->walls + subject->wall_count; edge++) {
        if (edge->ay < y && edge->by >= y) {
            winding += oracle_side(edge, x, y) < 0;
        } else if (edge->by < y && edge->ay >= y) {
            winding -= oracle_side(edge, x, y) > 0;
        }
    }
    return winding;
}

/* Counter-clockwise triangles on the ends of a world's walls: they overlap, share edges and
 * corners, and have probes level with those. */
static void triangles_in_every_kind_of_world(void **state) {
    (void)state;
    /* Fewer rounds are too small a sample for the counts below. */
    const size_t rounds = WORLD_KIND_COUNT * (scaled(12) > 12 ? scaled(12) : 12);
    size_t answers[2] = {0, 0}, mark = memory_mark();
    for (size_t round = 0; round < rounds; round++) {
        const world source = generate_world((world_kind)(round % WORLD_KIND_COUNT), 6, 40, 0);
        world subject = world_with_room(18, 0);
        subject.rays = source.rays, subject.ray_count = source.ray_count;
        for (size_t i = 0; i < 1 + round % 6; i++) {
            wall base = source.walls[i];
            const wall *apex = &source.walls[random_below(6)];
            if (oracle_side(&base, apex->ax, apex->ay) > 0) {
                base = (wall){.ax = base.bx, .ay = base.by, .bx = base.ax, .by = base.ay};
            }
            if (oracle_side(&base, apex->ax, apex->ay) == 0) {
                continue;
            }
            wall *faces = add_wall(&subject, base.ax, base.ay, base.bx, base.by);
            add_wall(&subject, base.bx, base.by, apex->ax, apex->ay);
            add_wall(&subject, apex->ax, apex->ay, base.ax, base.ay);
            faces[0].solid = faces[1].solid = faces[2].solid = SEGCAST_SOLID_BEHIND;
        }
        for (size_t i = 0; i < subject.ray_count; i += 3) {
            subject.rays[i].y = source.walls[random_below(6)].ay;
        }
        const uint8_t *inside = inside_everywhere(&subject, NULL);
        for (size_t i = 0; i < subject.ray_count; i++) {
            const float x = subject.rays[i].x, y = subject.rays[i].y;
            bool wanted = winding_number(&subject, x, y) > 0;
            for (size_t k = 0; k < subject.wall_count; k++) {
                wanted |=
                    oracle_meet(&subject.walls[k], &(wall){.ax = x, .ay = y, .bx = x, .by = y});
            }
            assert_int_equal(inside[i], wanted);
            answers[wanted]++;
        }
        release_to(mark);
    }
    assert_true(answers[0] > rounds * 4 && answers[1] > rounds * 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(distances_in_every_kind_of_world),
        TEST(triangles_in_every_kind_of_world),
    };
    return RUN_TESTS(tests);
}
