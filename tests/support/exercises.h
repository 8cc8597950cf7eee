/* Every public call that computes, each with enough hard work to take its deepest paths. An
 * exercise does no arithmetic, allocates nothing but scenes and asserts nothing, so it can run on
 * any stack and in any floating-point state. */
#ifndef SEGCAST_TESTS_EXERCISES_H
#define SEGCAST_TESTS_EXERCISES_H

#include "support/crowd.h"
#include "support/flight.h"
#include "support/generate.h"

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZED
#endif
#endif

/* Sanitizers and unoptimised builds make stack frames of their own sizes. */
#if defined(__OPTIMIZE__) && !defined(SANITIZED) && !defined(__SANITIZE_ADDRESS__) &&              \
    !defined(__SANITIZE_THREAD__)
#define HAS_TRUE_FRAMES 1
#else
#define HAS_TRUE_FRAMES 0
#endif

/* What the exercises work on. Some of its rays, bullets, agents and probes are bad. */
typedef struct course {
    segcast_scene *scene; /* with static, moving and chunk segments */
    segcast_segments walls, moving, flat, lines, other_lines;
    const ray *each_ray;
    segcast_rays rays;
    segcast_bullets bullets;
    segcast_agents agents;
    segcast_pairs pairs;
    segcast_probes probes;
    segcast_points points;
    segcast_tiles tiles;
    size_t room; /* entries that a list is given */
} course;

enum { COURSE_KINDS = 5 }; /* the last has solids and heights */

/* A course of the test's temporary memory. With `size` 1 it suits the reference; at 20 or more,
 * most queries are spread over jobs. */
course make_course(size_t kind, size_t size);

/* Everything that an exercise wrote, and the statuses that it got. */
typedef struct outcome {
    unsigned char *bytes;
    size_t size, used;
    size_t calls,
        refusals; /* of those that should succeed: all, and those with a negative status */
    segcast_status last;
} outcome;

outcome make_outcome(const course *on);
void clear_outcome(outcome *result);
/* Fails unless both have the same bytes, and no call was refused. */
void expect_same_outcome(const outcome *got, const outcome *wanted, const char *name,
                         const char *how);

typedef enum exercise_kind {
    EXERCISE_BATCH,  /* it takes a workspace and a job system */
    EXERCISE_SINGLE, /* one ray or predicate to a call */
    EXERCISE_CHANGE  /* it makes segments or changes a scene */
} exercise_kind;

typedef struct exercise {
    const char *name;
    exercise_kind kind;
    bool casts; /* it takes the options that are for rays */
    void (*run)(const course *on, const segcast_query_options *options, outcome *result);
} exercise;

extern const exercise exercises[];
extern const size_t exercise_count;

#endif
