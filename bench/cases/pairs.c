#include "cases/pairs.h"

#include "cases/hilbert.h"

typedef struct pair_list {
    own_matrix *seen, *in_view; /* with the scene, and with an empty one */
    const uint32_t *observer_order, *target_order;
    own_cast *casts;
} pair_list;

/* Here and below, i and j are places along the curve. */
static bool is_cast(const pair_list *pairs, size_t i, size_t j) {
    return (!pairs->seen->is_mutual || i < j) &&
           own_matrix_sees(pairs->in_view, pairs->observer_order[i], pairs->target_order[j]);
}

static void run_matrix(void *state) {
    own_matrix_run(((const pair_list *)state)->seen);
}

static bool sees_pair(const own_matrix *seen, uint32_t observer, uint32_t target) {
    const segcast_pairs pair = {.count = 1, .observer = &observer, .target = &target};
    uint8_t visible = 0;
    require(segcast_sight_pairs(seen->scene, &seen->observers,
                                seen->is_mutual ? NULL : &seen->targets, &pair, &visible,
                                &seen->options));
    return visible != 0;
}

/* Every bit of the matrix against the casts. A cast hits a corner that sight grazes, so a blocked
 * pair that is seen is asked about by itself. */
static size_t check_matrix(void *state) {
    const pair_list *pairs = state;
    const own_matrix *seen = pairs->seen;
    run_matrix(state);
    own_cast_run(pairs->casts);
    size_t differ = 0, pair = 0;
    for (size_t i = 0; i < seen->observers.count; i++) {
        for (size_t j = 0; j < seen->targets.count; j++) {
            size_t observer = pairs->observer_order[i], target = pairs->target_order[j];
            bool is_mirror = seen->is_mutual && j < i;
            bool expected = is_mirror ? own_matrix_sees(seen, target, observer)
                                      : is_cast(pairs, i, j) && pairs->casts->blocked[pair++] == 0;
            const bool found = own_matrix_sees(seen, observer, target);
            differ += found != expected && (expected || is_mirror ||
                                            !sees_pair(seen, (uint32_t)observer, (uint32_t)target));
        }
    }
    return differ;
}

static size_t count_pairs(const pair_list *pairs) {
    size_t count = 0;
    for (size_t i = 0; i < pairs->seen->observers.count; i++) {
        for (size_t j = 0; j < pairs->seen->targets.count; j++) {
            count += is_cast(pairs, i, j);
        }
    }
    return count;
}

static segcast_rays list_pairs(scope *memory, const pair_list *pairs) {
    const segcast_agents *from = &pairs->seen->observers, *to = &pairs->seen->targets;
    size_t count = count_pairs(pairs), pair = 0;
    float *x = scope_floats(memory, count), *end_x = scope_floats(memory, count);
    float *y = scope_floats(memory, count), *end_y = scope_floats(memory, count);
    float *z = from->z != NULL ? scope_floats(memory, 2 * count) : NULL;
    uint32_t *ids = from->id != NULL ? scope_wholes(memory, 2 * count) : NULL;
    for (size_t i = 0; i < from->count; i++) {
        for (size_t j = 0; j < to->count; j++) {
            if (!is_cast(pairs, i, j)) {
                continue;
            }
            size_t observer = pairs->observer_order[i], target = pairs->target_order[j];
            x[pair] = from->x[observer];
            y[pair] = from->y[observer];
            end_x[pair] = to->x[target];
            end_y[pair] = to->y[target];
            if (z != NULL) {
                z[pair] = from->z[observer];
                z[count + pair] = to->z[target];
            }
            if (ids != NULL) {
                ids[pair] = from->id[observer];
                ids[count + pair] = to->id[target];
            }
            pair++;
        }
    }
    return (segcast_rays){.count = count,
                          .x = x,
                          .y = y,
                          .end_x = end_x,
                          .end_y = end_y,
                          .z = z,
                          .end_z = z != NULL ? z + count : NULL,
                          .ignore = ids,
                          .ignore2 = ids != NULL ? ids + count : NULL};
}

static pair_list *find_pairs(cell *open, own_matrix *matrix) {
    pair_list *pairs = scope_allocate(&open->memory, 1, sizeof *pairs);
    *pairs = (pair_list){.seen = matrix,
                         .in_view = own_matrix_twin(open, matrix),
                         .observer_order = hilbert_order(&open->memory, &matrix->observers),
                         .target_order = hilbert_order(&open->memory, &matrix->targets)};
    pairs->in_view->scene = own_scene(open, &(segcast_segments){0});
    own_matrix_run(pairs->in_view);
    const segcast_rays rays = list_pairs(&open->memory, pairs);
    pairs->casts = own_cast_make(open, matrix->scene, &rays, ASK_BLOCKED);
    return pairs;
}

own_cast *pairs_as_rays(cell *open, own_matrix *matrix) {
    return find_pairs(open, matrix)->casts;
}

own_cast *pairs_add_matrix(cell *open, own_matrix *matrix) {
    pair_list *pairs = find_pairs(open, matrix);
    comparison_add(&open->timing, &(candidate){.name = "segcast",
                                               .items = pairs->casts->rays.count,
                                               .state = pairs,
                                               .run = run_matrix,
                                               .check = check_matrix,
                                               .exact = true});
    return pairs->casts;
}
