/* Sequences of changes to a scene, beside a plain record of what it should hold. They need no test
 * framework, so that a fuzzer can run them too. A check returns NULL, or what does not hold. */
#ifndef SEGCAST_TESTS_EDITS_H
#define SEGCAST_TESTS_EDITS_H

#include <segcast/segcast.h>
#include <stdbool.h>

enum { MOST_CHUNKS = 40, MOST_IN_PART = 260, EDIT_BYTES = 6 };

typedef struct recorded {
    float ax, ay, bx, by, radius;
    uint32_t id, layers;
    float bottom, top, density;
    int8_t solid;
    uint8_t one_sided, enabled;
} recorded;

/* The static set, the moving set or a chunk. */
typedef struct recorded_part {
    uint32_t handle, first;
    size_t count;
    recorded segments[MOST_IN_PART];
} recorded_part;

enum { STATIC_PART, MOVING_PART, FIRST_CHUNK_PART };

typedef struct edited_scene {
    segcast_scene *scene;
    recorded_part parts[FIRST_CHUNK_PART + MOST_CHUNKS];
    size_t part_count;
    float x, y; /* where new chunks gather; it wanders */
} edited_scene;

/* Each of these takes EDIT_BYTES of choices, and the same ones have the same effect. A change that
 * the scene refuses is not recorded. They reseed the stream of support/random.h. */
segcast_status edits_begin(edited_scene *edited, const uint8_t *choices,
                           segcast_allocator allocator);
segcast_status edits_apply(edited_scene *edited, const uint8_t *choices);

/* Columns straight into the structs. */
segcast_segments recorded_columns(const recorded *segments, size_t count);

/* The scene reads back as recorded, its summaries are true, and its indexes and mesh are sound. */
const char *record_fault(const edited_scene *edited);
/* Every query gives the answers of a scene made afresh from the record, but for the numbering. */
const char *answer_fault(const edited_scene *edited, segcast_backend backend);

/* For tests that have cmocka. */
#define EXPECT_NO_FAULT(check)                                                                     \
    do {                                                                                           \
        const char *fault_found = (check);                                                         \
        assert_string_equal(fault_found ? fault_found : "", "");                                   \
    } while (0)

#endif
