/* Sight against the code that a game would write round segcast_blocked. All of that is timed. */
#include "candidates/matrix.h"
#include "cases/cases.h"
#include "cases/fixture.h"

#include <stdio.h>
#include <string.h>

enum { ARMY_SIZE = 20000, RAY_BATCH = 2048 };

typedef struct army {
    const segcast_scene *scene;
    segcast_agents agents;
    segcast_query_options options;
    segcast_sightings lists;
} army;

static void run_lists(void *state) {
    const army *all = state;
    size_t count = 0;
    require(
        segcast_sight_lists(all->scene, &all->agents, NULL, &all->lists, &count, &all->options));
}

static army *army_make(cell *open, const segcast_scene *scene, const segcast_agents *agents) {
    army *all = scope_allocate(&open->memory, 1, sizeof *all);
    *all =
        (army){scene, *agents, .options.backend = open->chosen->backend,
               .lists.offsets = scope_allocate(&open->memory, agents->count + 1, sizeof(size_t))};
    size_t needed = 0;
    require_count(segcast_sight_lists(scene, agents, NULL, &all->lists, &needed, &all->options));
    all->lists.capacity = needed;
    all->lists.target = scope_wholes(&open->memory, needed);
    return all;
}

/* ---- Pairs in range, cast in batches --------------------------------------------------------- */

typedef struct pair_caster {
    const army *same;
    size_t waiting, found;
    float *x, *y, *end_x, *end_y;
    uint8_t *blocked;
    uint32_t *from, *to; /* the visible pairs, and after them those that wait */
} pair_caster;

static pair_caster pair_caster_make(scope *memory, const army *same) {
    const size_t room = RAY_BATCH + same->agents.count, pairs = 2 * same->lists.capacity + room;
    return (pair_caster){same,
                         .x = scope_floats(memory, room),
                         .y = scope_floats(memory, room),
                         .end_x = scope_floats(memory, room),
                         .end_y = scope_floats(memory, room),
                         .blocked = scope_allocate(memory, room, 1),
                         .from = scope_wholes(memory, pairs),
                         .to = scope_wholes(memory, pairs)};
}

static void cast_waiting(pair_caster *pairs) {
    const army *same = pairs->same;
    const segcast_rays rays = {pairs->waiting,
                               pairs->x,
                               pairs->y,
                               .end_x = pairs->end_x,
                               .end_y = pairs->end_y,
                               .mask = same->agents.mask,
                               .stride.mask = SEGCAST_CONSTANT};
    require(segcast_blocked(same->scene, &rays, pairs->blocked, &same->options));
    const size_t first = pairs->found;
    size_t found = first;
    for (size_t i = 0; i < rays.count; i++) {
        pairs->from[found] = pairs->from[first + i];
        pairs->to[found] = pairs->to[first + i];
        found += !pairs->blocked[i];
    }
    pairs->found = found;
    pairs->waiting = 0;
}

typedef struct unit {
    float x, y;
    uint32_t index;
} unit;

static void add_in_range(pair_caster *pairs, unit eye, const unit *others, const unit *end) {
    const pair_caster to = *pairs;
    const float range2 = *to.same->agents.range * *to.same->agents.range;
    size_t at = to.waiting;
    for (; others < end; others++) {
        const unit other = *others;
        to.x[at] = eye.x, to.y[at] = eye.y, to.end_x[at] = other.x, to.end_y[at] = other.y;
        to.from[to.found + at] = eye.index, to.to[to.found + at] = other.index;
        at +=
            (other.x - eye.x) * (other.x - eye.x) + (other.y - eye.y) * (other.y - eye.y) <= range2;
    }
    pairs->waiting = at;
    if (at >= RAY_BATCH) {
        cast_waiting(pairs);
    }
}

/* ---- Lists by a uniform grid ----------------------------------------------------------------- */

typedef struct grid_code {
    pair_caster pairs;
    size_t side; /* in cells as wide as the range, with an empty border */
    uint32_t *starts, *next, *offsets, *unsorted, *target;
    unit *units;
} grid_code;

static size_t cell_of(const grid_code *grid, float x, float y) {
    const float scale = 1 / *grid->pairs.same->agents.range;
    return (size_t)(int)(y * scale) * grid->side + (size_t)(int)(x * scale) + 1;
}

static void sum_counts(uint32_t *starts, uint32_t *next, size_t count) {
    for (size_t i = 0; i < count; i++) {
        next[i] = starts[i];
        starts[i + 1] += starts[i];
    }
}

static void find_pairs(grid_code *grid) {
    const segcast_agents *agents = &grid->pairs.same->agents;
    const size_t cells = grid->side * grid->side;
    memset(grid->starts, 0, (cells + 1) * sizeof *grid->starts);
    for (size_t i = 0; i < agents->count; i++) {
        grid->starts[cell_of(grid, agents->x[i], agents->y[i]) + 1]++;
    }
    sum_counts(grid->starts, grid->next, cells);
    for (uint32_t i = 0; i < agents->count; i++) {
        grid->units[grid->next[cell_of(grid, agents->x[i], agents->y[i])]++] =
            (unit){agents->x[i], agents->y[i], i};
    }
    grid->pairs.found = 0;
    for (const unit *units = grid->units, *eye = units; eye < units + agents->count; eye++) {
        const uint32_t *own = grid->starts + cell_of(grid, eye->x, eye->y),
                       *above = own + grid->side;
        add_in_range(&grid->pairs, *eye, eye + 1, units + own[2]);
        add_in_range(&grid->pairs, *eye, units + above[-1], units + above[2]);
    }
    cast_waiting(&grid->pairs);
}

/* The second counting pass transposes a symmetric matrix, which sorts its rows. */
static void run_grid_code(void *state) {
    grid_code *grid = state;
    find_pairs(grid);
    const size_t count = grid->pairs.same->agents.count, found = grid->pairs.found;
    const uint32_t *from = grid->pairs.from, *to = grid->pairs.to;
    uint32_t *offsets = memset(grid->offsets, 0, (count + 1) * sizeof *offsets), *next = grid->next;
    for (size_t i = 0; i < found; i++) {
        offsets[from[i] + 1]++;
        offsets[to[i] + 1]++;
    }
    sum_counts(offsets, next, count);
    for (size_t i = 0; i < found; i++) {
        grid->unsorted[next[from[i]]++] = to[i];
        grid->unsorted[next[to[i]]++] = from[i];
    }
    memcpy(next, offsets, count * sizeof *next);
    for (uint32_t i = 0; i < count; i++) {
        for (size_t entry = offsets[i], end = offsets[i + 1]; entry < end; entry++) {
            grid->target[next[grid->unsorted[entry]]++] = i;
        }
    }
}

/* The lists that differ. Its range test rounds, so a few may. */
static size_t check_grid_code(void *state) {
    const grid_code *grid = state;
    const army *same = grid->pairs.same;
    run_lists((void *)same);
    run_grid_code(state);
    size_t differ = 0;
    for (size_t i = 0; i < same->agents.count; i++) {
        const size_t first = same->lists.offsets[i], length = same->lists.offsets[i + 1] - first;
        differ += length != grid->offsets[i + 1] - grid->offsets[i] ||
                  memcmp(same->lists.target + first, grid->target + grid->offsets[i],
                         length * sizeof(uint32_t)) != 0;
    }
    return differ;
}

static void add_grid_code(const fixture *set, const army *same) {
    scope *memory = &set->open->memory;
    const size_t count = same->agents.count, entries = 2 * same->lists.capacity + count;
    const float extent = set->place->bounds.high_x > set->place->bounds.high_y
                             ? set->place->bounds.high_x
                             : set->place->bounds.high_y;
    const size_t side = (size_t)(extent / *same->agents.range) + 4;
    grid_code *grid = scope_allocate(memory, 1, sizeof *grid);
    *grid = (grid_code){
        pair_caster_make(memory, same),        side,
        scope_wholes(memory, side * side + 1), scope_wholes(memory, side * side + count),
        scope_wholes(memory, count + 1),       scope_wholes(memory, entries),
        scope_wholes(memory, entries),         scope_allocate(memory, count, sizeof(unit))};
    comparison_add(&set->open->timing, &(candidate){.name = "grid",
                                                    .items = count,
                                                    .state = grid,
                                                    .run = run_grid_code,
                                                    .check = check_grid_code});
}

static void add_lists(cell *open, army *all) {
    cell_record(open, "entries", (double)all->lists.capacity);
    comparison_add(&open->timing, &(candidate){.name = "segcast",
                                               .items = all->agents.count,
                                               .state = all,
                                               .run = run_lists});
}

static void measure_army(const fixture *set, size_t range, const uint32_t *mask) {
    segcast_agents agents = fixture_crowd(set, ARMY_SIZE, (float)range);
    const segcast_points spots = fixture_points(set, ARMY_SIZE, 0.499F);
    agents.x = spots.x, agents.y = spots.y, agents.mask = mask,
    agents.stride.mask = SEGCAST_CONSTANT;
    army *all = army_make(set->open, own_scene(set->open, &set->walls), &agents);
    add_lists(set->open, all);
    add_grid_code(set, all);
}

static void measure_among_walls(const fixture *set, size_t range) {
    measure_army(set, range, NULL);
}

static void measure_with_no_mask(const fixture *set, size_t range) {
    static const uint32_t no_layers = 0;
    measure_army(set, range, &no_layers);
}

static void measure_against_matrix(const fixture *set, size_t count) {
    const segcast_agents agents = fixture_crowd(set, count, set->place->length / 2);
    const segcast_scene *scene = own_scene(set->open, &set->walls);
    add_lists(set->open, army_make(set->open, scene, &agents));
    own_matrix_add(set->open, "matrix", own_matrix_make(set->open, scene, &agents, NULL));
}

void run_army(result_table *results) {
    const recipe city = recipe_map(results->chosen, CITY_GRID);
    fixture_one(results, city, "range-6", measure_among_walls, 6);
    fixture_one(results, city, "range-12", measure_among_walls, 12);
    fixture_one(results, city, "range-6-mask-0", measure_with_no_mask, 6);
    fixture_one(results, city, "range-12-mask-0", measure_with_no_mask, 12);
    fixture_each_map(results, "4096", measure_against_matrix, CROWD_SIZE);
}

/* ---- A matrix by a loop over pairs ----------------------------------------------------------- */

typedef struct pair_loop {
    pair_caster pairs;
    unit *units;
    own_matrix *same;
    uint64_t *bits;
} pair_loop;

static void run_loop(void *state) {
    pair_loop *loop = state;
    const segcast_agents *agents = &loop->same->observers;
    const size_t words = loop->same->row_words;
    for (uint32_t i = 0; i < agents->count; i++) {
        loop->units[i] = (unit){agents->x[i], agents->y[i], i};
    }
    loop->pairs.found = 0;
    for (size_t i = 0; i < agents->count; i++) {
        add_in_range(&loop->pairs, loop->units[i], loop->units + i + 1,
                     loop->units + agents->count);
    }
    cast_waiting(&loop->pairs);
    memset(loop->bits, 0, agents->count * words * sizeof *loop->bits);
    for (size_t i = 0; i < loop->pairs.found; i++) {
        const size_t from = loop->pairs.from[i], to = loop->pairs.to[i];
        loop->bits[from * words + to / 64] |= (uint64_t)1 << to % 64;
        loop->bits[to * words + from / 64] |= (uint64_t)1 << from % 64;
    }
}

/* The words that differ. A cast hits a corner that sight grazes, so a few may. */
static size_t check_loop(void *state) {
    const pair_loop *loop = state;
    own_matrix_run(loop->same);
    run_loop(state);
    size_t differ = 0;
    for (size_t i = 0; i < loop->same->observers.count * loop->same->row_words; i++) {
        differ += loop->bits[i] != loop->same->bits[i];
    }
    return differ;
}

static void measure_squad(const fixture *set, size_t count) {
    scope *memory = &set->open->memory;
    const segcast_agents agents = fixture_crowd(set, count, set->place->length / 2);
    const segcast_scene *scene = own_scene(set->open, &set->walls);
    own_matrix *matrix = own_matrix_make(set->open, scene, &agents, NULL);
    pair_loop *loop = scope_allocate(memory, 1, sizeof *loop);
    *loop = (pair_loop){pair_caster_make(memory, army_make(set->open, scene, &agents)),
                        scope_allocate(memory, count, sizeof(unit)), matrix,
                        scope_allocate(memory, count * matrix->row_words, sizeof(uint64_t))};
    own_matrix_add(set->open, "segcast", matrix);
    comparison_add(
        &set->open->timing,
        &(candidate){
            .name = "plain", .items = count, .state = loop, .run = run_loop, .check = check_loop});
}

void run_squads(result_table *results) {
    static const size_t sizes[] = {10, 30, 200};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        char name[NAME_SIZE];
        snprintf(name, sizeof name, "%zu", sizes[i]);
        fixture_each_map(results, name, measure_squad, sizes[i]);
    }
}
