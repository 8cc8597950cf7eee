/* The stack that each call needs, on real small stacks above guard pages. */
#define _DEFAULT_SOURCE  /* NOLINT: it declares MAP_ANON */
#define _DARWIN_C_SOURCE /* NOLINT */

#include "query/sight/sight.h" /* first, because its parameters shadow the tests' types */

#include "support/exercises.h"

#if (defined(__unix__) || defined(__APPLE__)) && !defined(__EMSCRIPTEN__) && HAS_TRUE_FRAMES
#include <pthread.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

enum { KIB = 1024, MAPPED = 1024 * KIB, MOST_STACK = 16 * KIB, PAINT = 0xA5, THREADS = 3 };

/* A thread's stack in our own memory, which is painted so that its use can be read afterwards. */
typedef struct small_stack {
    void (*run)(void *user);
    void *user;
    size_t limit; /* a guard page lies within a page beyond so many bytes; 0 for none */
    unsigned char *memory;
    size_t top, guard; /* places in it: where `run` starts, and the guard page */
    pthread_t thread;
} small_stack;

static size_t page_size(void) {
    return (size_t)sysconf(_SC_PAGESIZE);
}

static void *enter(void *user) {
    small_stack *stack = user;
    stack->top = (size_t)((unsigned char *)__builtin_frame_address(0) - stack->memory);
    stack->guard = (stack->top - stack->limit) / page_size() * page_size() - page_size();
    if (stack->limit > 0 && mprotect(stack->memory + stack->guard, page_size(), PROT_NONE) != 0) {
        abort();
    }
    stack->run(stack->user);
    mprotect(stack->memory + stack->guard, page_size(), PROT_READ | PROT_WRITE);
    return NULL;
}

static void map_stack(small_stack *stack) {
    stack->memory = mmap(NULL, MAPPED, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANON, -1, 0);
    assert_ptr_not_equal(stack->memory, MAP_FAILED);
    memset(stack->memory, PAINT, MAPPED);
}

static void start(small_stack *stack) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0 ||
        pthread_attr_setstack(&attributes, stack->memory, MAPPED) != 0 ||
        pthread_create(&stack->thread, &attributes, enter, stack) != 0) {
        abort();
    }
    pthread_attr_destroy(&attributes);
}

static size_t lowest_written(const small_stack *stack) {
    size_t place = 0;
    for (uint64_t word; memcpy(&word, stack->memory + place, sizeof word),
                        word == PAINT * (UINT64_MAX / UINT8_MAX);) {
        place += sizeof word;
    }
    return place;
}

/* The bytes used since the last time that this was asked. */
static size_t bytes_used(const small_stack *stack) {
    const size_t lowest = lowest_written(stack);
    memset(stack->memory + lowest, PAINT, MAPPED - lowest);
    return stack->top - lowest;
}

/* A job system that runs each thread's share of the jobs on a small stack. */
typedef struct worker {
    small_stack stack;
    segcast_job run;
    void *work;
    size_t first, count, most_used;
} worker;

static void run_share(void *user) {
    const worker *own = user;
    for (size_t job = own->first; job < own->count; job += THREADS) {
        own->run(own->work, job, job + 1);
    }
}

static void run_jobs(void *user, size_t count, segcast_job run, void *work) {
    worker *workers = user;
    for (size_t i = 0; i < THREADS; i++) {
        workers[i].run = run;
        workers[i].work = work;
        workers[i].count = count;
        start(&workers[i].stack);
    }
    for (worker *each = workers; each < workers + THREADS; each++) {
        pthread_join(each->stack.thread, NULL);
        const size_t used = bytes_used(&each->stack);
        each->most_used = used > each->most_used ? used : each->most_used;
    }
}

typedef struct trial {
    const exercise *what;
    course on;
    segcast_query_options options;
    outcome wanted, got;
    small_stack stack;
    worker workers[THREADS];
} trial;

static void run_trial(void *user) {
    trial *run = user;
    run->what->run(&run->on, &run->options, &run->got);
}

static trial *begin_trial(size_t kind, size_t size) {
    trial *made = temporary(1, sizeof *made);
    made->on = make_course(kind, size);
    made->wanted = make_outcome(&made->on);
    made->got = make_outcome(&made->on);
    made->stack = (small_stack){.run = run_trial, .user = made};
    map_stack(&made->stack);
    for (size_t i = 0; i < THREADS; i++) {
        made->workers[i] =
            (worker){.stack = {.run = run_share, .user = &made->workers[i]}, .first = i};
        map_stack(&made->workers[i].stack);
    }
    return made;
}

static void end_trial(trial *done) {
    munmap(done->stack.memory, MAPPED);
    for (size_t i = 0; i < THREADS; i++) {
        munmap(done->workers[i].stack.memory, MAPPED);
    }
    release_to(0);
}

/* Returns the most that the caller or any job used. */
static size_t run_within(trial *run, size_t limit) {
    clear_outcome(&run->got);
    run->stack.limit = limit;
    for (size_t i = 0; i < THREADS; i++) {
        run->workers[i].stack.limit = limit;
        run->workers[i].most_used = 0;
    }
    start(&run->stack);
    pthread_join(run->stack.thread, NULL);
    size_t most = bytes_used(&run->stack);
    for (size_t i = 0; i < THREADS; i++) {
        most = run->workers[i].most_used > most ? run->workers[i].most_used : most;
    }
    expect_same_outcome(&run->got, &run->wanted, run->what->name, "on a small stack");
    return most;
}

/* Measures first, so that a failure has a message. Returns whether the call kept to the limit. */
static bool keeps_to(trial *run, size_t limit, const char *how) {
    const size_t used = run_within(run, 0);
    if (used > limit || getenv("SEGCAST_TEST_VERBOSE")) {
        print_message("%s, %s, %s: %u of %u bytes\n", run->what->name, how,
                      segcast_backend_name(run->options.backend), (unsigned)used, (unsigned)limit);
    }
    return used <= limit && run_within(run, limit) <= limit;
}

/* Returns the number of ways in which the exercise used too much. */
static size_t check_exercise(trial *run, segcast_query_options options, void *workspace) {
    if (!run->what->casts) {
        options.one_per_collidable = options.skip_leaving = options.with_motion = 0;
    }
    clear_outcome(&run->wanted);
    run->what->run(&run->on, &options, &run->wanted);
    run->options = options;
    size_t faults = !keeps_to(run, MOST_STACK, "by itself");
    if (run->what->kind == EXERCISE_BATCH) {
        run->options.parallel_for = run_jobs;
        run->options.parallel_user = run->workers;
        faults += !keeps_to(run, MOST_STACK, "with jobs");
        run->options.workspace = workspace;
        run->options.workspace_size = segcast_workspace_size(THREADS);
        faults += !keeps_to(run, MOST_STACK, "with a workspace and jobs");
    }
    return faults;
}

static void *idle(void *user) {
    return user;
}

static void every_call_keeps_to_its_stack(void **state) {
    (void)state;
    /* The dynamic linker needs some kilobytes to find a function, the first time that it is called.
     */
    pthread_t first;
    assert_int_equal(pthread_create(&first, NULL, idle, NULL), 0);
    pthread_join(first, NULL);
    size_t faults = 0;
    for (size_t round = 0; round < COURSE_KINDS + backend_count(); round++) {
        const bool large = round < COURSE_KINDS;
        trial *run =
            begin_trial(round % COURSE_KINDS, large && round % 2 == 0 ? 20 - 5 * round : 1);
        const segcast_query_options options = {.backend = large ? backend_at(0)
                                                                : backend_at(round - COURSE_KINDS),
                                               .extra = round % 2 ? NULL : &run->on.flat,
                                               .one_per_collidable = round % 3 == 0,
                                               .skip_leaving = round == 0,
                                               .with_motion = 1};
        void *workspace = temporary_fenced(segcast_workspace_size(THREADS));
        for (run->what = exercises; run->what < exercises + exercise_count; run->what++) {
            faults += check_exercise(run, options, workspace);
        }
        end_trial(run);
    }
    assert_int_equal(faults, 0);
}

typedef struct tall_query {
    sc_sight sight;
    uint64_t bits[64];
} tall_query;

static void fill_matrix(void *user) {
    tall_query *query = user;
    if (sc_sight_matrix(&query->sight, query->bits) != SEGCAST_OK) {
        abort();
    }
}

/* The courses' crowds are too small for sight to build a mesh of its own. */
static void a_mesh_of_tall_walls_keeps_to_the_stack(void **state) {
    (void)state;
    for (world_kind kind = 0; kind < WORLD_KIND_COUNT; kind++) {
        const world subject = generate_world(kind, 120, 64, WITH_HEIGHTS);
        const crowd agents = crowd_on_rays(&subject, false);
        const segcast_agents laid = lay_agents(&agents, LAYOUT_PACKED);
        const segcast_segments walls = lay_walls(&subject, 0, subject.wall_count, LAYOUT_PACKED);
        tall_query query;
        EXPECT_OK(sc_sight_open(&query.sight, temporary_scene(&walls), &laid, NULL, NULL));
        query.sight.method = SC_BY_TALL_WALLS;
        fill_matrix(&query);
        assert_true(query.sight.tall_bytes > 0 || !sc_can_walk(&query.sight.world));
        small_stack stack = {.run = fill_matrix, .user = &query};
        map_stack(&stack);
        start(&stack);
        pthread_join(stack.thread, NULL);
        const size_t used = bytes_used(&stack);
        assert_in_range(used, 1, MOST_STACK);
        munmap(stack.memory, MAPPED);
        release_to(0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(every_call_keeps_to_its_stack),
                                       TEST(a_mesh_of_tall_walls_keeps_to_the_stack)};
    return RUN_TESTS(tests);
}
#else
static void stacks(void **state) {
    (void)state;
    skip();
}

int main(void) {
    const struct CMUnitTest tests[] = {TEST(stacks)};
    return RUN_TESTS(tests);
}
#endif
