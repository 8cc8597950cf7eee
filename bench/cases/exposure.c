/* The exposure of the pairs that see each other in `teams`, against a fan of rays to each. */
#include "cases/cases.h"
#include "cases/teams.h"

#include <math.h>

enum { FAN = 16, PAIRS_AT_ONCE = 256 };

typedef struct cover {
    const own_matrix *teams;
    segcast_pairs pairs;
    float *exposure, *sampled;
} cover;

static void run_exposure_of(void *state) {
    const cover *all = state;
    const own_matrix *teams = all->teams;
    require(segcast_exposure(teams->scene, &teams->observers, &teams->targets, &all->pairs,
                             all->exposure, &teams->options));
}

/* It takes no notice of the cone, or of the centre's way. */
static void cast_fans(const cover *all, size_t first, size_t count) {
    enum { RAYS = FAN * PAIRS_AT_ONCE };
    static float x[RAYS], y[RAYS], end_x[RAYS], end_y[RAYS];
    static uint32_t ignore[RAYS], ignore2[RAYS];
    static uint8_t blocked[RAYS];
    const segcast_agents *from = &all->teams->observers, *to = &all->teams->targets;
    for (size_t pair = 0; pair < count; pair++) {
        const uint32_t i = all->pairs.observer[first + pair], j = all->pairs.target[first + pair];
        const float dx = to->x[j] - from->x[i], dy = to->y[j] - from->y[i];
        const float step = *to->target_radius / FAN / sqrtf(dx * dx + dy * dy + 1e-30F);
        for (size_t k = 0, ray = pair * FAN; k < FAN; k++, ray++) {
            const float aside = step * (float)(2 * (int)k + 1 - FAN);
            x[ray] = from->x[i], y[ray] = from->y[i];
            end_x[ray] = to->x[j] - dy * aside, end_y[ray] = to->y[j] + dx * aside;
            ignore[ray] = from->id[i], ignore2[ray] = to->id[j];
        }
    }
    const segcast_rays rays = {
        count * FAN, x, y, .end_x = end_x, .end_y = end_y, .ignore = ignore, .ignore2 = ignore2};
    require(segcast_blocked(all->teams->scene, &rays, blocked, &all->teams->options));
    for (size_t pair = 0; pair < count; pair++) {
        unsigned clear = FAN;
        for (size_t k = 0; k < FAN; k++) {
            clear -= blocked[pair * FAN + k];
        }
        all->sampled[first + pair] = (float)clear / FAN;
    }
}

static void run_fans(void *state) {
    const cover *all = state;
    for (size_t first = 0; first < all->pairs.count; first += PAIRS_AT_ONCE) {
        const size_t left = all->pairs.count - first;
        cast_fans(all, first, left < PAIRS_AT_ONCE ? left : PAIRS_AT_ONCE);
    }
}

/* The pairs that differ by more than two rays. */
static size_t check_fans(void *state) {
    const cover *all = state;
    run_exposure_of(state);
    run_fans(state);
    size_t differ = 0;
    for (size_t i = 0; i < all->pairs.count; i++) {
        differ += fabsf(all->exposure[i] - all->sampled[i]) > 2.0F / FAN;
    }
    return differ;
}

static segcast_pairs visible_pairs(scope *memory, const own_matrix *teams) {
    const segcast_sightings none = {
        .offsets = scope_allocate(memory, teams->observers.count + 1, sizeof(size_t))};
    size_t count = 0;
    require_count(segcast_sight_lists(teams->scene, &teams->observers, &teams->targets, &none,
                                      &count, &teams->options));
    const segcast_sightings lists = {count, none.offsets, .target = scope_wholes(memory, count)};
    require(segcast_sight_lists(teams->scene, &teams->observers, &teams->targets, &lists, &count,
                                &teams->options));
    uint32_t *observer = scope_wholes(memory, count);
    for (uint32_t i = 0; i < teams->observers.count; i++) {
        for (size_t entry = lists.offsets[i]; entry < lists.offsets[i + 1]; entry++) {
            observer[entry] = i;
        }
    }
    return (segcast_pairs){count, observer, .target = lists.target};
}

static void measure_exposure(const fixture *set, size_t size) {
    cell *open = set->open;
    cover *all = scope_allocate(&open->memory, 1, sizeof *all);
    all->teams = teams_make(set, size).with_radii;
    all->pairs = visible_pairs(&open->memory, all->teams);
    const size_t count = all->pairs.count;
    all->exposure = scope_floats(&open->memory, count);
    all->sampled = scope_floats(&open->memory, count);
    cell_record(open, "pairs", (double)count);
    comparison_add(
        &open->timing,
        &(candidate){.name = "segcast", .items = count, .state = all, .run = run_exposure_of});
    comparison_add(
        &open->timing,
        &(candidate){
            .name = "fans", .items = count, .state = all, .run = run_fans, .check = check_fans});
}

void run_exposure(result_table *results) {
    fixture_each_map(results, "sight", measure_exposure, TEAM_SIZE);
}
