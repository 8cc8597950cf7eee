/* Outlines and polygons of thin walls, against a reference in rational numbers. It has no sweep:
 * between each two neighbouring directions of an end or a crossing, it tries every wall. */
#include "query/view/outline/viewer.h"
#include "support/generate.h"
#include "support/rational.h"
#include "support/views.h"

#include <stdlib.h>

enum { MOST_WALLS = 14, MOST_WAYS = 4 + 2 * MOST_WALLS + MOST_WALLS * MOST_WALLS / 2 };

typedef struct way {
    mpq_t x, y;
} way;

/* A visible stretch of a wall, with its ends rounded to nearest. */
typedef struct stretch {
    uint32_t segment;
    float ax, ay, bx, by;
} stretch;

typedef struct reference {
    const world *subject;
    const agent *eye;
    size_t way_count, count;
    way ways[MOST_WAYS];
    stretch stretches[MOST_WAYS];
} reference;

static vector vector_of(const way *kept) {
    return (vector){kept->x, kept->y};
}

static vector start_of(const reference *ref, const wall *each) {
    return from_to(point(ref->eye->x, ref->eye->y), point(each->ax, each->ay));
}

static vector span_of(const wall *each) {
    return from_to(point(each->ax, each->ay), point(each->bx, each->by));
}

static bool is_share(rational value) {
    return sign_of(value) >= 0 && order_of(value, exactly(1)) <= 0;
}

static void add_way(reference *ref, vector toward) {
    if (sign_of(toward.x) != 0 || sign_of(toward.y) != 0) {
        way *added = &ref->ways[ref->way_count++];
        mpq_inits(added->x, added->y, NULL);
        mpq_set(added->x, toward.x);
        mpq_set(added->y, toward.y);
    }
}

static int half_of(vector toward) {
    return sign_of(toward.y) < 0 || (sign_of(toward.y) == 0 && sign_of(toward.x) < 0);
}

static int compare_ways(const void *first, const void *second) {
    const vector p = vector_of(first), q = vector_of(second);
    return half_of(p) != half_of(q) ? half_of(p) - half_of(q) : -sign_of(cross(p, q));
}

static void find_ways(reference *ref) {
    const wall *walls = ref->subject->walls;
    for (int sign = -1; sign <= 1; sign += 2) {
        add_way(ref, point(sign, 0));
        add_way(ref, point(0, sign));
    }
    for (size_t i = 0; i < ref->subject->wall_count; i++) {
        const vector a = start_of(ref, &walls[i]), s = span_of(&walls[i]);
        add_way(ref, a);
        add_way(ref, along(a, s, exactly(1)));
        for (size_t j = 0; j < i; j++) {
            const vector other = span_of(&walls[j]), gap = from_to(a, start_of(ref, &walls[j]));
            if (sign_of(cross(s, other)) != 0) {
                add_way(ref, along(a, s, over(cross(gap, other), cross(s, other))));
            }
        }
    }
    qsort(ref->ways, ref->way_count, sizeof *ref->ways, compare_ways);
}

static rational depth_of(const reference *ref, const wall *each, vector toward) {
    return over(cross(start_of(ref, each), span_of(each)), cross(toward, span_of(each)));
}

static uint32_t nearest_wall(const reference *ref, vector toward) {
    const ray filter = {.mask = ref->eye->mask, .ignore = ref->eye->id, .ignore2 = SEGCAST_NONE};
    uint32_t nearest = SEGCAST_NONE;
    rational best = NULL;
    for (uint32_t i = 0; i < ref->subject->wall_count; i++) {
        const wall *each = &ref->subject->walls[i];
        const rational rate = cross(toward, span_of(each));
        if (passes_filters(&filter, each) &&
            (each->one_sided ? sign_of(rate) < 0 : sign_of(rate))) {
            const rational depth = depth_of(ref, each, toward);
            if (sign_of(depth) > 0 && is_share(over(cross(start_of(ref, each), toward), rate)) &&
                (!best || order_of(depth, best) < 0)) {
                best = depth;
                nearest = i;
            }
        }
    }
    return nearest;
}

static void round_point(const reference *ref, uint32_t number, vector toward, float *x, float *y) {
    if (number != SEGCAST_NONE) {
        const vector place = along(point(ref->eye->x, ref->eye->y), toward,
                                   depth_of(ref, &ref->subject->walls[number], toward));
        *x = rounded(place.x);
        *y = rounded(place.y);
    }
}

/* Walls that the eye touches are left out, as with skip_start. */
static void make_reference_outline(reference *ref) {
    find_ways(ref);
    for (size_t i = 0; i < ref->way_count; i++) {
        const way *from = &ref->ways[i], *to = &ref->ways[(i + 1) % ref->way_count];
        if (compare_ways(from, to) != 0) {
            const uint32_t number =
                nearest_wall(ref, along(vector_of(from), vector_of(to), exactly(1)));
            if (ref->count == 0 || ref->stretches[ref->count - 1].segment != number) {
                stretch *added = &ref->stretches[ref->count++];
                added->segment = number;
                round_point(ref, number, vector_of(from), &added->ax, &added->ay);
            }
            stretch *last = &ref->stretches[ref->count - 1];
            round_point(ref, number, vector_of(to), &last->bx, &last->by);
        }
    }
    for (size_t i = 0; i < ref->way_count; i++) {
        mpq_clears(ref->ways[i].x, ref->ways[i].y, NULL);
    }
}

/* Before rounding, every wall is there, however little of it shows. */
static void expect_outline(const reference *ref, const segcast_scene *scene) {
    const crowd one = {(agent *)temporary_copy(ref->eye, 1, sizeof(agent)), 1};
    const segcast_agents agents = lay_agents(&one, LAYOUT_PACKED);
    const sc_observer observer = sc_read_observer(&agents, 0);
    static sc_stops no_stops;
    static sc_outline outline;
    const segcast_query_options options = {.skip_start = 1};
    sc_world all;
    EXPECT_OK(sc_world_of_scene(&all, scene, &options));
    unsigned char *room = (unsigned char *)&outline;
    sc_view_part(&(sc_viewer){.world = &all, .observer = &observer}, &no_stops, 0, SC_FIRST_HEADING,
                 (sc_arena){room, room + sizeof outline});
    size_t count = 0;
    for (size_t i = 0; i < outline.count; i++) {
        if (i == 0 || outline.pieces[i].edge.number != outline.pieces[i - 1].edge.number) {
            assert_true(count < ref->count);
            assert_int_equal(outline.pieces[i].edge.number, ref->stretches[count++].segment);
        }
    }
    assert_int_equal(count, ref->count);
}

static bool is_near(float x, float y, float wanted_x, float wanted_y) {
    const double error = fmaxf(fmaxf(fabsf(x), fabsf(y)), 1) * 0x1p-22;
    return fabsf(x - wanted_x) <= error && fabsf(y - wanted_y) <= error;
}

/* Where no stretch is as small as the floats, the polygon's named edges are the stretches. */
static size_t expect_polygon(reference *ref, polygon got) {
    stretch *wanted = ref->stretches, *last = wanted + ref->count - 1;
    if (ref->count > 1 && wanted->segment == last->segment) {
        last->bx = wanted->bx;
        last->by = wanted->by;
    } else {
        *++last = *wanted;
    }
    size_t matched = 0;
    for (size_t i = 0; i < got.count; i++) {
        if (got.segment[i] != SEGCAST_NONE) {
            const size_t next = (i + 1) % got.count;
            while (++wanted <= last && wanted->segment == SEGCAST_NONE) {
            }
            assert_true(wanted <= last);
            assert_int_equal(got.segment[i], wanted->segment);
            assert_true(is_near(got.x[i], got.y[i], wanted->ax, wanted->ay));
            assert_true(is_near(got.x[next], got.y[next], wanted->bx, wanted->by));
            matched++;
        }
    }
    while (++wanted <= last) {
        assert_int_equal(wanted->segment, SEGCAST_NONE);
    }
    return matched;
}

static void outlines_are_exact(void **state) {
    (void)state;
    static reference ref;
    const segcast_query_options options = {.skip_start = 1};
    const size_t rounds = scaled(42);
    size_t matched = 0;
    for (size_t round = 0; round < rounds; round++) {
        const size_t mark = memory_mark();
        const world_kind kind = (world_kind)(round % WORLD_KIND_COUNT);
        const world subject = generate_world(kind, 6 + random_below(MOST_WALLS - 5), 4,
                                             random_features() & WITH_THIN_FEATURES);
        const crowd observers = crowd_on_rays(&subject, false);
        segcast_scene *scene = scene_with_mesh(&subject, subject.wall_count, SEGCAST_MESH_ON);
        const segcast_polygons made = view_of(scene, &observers, NULL, &options);
        for (size_t i = 0; i < observers.count; i++) {
            ref = (reference){.subject = &subject, .eye = &observers.agents[i]};
            make_reference_outline(&ref);
            expect_outline(&ref, scene);
            matched += kind <= WORLD_LATTICE ? expect_polygon(&ref, polygon_at(&made, i)) : 0;
        }
        segcast_scene_destroy(scene);
        release_to(mark);
    }
    assert_true(matched > 3 * rounds);
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(outlines_are_exact)};
    return RUN_TESTS(tests);
}
