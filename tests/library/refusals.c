/* Each way to spoil an argument, on every call that takes it. A refused call writes nothing. */
#include "support/calls.h"
#include "support/columns.h"

enum { ANY_SEGMENTS = ARG_SEGMENTS | ARG_LINES | ARG_CHANGES };

/* Checks every call that takes any of these kinds of argument. */
static void expect_refusal(arguments *spoilt, unsigned kinds, segcast_status wanted,
                           size_t bad_index, const char *change) {
    size_t calls = 0;
    for (const api_call *call = api_calls; call < api_calls + api_call_count; call++) {
        if (call->takes & kinds) {
            spoilt->bad_index = SIZE_MAX;
            segcast_status status = call->make(spoilt);
            bool untouched = is_unwritten(spoilt->outputs, sizeof spoilt->outputs);
            if (status != wanted || !untouched || spoilt->bad_index != bad_index) {
                fail_msg("segcast_%s with %s: \"%s\", index %d, outputs %s", call->name, change,
                         segcast_status_message(status), (int)spoilt->bad_index,
                         untouched ? "untouched" : "written");
            }
            calls++;
        }
    }
    assert_true(calls > 0);
    release_to(0);
}

#define REFUSED_AT(kinds, change, wanted, bad_index)                                               \
    do {                                                                                           \
        arguments *spoilt = valid_arguments();                                                     \
        spoilt->change;                                                                            \
        expect_refusal(spoilt, kinds, wanted, bad_index, #change);                                 \
    } while (0)
#define REFUSED(kinds, change, wanted) REFUSED_AT(kinds, change, wanted, SIZE_MAX)

static void unspoilt_arguments_are_accepted(void **state) {
    (void)state;
    for (size_t i = 0; i < api_call_count; i++) {
        arguments *valid = valid_arguments();
        EXPECT_OK(api_calls[i].make(valid));
        valid->nulls = ARG_OPTIONS | ARG_SCENE_OPTIONS | ARG_TARGETS | ARG_IMPACTS;
        EXPECT_OK(api_calls[i].make(valid));
        assert_int_equal(valid->bad_index, SIZE_MAX);
    }
}

static void empty_batches_need_no_columns(void **state) {
    (void)state;
    for (size_t i = 0; i < api_call_count; i++) {
        arguments *empty = temporary(1, sizeof *empty);
        empty->scene = temporary_scene(&empty->segments);
        if (api_calls[i].takes != ARG_SCENE) {
            empty->sightings.offsets = (size_t *)empty->outputs[1];
            EXPECT_OK(api_calls[i].make(empty));
        }
    }
}

static void null_arguments(void **state) {
    (void)state;
    static const unsigned required[] = {
        ANY_SEGMENTS, ARG_RAYS,   ARG_HITS,  ARG_BULLETS, ARG_FLIGHT, ARG_AGENTS,   ARG_PAIRS,
        ARG_POINTS,   ARG_OTHERS, ARG_TILES, ARG_PATHS,   ARG_RESULT, ARG_CONTACTS, ARG_SIGHTINGS};
    for (size_t i = 0; i < COUNT_OF(required); i++) {
        REFUSED(required[i], nulls = required[i], SEGCAST_NULL_ARGUMENT);
    }
    arguments *no_walls = valid_arguments();
    no_walls->options.extra = NULL;
    no_walls->nulls = ARG_SCENE;
    expect_refusal(no_walls, ARG_SCENE, SEGCAST_NULL_ARGUMENT, SIZE_MAX, "no scene");
    segcast_scene_destroy(NULL);
}

/* A place in the arguments, and the kinds of argument that it belongs to. */
typedef struct place {
    size_t offset, size;
    unsigned kinds;
    const char *name;
} place;

#define PLACE(kinds, member)                                                                       \
    { offsetof(arguments, member), sizeof(((arguments *)NULL)->member), kinds, #member }
#define COLUMN(kinds, member)                                                                      \
    { offsetof(arguments, member), sizeof(void *), kinds, #member }

static arguments *with_bytes(size_t offset, const void *bytes, size_t size) {
    arguments *spoilt = valid_arguments();
    memcpy((char *)spoilt + offset, bytes, size);
    return spoilt;
}

static void refuse_each(const place *places, size_t count, const void *value, segcast_status wanted,
                        size_t bad_index) {
    for (const place *at = places; at < places + count; at++) {
        expect_refusal(with_bytes(at->offset, value, at->size), at->kinds, wanted, bad_index,
                       at->name);
    }
}

static void missing_columns(void **state) {
    (void)state;
    enum { WHOLE = ARG_SEGMENTS | ARG_LINES };
    static const place places[] = {
        COLUMN(WHOLE, segments.ax),        COLUMN(WHOLE, segments.ay),
        COLUMN(WHOLE, segments.bx),        COLUMN(WHOLE, segments.by),
        COLUMN(ARG_OTHERS, others.by),     COLUMN(ARG_EXTRA, extra.ax),
        COLUMN(ARG_RAYS, rays.x),          COLUMN(ARG_RAYS, rays.y),
        COLUMN(ARG_RAYS, rays.dx),         COLUMN(ARG_RAYS, rays.dy),
        COLUMN(ARG_BULLETS, bullets.x),    COLUMN(ARG_BULLETS, bullets.y),
        COLUMN(ARG_BULLETS, bullets.dx),   COLUMN(ARG_BULLETS, bullets.dy),
        COLUMN(ARG_AGENTS, agents.x),      COLUMN(ARG_TARGETS, targets.y),
        COLUMN(ARG_PAIRS, pairs.observer), COLUMN(ARG_PAIRS, pairs.target),
        COLUMN(ARG_POINTS, points.x),      COLUMN(ARG_POINTS, points.y),
        COLUMN(ARG_BUFFER, buffer.ay),     COLUMN(ARG_SIGHTINGS, sightings.target),
    };
    const void *null = NULL;
    refuse_each(places, COUNT_OF(places), &null, SEGCAST_MISSING_COLUMN, SIZE_MAX);
    REFUSED(ARG_RAYS, rays.end_x = spoilt->rays.end_y = spoilt->rays.x, SEGCAST_AMBIGUOUS_RAYS);
}

static void output_strides_that_overlap(void **state) {
    (void)state;
    static const place places[] = {
        PLACE(ARG_HITS, hits.stride.t),
        PLACE(ARG_HITS, hits.stride.segment),
        PLACE(ARG_HITS, hits.stride.id),
        PLACE(ARG_HITS, hits.stride.x),
        PLACE(ARG_HITS, hits.stride.y),
        PLACE(ARG_HITS, hits.stride.nx),
        PLACE(ARG_HITS, hits.stride.ny),
        PLACE(ARG_HITS, hits.stride.safe_x),
        PLACE(ARG_HITS, hits.stride.safe_y),
        PLACE(ARG_CONTACTS, contacts.stride.offsets),
        PLACE(ARG_CONTACTS, contacts.stride.ray),
        PLACE(ARG_CONTACTS, contacts.hits.stride.t),
        PLACE(ARG_FLIGHT, flight.stride.x),
        PLACE(ARG_FLIGHT, flight.stride.y),
        PLACE(ARG_FLIGHT, flight.stride.dx),
        PLACE(ARG_FLIGHT, flight.stride.dy),
        PLACE(ARG_FLIGHT, flight.stride.bounces_left),
        PLACE(ARG_FLIGHT, flight.stride.bounces),
        PLACE(ARG_FLIGHT, flight.stride.flags),
        PLACE(ARG_IMPACTS, impacts.stride.bullet),
        PLACE(ARG_IMPACTS, impacts.stride.dx),
        PLACE(ARG_IMPACTS, impacts.stride.dy),
        PLACE(ARG_IMPACTS, impacts.hits.stride.ny),
        PLACE(ARG_SIGHTINGS, sightings.stride.offsets),
        PLACE(ARG_SIGHTINGS, sightings.stride.target),
        PLACE(ARG_BUFFER, buffer.stride.bx),
        PLACE(ARG_BUFFER, buffer.stride.id),
    };
    static const uint32_t strides[] = {3, SEGCAST_CONSTANT};
    for (size_t i = 0; i < COUNT_OF(strides); i++) {
        refuse_each(places, COUNT_OF(places), &strides[i], SEGCAST_BAD_STRIDE, SIZE_MAX);
    }
    REFUSED(ARG_STRIDED, options.result_stride = SEGCAST_CONSTANT, SEGCAST_BAD_STRIDE);
}

static void bad_segments_and_points(void **state) {
    (void)state;
    static const place coordinates[] = {
        COLUMN(ANY_SEGMENTS, segments.ax), COLUMN(ANY_SEGMENTS, segments.ay),
        COLUMN(ANY_SEGMENTS, segments.bx), COLUMN(ANY_SEGMENTS, segments.by),
        COLUMN(ARG_OTHERS, others.ax),     COLUMN(ARG_SEGMENTS | ARG_CHANGES, segments.radius)};
    static const float faults[] = {NAN, INFINITY, -INFINITY, 0x1.000002p40F, -0x1.000002p40F};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        const float values[ELEMENTS] = {SEGCAST_MAX_COORDINATE, faults[i], faults[i]};
        const float *column = values;
        refuse_each(coordinates, COUNT_OF(coordinates), &column, SEGCAST_BAD_SEGMENT, 1);
        REFUSED_AT(ARG_POINTS, points.y = values, SEGCAST_BAD_POINT, 1);
    }
    static const float radii[ELEMENTS] = {0, -0.0F, -1e-30F};
    REFUSED_AT(ARG_SEGMENTS | ARG_CHANGES, segments.radius = radii, SEGCAST_BAD_SEGMENT, 2);
    /* An extra segment is reported by its number, which follows the scene's. */
    REFUSED_AT(ARG_BULLETS | ARG_AGENTS, extra.radius = radii, SEGCAST_BAD_SEGMENT,
               2 * ELEMENTS + 2);
}

static void counts(void **state) {
    (void)state;
    static const place batches[] = {
        PLACE(ARG_RAYS, rays.count),     PLACE(ARG_BULLETS, bullets.count),
        PLACE(ARG_AGENTS, agents.count), PLACE(ARG_TARGETS, targets.count),
        PLACE(ARG_PAIRS, pairs.count),   PLACE(ARG_PATHS, paths.count)};
    static const place sets[] = {PLACE(ARG_SEGMENTS | ARG_CHANGES, segments.count),
                                 PLACE(ARG_EXTRA, extra.count)};
    const size_t batch = (size_t)SEGCAST_MAX_BATCH + 1, set = (size_t)SEGCAST_MAX_SEGMENTS + 1;
    refuse_each(batches, COUNT_OF(batches), &batch, SEGCAST_TOO_MANY, SIZE_MAX);
    refuse_each(sets, COUNT_OF(sets), &set, SEGCAST_TOO_MANY, SIZE_MAX);
    REFUSED(ARG_LINES, segments.count = 2, SEGCAST_COUNT_MISMATCH);

    static const uint32_t numbers[ELEMENTS] = {0, ELEMENTS, SEGCAST_NONE};
    REFUSED_AT(ARG_PAIRS, pairs.observer = numbers, SEGCAST_BAD_INDEX, 1);
    REFUSED_AT(ARG_PAIRS, pairs.target = numbers, SEGCAST_BAD_INDEX, 1);
}

static void *allocate_nothing(void *user, size_t size) {
    (void)size;
    return user;
}

static void options(void **state) {
    (void)state;
    REFUSED(ARG_BULLETS, options.skip_start = 1, SEGCAST_BAD_OPTION);
    REFUSED(ARG_BULLETS, options.skip_end = 1, SEGCAST_BAD_OPTION);
    REFUSED(ARG_BULLETS, options.max_legs = SEGCAST_MAX_LEGS + 1, SEGCAST_BAD_OPTION);
    REFUSED(ARG_CONTACTS, contacts.hits.safe_y = spoilt->hits.safe_y, SEGCAST_BAD_OPTION);
    REFUSED(ARG_SCENE_OPTIONS, scene_options.allocator.allocate = allocate_nothing,
            SEGCAST_BAD_OPTION);
}

static void back_ends_that_cannot_run(void **state) {
    (void)state;
    REFUSED(ARG_OPTIONS, options.backend = 1000, SEGCAST_UNKNOWN_BACKEND);
    for (segcast_backend backend = 1; segcast_backend_name(backend); backend++) {
        bool listed = false;
        for (size_t i = 0; i < backend_count(); i++) {
            listed |= backend_at(i) == backend;
        }
        if (!listed) {
            REFUSED(ARG_OPTIONS, options.backend = backend, SEGCAST_UNSUPPORTED_BACKEND);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(unspoilt_arguments_are_accepted),
        TEST(empty_batches_need_no_columns),
        TEST(null_arguments),
        TEST(missing_columns),
        TEST(output_strides_that_overlap),
        TEST(bad_segments_and_points),
        TEST(counts),
        TEST(options),
        TEST(back_ends_that_cannot_run),
    };
    return RUN_TESTS(tests);
}
