/* Sight as lists, of which none is ever sorted. Those of a small crowd are read off its matrix.
 * Otherwise each block of targets gives an observer a run, in rising order. The runs are counted,
 * and kept in the shared memory if they fit; if not, they are found again once each list's place is
 * known. */
#include "query/sight/sight.h"

enum {
    MAX_KEPT = 1 << 30, /* words, so that their count fits a long */
    MOST_MATRIX_BYTES = 4 << 20,
    MATRIX_GRAIN = 256
};

typedef struct lists {
    const sc_sight *sight;
    sc_output offsets, targets;
    /* Whichever is used is in the shared memory. */
    unsigned char *matrix;
    size_t words; /* in a row of that */
    uint32_t *kept;
    long room;       /* in words */
    sc_atomic found; /* words; it stops soon after passing the room */
} lists;

static size_t get_offset(const lists *out, size_t index) {
    return sc_get_size(sc_written(out->offsets), index);
}

/* While the lists are counted, offsets[i + 1] is observer i's count. */
static void advance(const lists *out, size_t observer, size_t count) {
    sc_put_size(out->offsets, observer + 1, get_offset(out, observer + 1) + count);
}

static void count_runs(void *context, const uint32_t *runs, size_t words) {
    lists *out = context;
    if (sc_peek(&out->found) <= out->room) {
        const long first = sc_fetch_add(&out->found, (long)words);
        if (first + (long)words <= out->room) {
            memcpy(out->kept + first, runs, words * sizeof *runs);
        }
    }
    for (const uint32_t *run = runs; run < runs + words; run += SC_RUN_HEAD + run[1]) {
        advance(out, run[0], run[1]);
    }
}

/* Merges a run into its list, from the top. Until a list is whole, its last entry holds the number
 * of entries that it has. */
static void fill_run(const lists *out, uint32_t observer, const uint32_t *targets, size_t count) {
    const size_t start = get_offset(out, observer),
                 last = get_offset(out, (size_t)observer + 1) - 1;
    if (count <= last - start) {
        size_t old = sc_get_u32(sc_written(out->targets), last);
        sc_put_u32(out->targets, last, (uint32_t)(old + count));
        while (count > 0 && old > 0) {
            const uint32_t mine = targets[count - 1],
                           other = sc_get_u32(sc_written(out->targets), start + old - 1);
            sc_put_u32(out->targets, start + old + count - 1, mine > other ? mine : other);
            count -= mine > other;
            old -= mine <= other;
        }
    }
    sc_write_values(out->targets, start, count, targets, sizeof *targets);
}

static void fill_runs(void *out, const uint32_t *runs, size_t words) {
    for (const uint32_t *run = runs; run < runs + words; run += SC_RUN_HEAD + run[1]) {
        fill_run(out, run[0], run + SC_RUN_HEAD, run[1]);
    }
}

static void fill_from_runs(sc_sight *sight, lists *out) {
    for (size_t i = 0; i < sight->observers->count; i++) {
        if (get_offset(out, i + 1) > get_offset(out, i)) {
            sc_put_u32(out->targets, get_offset(out, i + 1) - 1, 0);
        }
    }
    const long found = sc_peek(&out->found);
    if (found > out->room) {
        sight->run_sink = fill_runs;
        sc_sight_run(sight, NULL, out);
    } else {
        fill_runs(out, out->kept, (size_t)found);
    }
}

static const unsigned char *row_of(const lists *out, size_t observer) {
    return out->matrix + observer * out->words * sizeof(uint64_t);
}

static size_t count_rows(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job, (void)memory;
    const lists *out = work;
    for (size_t i = first; i < end; i++) {
        advance(out, i,
                sc_sight_family[out->sight->world.backend]->count_bits(row_of(out, i), out->words));
    }
    return SIZE_MAX;
}

static size_t fill_from_rows(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    (void)job;
    const lists *out = work;
    uint32_t *list = sc_take(&memory, (SC_LISTED_WORDS * 64 + SC_PAD) * sizeof *list);
    for (size_t i = first; i < end; i++) {
        const size_t count = sc_sight_family[out->sight->world.backend]->list_bits(
            row_of(out, i), out->words, NULL, list);
        sc_write_values(out->targets, get_offset(out, i), count, list, sizeof *list);
    }
    return SIZE_MAX;
}

SC_TASK_TAKES(SC_ROOM((SC_LISTED_WORDS * 64 + SC_PAD) * sizeof(uint32_t)));

static segcast_status check_sightings(const segcast_sightings *sightings, const size_t *count) {
    if (!sightings || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    if (!sightings->offsets || (!sightings->target && sightings->capacity > 0)) {
        return SEGCAST_MISSING_COLUMN;
    }
    return SC_BAD_STRIDE(sightings, offsets) || SC_BAD_STRIDE(sightings, target)
               ? SEGCAST_BAD_STRIDE
               : SEGCAST_OK;
}

/* Opens the workspace, and leaves each observer's count in the offsets. */
static segcast_status count_lists(sc_sight *sight, lists *out, size_t capacity) {
    const size_t observers = sight->observers->count;
    const uint64_t matrix_bytes = (uint64_t)observers * out->words * sizeof(uint64_t);
    const bool is_small = out->words <= SC_LISTED_WORDS && matrix_bytes <= MOST_MATRIX_BYTES &&
                          sight->method == SC_BY_ESTIMATE;
    const uint64_t run_words =
        (uint64_t)sc_minz(capacity, MAX_KEPT) * 9 / 8 + (uint64_t)observers * 4 * SC_RUN_HEAD;
    SC_TRY(sc_sight_begin(sight, is_small ? matrix_bytes : run_words * sizeof(uint32_t)));
    for (size_t i = 0; i <= observers; i++) {
        sc_put_size(out->offsets, i, 0);
    }
    const sc_arena spare = sc_sight_spare(sight);
    if (is_small && matrix_bytes <= sc_arena_left(spare)) {
        out->matrix = spare.next;
        sc_sight_fill_matrix(sight, out->matrix, out->words * sizeof(uint64_t));
        sc_run(&sight->workspace, observers, MATRIX_GRAIN, count_rows, out);
    } else {
        out->kept = (void *)spare.next;
        out->room = (long)sc_minz(sc_arena_left(spare) / sizeof(uint32_t), MAX_KEPT);
        sight->run_sink = count_runs;
        sc_sight_run(sight, NULL, out);
    }
    return SEGCAST_OK;
}

segcast_status sc_sight_lists(sc_sight *sight, const segcast_sightings *sightings, size_t *count) {
    SC_TRY(check_sightings(sightings, count));
    lists out = {.sight = sight,
                 .offsets = SC_OUTPUT(sightings, offsets),
                 .targets = SC_OUTPUT(sightings, target),
                 .words = (sight->targets->count + 63) / 64};
    SC_TRY(count_lists(sight, &out, sightings->capacity));
    uint64_t total = 0; /* It can outgrow a 32-bit size_t. */
    for (size_t i = 1; i <= sight->observers->count; i++) {
        total += get_offset(&out, i);
        sc_put_size(out.offsets, i, (size_t)total);
    }
    *count = total < SIZE_MAX ? (size_t)total : SIZE_MAX;
    if (total > sightings->capacity) {
        sc_workspace_close(&sight->workspace);
        return SEGCAST_NO_ROOM;
    }
    if (out.matrix) {
        sc_run(&sight->workspace, sight->observers->count, MATRIX_GRAIN, fill_from_rows, &out);
    } else if (total > 0) {
        fill_from_runs(sight, &out);
    }
    return sc_sight_end(sight);
}

segcast_status segcast_sight_lists(const segcast_scene *scene, const segcast_agents *observers,
                                   const segcast_agents *targets,
                                   const segcast_sightings *sightings, size_t *count,
                                   const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(
        segcast_sight_lists(scene, observers, targets, sightings, count, options));
    sc_sight sight;
    SC_TRY(sc_sight_open(&sight, scene, observers, targets, options));
    return sc_sight_lists(&sight, sightings, count);
}
