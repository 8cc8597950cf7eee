/* What every test program shares: cmocka, the amount of work, memory and the back ends. */
#ifndef SEGCAST_TESTS_HARNESS_H
#define SEGCAST_TESTS_HARNESS_H

#include <segcast/segcast.h>

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include <cmocka.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* A test that starts from the same seed whatever ran before it, and whose memory is freed. */
#define TEST(name) cmocka_unit_test_setup_teardown(name, begin_test, end_test)
int begin_test(void **state);
int end_test(void **state);

#define RUN_TESTS(tests) cmocka_run_group_tests(tests, begin_program, NULL)
int begin_program(void **state);

/* Fails with both statuses' messages. */
#define EXPECT_STATUS(call, wanted) expect_status_at(call, wanted, #call, __FILE__, __LINE__)
#define EXPECT_OK(call) EXPECT_STATUS(call, SEGCAST_OK)
void expect_status_at(segcast_status got, segcast_status wanted, const char *call, const char *file,
                      int line);

#define EXPECT_NEAR(got, wanted, tolerance)                                                        \
    expect_near_at(got, wanted, tolerance, #got, __FILE__, __LINE__)
void expect_near_at(double got, double wanted, double tolerance, const char *text, const char *file,
                    int line);

uint32_t bits_of(float value);

/* `usual` times the environment's SEGCAST_TEST_SCALE, and at least 1. */
size_t scaled(size_t usual);

/* ---- Memory that lasts until the test ends, or until release_to ------------------------------ */

/* Zeroed, and of exactly this size, so that a sanitizer sees any access past it. */
void *temporary(size_t count, size_t size);
void *temporary_copy(const void *from, size_t count, size_t size);
/* Followed by a page that faults, where the system can arrange that. */
void *temporary_fenced(size_t size);
segcast_scene *temporary_scene(const segcast_segments *segments);

size_t memory_mark(void);
/* Frees everything that was made since the mark. */
void release_to(size_t mark);

/* ---- Back ends ------------------------------------------------------------------------------- */

/* All that can run here, the reference last. begin_program has printed them, and has checked that
 * none which this CPU should have is missing. */
size_t backend_count(void);
segcast_backend backend_at(size_t index);

#endif
