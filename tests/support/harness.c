#include "support/harness.h"

#include "support/random.h"

#include <stdlib.h>

static segcast_backend backends[16];
static size_t backend_total;

static double setting(const char *name, double otherwise) {
    const char *text = getenv(name);
    return text && *text ? strtod(text, NULL) : otherwise;
}

size_t scaled(size_t usual) {
    return (size_t)fmax(1, (double)usual * setting("SEGCAST_TEST_SCALE", 1));
}

int begin_test(void **state) {
    (void)state;
    random_seed((uint64_t)setting("SEGCAST_TEST_SEED", 1));
    return 0;
}

int end_test(void **state) {
    (void)state;
    release_to(0);
    return 0;
}

/* The back ends that must be here, as the compiler and its run-time library see this CPU. */
static uint32_t required_backends(void) {
    uint32_t required = 1U << SEGCAST_BACKEND_SCALAR | 1U << SEGCAST_BACKEND_PORTABLE;
#if defined(__x86_64__) || defined(_M_X64)
    required |= 1U << SEGCAST_BACKEND_SSE2;
#if defined(__GNUC__)
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi2")) {
        required |= 1U << SEGCAST_BACKEND_AVX2;
    }
    if (__builtin_cpu_supports("avx512vbmi2")) {
        required |= 1U << SEGCAST_BACKEND_AVX512;
    }
#endif
#elif defined(__aarch64__) || defined(_M_ARM64)
    required |= 1U << SEGCAST_BACKEND_NEON;
#endif
    return required;
}

int begin_program(void **state) {
    (void)state;
    uint32_t missing = required_backends();
    backend_total = segcast_backend_list(backends, COUNT_OF(backends));
    const char *skipped = getenv("SEGCAST_TEST_SKIP");
    if (skipped && strcmp(skipped, segcast_backend_name(backends[0])) == 0) {
        missing &= ~(1U << backends[0]);
        memmove(backends, backends + 1, --backend_total * sizeof *backends);
    }
    print_message("back ends covered:");
    for (size_t i = 0; i < backend_total; i++) {
        print_message(" %s", segcast_backend_name(backends[i]));
        missing &= ~(1U << backends[i]);
    }
    print_message("\n");
    assert_int_equal(missing, 0);
    assert_int_equal(backends[backend_total - 1], SEGCAST_BACKEND_SCALAR);
    return 0;
}

size_t backend_count(void) {
    return backend_total;
}

segcast_backend backend_at(size_t index) {
    return backends[index];
}

void expect_status_at(segcast_status got, segcast_status wanted, const char *call, const char *file,
                      int line) {
    if (got != wanted) {
        fail_msg("%s:%d: %s\n  gave:   %s\n  wanted: %s", file, line, call,
                 segcast_status_message(got), segcast_status_message(wanted));
    }
}

void expect_near_at(double got, double wanted, double tolerance, const char *text, const char *file,
                    int line) {
    if (!(fabs(got - wanted) <= tolerance)) {
        fail_msg("%s:%d: %s is %.17g, not within %g of %.17g", file, line, text, got, tolerance,
                 wanted);
    }
}

uint32_t bits_of(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}
