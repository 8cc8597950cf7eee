/* Unmasked exceptions and other rounding modes change no answer and raise no signal, in the caller
 * or in a job, and each call leaves them as it found them. */
#define _GNU_SOURCE /* NOLINT: it declares feenableexcept */

#include "support/exercises.h"

#include <fenv.h>

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define HAVE_MXCSR
enum { MXCSR_MASKS = 0x1F80, MXCSR_FLAGS = 0x3F };
#endif

typedef struct float_state {
    int rounding;
    bool traps; /* on every exception, if the CPU can */
} float_state;

static const float_state usual = {FE_TONEAREST, false};
static const float_state unusual[] = {
    {FE_TONEAREST, true},
#ifdef FE_UPWARD
    {FE_UPWARD, false},
    {FE_DOWNWARD, true},
    {FE_TOWARDZERO, false},
#endif
};

static void set_state(float_state state) {
    fesetenv(FE_DFL_ENV);
    fesetround(state.rounding);
    if (!state.traps) {
        return;
    }
#ifdef __GLIBC__
    feenableexcept(FE_ALL_EXCEPT);
#endif
#ifdef HAVE_MXCSR /* This also traps on a subnormal operand. */
    _mm_setcsr(_mm_getcsr() & ~(unsigned)MXCSR_MASKS);
#endif
}

/* The modes as one number. Where they are unusual, the flags must be left alone too. */
static uint64_t read_state(void) {
    uint64_t state = (uint32_t)fegetround();
#ifdef __GLIBC__
    state = state * 65599 + (uint32_t)fegetexcept();
#endif
#ifdef HAVE_MXCSR
    state = state * 65599 + _mm_getcsr();
#endif
    return state;
}

/* A job system whose threads are in a state of their own. */
typedef struct job_system {
    float_state state;
    size_t jobs, disturbed;
} job_system;

static void run_jobs(void *user, size_t count, segcast_job run, void *work) {
    job_system *system = user;
    fenv_t callers;
    fegetenv(&callers);
    set_state(system->state);
    const uint64_t before = read_state();
    for (size_t job = 0; job < count; job++) {
        run(work, job, job + 1);
        system->disturbed += read_state() != before;
    }
    system->jobs += count;
    fesetenv(&callers);
}

static void run_in_state(const exercise *each, const course *on,
                         const segcast_query_options *options, float_state state, outcome *got) {
    clear_outcome(got);
    set_state(state);
    const uint64_t before = read_state();
    each->run(on, options, got);
    const uint64_t after = read_state();
    set_state(usual);
    if (after != before) {
        fail_msg("%s changed the floating-point state", each->name);
    }
}

static void in_the_caller(void **state) {
    (void)state;
    for (size_t kind = 0; kind < COURSE_KINDS; kind++) {
        const course on = make_course(kind, 1);
        outcome wanted = make_outcome(&on), got = make_outcome(&on);
        for (const exercise *each = exercises; each < exercises + exercise_count; each++) {
            const segcast_query_options options = {.backend = backend_at(kind % backend_count()),
                                                   .with_motion = each->casts};
            clear_outcome(&wanted);
            each->run(&on, &options, &wanted);
            for (size_t i = 0; i < COUNT_OF(unusual); i++) {
                run_in_state(each, &on, &options, unusual[i], &got);
                expect_same_outcome(&got, &wanted, each->name, "in another state");
            }
        }
        release_to(0);
    }
}

static void in_jobs(void **state) {
    (void)state;
    const course on = make_course(0, 20);
    outcome wanted = make_outcome(&on), got = make_outcome(&on);
    const size_t size = segcast_workspace_size(2);
    void *workspace = temporary(size, 1);
    size_t spread = 0;
    for (const exercise *each = exercises; each < exercises + exercise_count; each++) {
        if (each->kind != EXERCISE_BATCH) {
            continue;
        }
        clear_outcome(&wanted);
        each->run(&on, NULL, &wanted);
        for (size_t i = 0; i < COUNT_OF(unusual); i++) {
            job_system system = {.state = unusual[i]};
            const segcast_query_options options = {.parallel_for = run_jobs,
                                                   .parallel_user = &system,
                                                   .workspace = i % 2 ? workspace : NULL,
                                                   .workspace_size = i % 2 ? size : 0};
            clear_outcome(&got);
            each->run(&on, &options, &got);
            expect_same_outcome(&got, &wanted, each->name, "with jobs in another state");
            assert_int_equal(system.disturbed, 0);
            spread += i == 0 && system.jobs > 1;
        }
    }
    assert_in_range(spread, 10, exercise_count);
}

/* The tests above would pass if the states could not be set. */
static void the_states_take_effect(void **state) {
    (void)state;
#ifdef FE_UPWARD
    static volatile float one = 1, tiny = 0x1p-60F, sum;
    set_state((float_state){FE_UPWARD, false});
    sum = one + tiny;
    set_state(usual);
    assert_true(sum > 1);
#endif
#ifdef HAVE_MXCSR
    set_state(unusual[0]);
    const unsigned control = _mm_getcsr();
    set_state(usual);
    assert_int_equal(control & (MXCSR_MASKS | MXCSR_FLAGS), 0);
#endif
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(the_states_take_effect), TEST(in_the_caller),
                                       TEST(in_jobs)};
    return RUN_TESTS(tests);
}
