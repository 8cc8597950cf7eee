/* Fog, polygons and sight against the oracle, and so against each other, from every kind of place
 * on a lattice to every other. The oracle knows no gaps, so there sight takes its place. An
 * argument gives the millions of pairs: test_oracle_views 100 */
#include "support/fogs.h"
#include "support/lattices.h"
#include "support/oracle_sight.h"
#include "support/views.h"

#include <stdlib.h>

/* The cells' centres are the lattice's points and those halfway between them. */
enum { CELLS = 2 * LATTICE_SIDE + 3, TARGETS = CELLS * CELLS, WORDS = (TARGETS + 63) / 64 };

static const segcast_tiles cells = {
    .width = CELLS, .height = CELLS, .origin_x = -0.75F, .origin_y = -0.75F, .tile_width = 0.5F};

static size_t millions;

typedef struct tally {
    size_t pairs, seen, from_walls, in_polygons, on_edges;
} tally;

static float centre(size_t cell) {
    return (float)cell / 2 - 0.5F;
}

static bool is_on_a_wall(const world *subject, float x, float y) {
    for (const wall *each = subject->walls; each < subject->walls + subject->wall_count; each++) {
        if (fminf(each->ax, each->bx) <= x && x <= fmaxf(each->ax, each->bx) &&
            fminf(each->ay, each->by) <= y && y <= fmaxf(each->ay, each->by) &&
            segcast_side(each->ax, each->ay, each->bx, each->by, x, y) == 0) {
            return true;
        }
    }
    return false;
}

/* 1 inside, 0 on the boundary and -1 outside. Vertices are rounded by far less than the distance of
 * any point of the lattice from an edge that it is not on. */
static int place_in(polygon shape, double x, double y) {
    bool inside = false;
    for (size_t i = 0, last = shape.count - 1; i < shape.count; last = i++) {
        const double ax = shape.x[last] - x, ay = shape.y[last] - y;
        const double bx = shape.x[i] - x, by = shape.y[i] - y;
        const double area = ax * by - ay * bx, length = fabs(bx - ax) + fabs(by - ay);
        if (fabs(area) <= length * 1e-4 && ax * bx + ay * by <= length * 1e-4) {
            return 0;
        }
        inside ^= (ay > 0) != (by > 0) && (area > 0) == (by > ay);
    }
    return inside ? 1 : -1;
}

/* A wall that a sight line runs along counts on its back or its solid's side. That closes no side
 * which the polygon leaves open, if the eye is free and all walls are two-sided. */
static bool sees_its_closed_polygon(const stage *where, const world *subject, const agent *eye) {
    const ray filters = {.mask = eye->mask, .ignore = eye->id, .ignore2 = SEGCAST_NONE};
    bool on_face = false;
    for (wall *each = subject->walls; each < subject->walls + subject->wall_count; each++) {
        if (each->one_sided) {
            return false;
        }
        on_face |= abs(each->solid) == 1 && passes_filters(&filters, each) &&
                   (!eye->has_z || eye->z <= each->top) &&
                   is_on_a_wall(&(world){each, NULL, 1, 0}, eye->x, eye->y);
    }
    uint8_t inside = 0;
    const segcast_probes probe = {
        .count = 1, .x = &eye->x, .y = &eye->y, .mask = &eye->mask, .ignore = &eye->id};
    const segcast_status status = segcast_inside(where->scene, &probe, &inside, &where->options);
    assert_true(status == SEGCAST_OK || status == SEGCAST_NO_FACES);
    return !inside || on_face;
}

/* Such an eye may see along that wall's line, with no area on either side of it. */
static bool is_on_a_plain_one_sided_wall(const world *subject, const agent *eye) {
    bool on = false;
    for (wall *each = subject->walls; each < subject->walls + subject->wall_count; each++) {
        on |= each->one_sided && each->solid == SEGCAST_PLAIN_WALL &&
              is_on_a_wall(&(world){each, NULL, 1, 0}, eye->x, eye->y);
    }
    return on;
}

/* Through a gap, the open side of such a line may be the face's solid one, which does not count. */
static bool runs_along_a_face(const world *subject, const ray *line) {
    wall path = {line->x, line->y, line->end_x, .by = line->end_y};
    bool along = false;
    for (const wall *each = subject->walls; each < subject->walls + subject->wall_count; each++) {
        const bool has_a = is_on_a_wall(&(world){&path, NULL, 1, 0}, each->ax, each->ay),
                   has_b = is_on_a_wall(&(world){&path, NULL, 1, 0}, each->bx, each->by);
        along |= each->solid != SEGCAST_PLAIN_WALL && (has_a || has_b) &&
                 segcast_side(path.ax, path.ay, path.bx, path.by, each->ax, each->ay) == 0 &&
                 segcast_side(path.ax, path.ay, path.bx, path.by, each->bx, each->by) == 0;
    }
    return along;
}

static void compare_from(const stage *where, const world *subject, agent *eye,
                         const segcast_agents *targets, const bool *on_wall, bool has_gaps,
                         tally *sums) {
    const crowd one = {eye, 1};
    const segcast_agents observer = lay_agents(&one, LAYOUT_PACKED);
    uint64_t by_fog[WORDS], by_sight[WORDS];
    EXPECT_OK(segcast_fog(where->scene, &observer, &cells, by_fog, &where->options));
    EXPECT_OK(segcast_sight_matrix(where->scene, &observer, targets, by_sight, &where->options));
    const segcast_polygons made =
        view_of(where->scene, &one, &(segcast_polygons){.box = {-9, -9, 19, 19}}, &where->options);
    const bool closed = sees_its_closed_polygon(where, subject, eye);
    const bool sees_more = is_on_a_plain_one_sided_wall(subject, eye);
    for (size_t i = 0; i < TARGETS; i++) {
        const ray line = {eye->x,
                          eye->y,
                          targets->x[i],
                          targets->y[i],
                          .mask = eye->mask,
                          .ignore = eye->id,
                          .ignore2 = SEGCAST_NONE,
                          .has_z = eye->has_z,
                          .z = eye->z,
                          .end_z = eye->z};
        const bool seen = has_gaps ? is_lit(by_sight, i) : oracle_sees(subject, &line);
        const int place = place_in(polygon_at(&made, 0), line.end_x, line.end_y);
        const bool is_decided =
            !on_wall[i] && closed && !(has_gaps && place == 0 && runs_along_a_face(subject, &line));
        const bool by_polygon = is_decided ? place >= 0 : seen && (place >= 0 || sees_more);
        if (is_lit(by_fog, i) != seen || is_lit(by_sight, i) != seen || by_polygon != seen) {
            for (uint32_t k = 0; k < subject->wall_count; k++) {
                print_wall(subject, k);
            }
            print_ray(&line);
            fail_msg("oracle %d, fog %d, sight %d, polygon %d", seen, is_lit(by_fog, i),
                     is_lit(by_sight, i), place);
        }
        sums->seen += seen;
        sums->in_polygons += is_decided;
        sums->on_edges += is_decided && place == 0;
    }
    sums->pairs += TARGETS;
    sums->from_walls += is_on_a_wall(subject, eye->x, eye->y) ? TARGETS : 0;
}

/* Takes out some faces, and switches others off. */
static void open_gaps(world *subject) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < subject->wall_count; i++) {
        subject->walls[kept] = subject->walls[i];
        subject->walls[kept].layers &= one_in(12) ? 0 : SEGCAST_ALL_LAYERS;
        kept += i == 0 || !one_in(6);
    }
    subject->wall_count = kept;
}

static void compare_on_lattices(size_t pairs, bool has_gaps) {
    static float x[TARGETS], y[TARGETS];
    static bool on_wall[TARGETS];
    tally sums = {0};
    for (size_t round = 0; sums.pairs < pairs; round++) {
        world subject = lattice_world(round, round % 3 == 0);
        if (has_gaps) {
            open_gaps(&subject);
        }
        const crowd observers = lattice_crowd(12, round % 3 == 0);
        for (size_t i = 0; i < TARGETS; i++) {
            x[i] = centre(i % CELLS), y[i] = centre(i / CELLS);
            on_wall[i] = is_on_a_wall(&subject, x[i], y[i]);
        }
        stage where = open_stage(
            &subject, one_in(2) ? STAGE_STATIC : (stage_kind)random_below(STAGE_COUNT), NULL);
        for (agent *eye = observers.agents; eye < observers.agents + observers.count; eye++) {
            const segcast_agents targets = {.count = TARGETS,
                                            .x = x,
                                            .y = y,
                                            .z = eye->has_z ? &eye->z : NULL,
                                            .stride.z = SEGCAST_CONSTANT};
            compare_from(&where, &subject, eye, &targets, on_wall, has_gaps, &sums);
        }
        close_stage(&where);
        release_to(0);
    }
    print_message("%zu pairs: %zu seen, %zu from walls; %zu against closed polygons, %zu on their "
                  "edges\n",
                  sums.pairs, sums.seen, sums.from_walls, sums.in_polygons, sums.on_edges);
    assert_true(sums.seen > pairs / 8 && sums.from_walls > pairs / 20);
    assert_true(sums.in_polygons > pairs / 4 && sums.on_edges > pairs / 500);
}

static void fog_polygons_and_sight_agree_with_the_oracle(void **state) {
    (void)state;
    compare_on_lattices(millions > 0 ? millions * 1000000 : scaled(600000), false);
}

static void they_agree_with_each_other_at_gaps(void **state) {
    (void)state;
    compare_on_lattices(millions > 0 ? millions * 100000 : scaled(300000), true);
}

int main(int argc, char **argv) {
    millions = argc > 1 ? strtoul(argv[1], NULL, 10) : 0;
    const struct CMUnitTest tests[] = {TEST(fog_polygons_and_sight_agree_with_the_oracle),
                                       TEST(they_agree_with_each_other_at_gaps)};
    return RUN_TESTS(tests);
}
