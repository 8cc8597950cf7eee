/* All segments within each probe's radius. */
#include "query/near/probes.h"

typedef struct query {
    sc_world world;
    const segcast_probes *probes;
    const segcast_overlap_list *list;
    bool counting;            /* nothing is written yet */
    size_t next[SC_MAX_JOBS]; /* each job's next entry */
} query;

typedef struct lister {
    const query *q;
    size_t first, next;     /* the wave's first probe, and the next entry */
    size_t ends[SC_PROBES]; /* by slot: the entry after its last, or 0 if it has none */
} lister;

/* A count that would wrap round stays above any capacity. */
static size_t saturated_sum(size_t a, size_t b) {
    return a + sc_minz(b, SIZE_MAX - a);
}

static void write_rows(lister *to, sc_neighbor_rows *rows) {
    const segcast_overlap_list *list = to->q->list;
    const size_t next = to->next, count = rows->count;
    const uint32_t first = (uint32_t)to->first;
    for (size_t row = 0; list->offsets && row < count; row++) {
        to->ends[rows->slot[row]] = next + row + 1;
    }
    if (next >= list->capacity) {
        return;
    }
    const size_t fitting = sc_minz(count, list->capacity - next);
    for (size_t row = 0; list->probe && row < fitting; row++) {
        rows->slot[row] += first;
    }
    sc_write_values(SC_OUTPUT(list, probe), next, fitting, rows->slot, sizeof *list->probe);
    sc_put_neighbors(&list->neighbors, next, rows, fitting);
}

static void flush(void *user, sc_neighbor_rows *rows) {
    lister *to = user;
    if (!to->q->counting) {
        write_rows(to, rows);
    }
    to->next = saturated_sum(to->next, rows->count);
    rows->count = 0;
}

static void write_offsets(const lister *from, size_t count, size_t offset) {
    const sc_output offsets = SC_OUTPUT(from->q->list, offsets);
    for (size_t slot = 0; offsets.base && !from->q->counting && slot < count; slot++) {
        sc_put_size(offsets, from->first + slot, offset);
        offset = sc_maxz(offset, from->ends[slot]);
    }
}

static size_t answer(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    query *q = work;
    sc_probe_wave *wave = SC_TAKE(&memory, sc_probe_wave);
    sc_neighbor_rows *rows = SC_TAKE(&memory, sc_neighbor_rows);
    lister *list = SC_TAKE(&memory, lister);
    list->q = q;
    list->next = q->next[job];
    rows->count = 0;
    rows->described = !q->counting && sc_wants_description(&q->list->neighbors);
    rows->flush = flush;
    rows->user = list;
    size_t first_bad = SIZE_MAX;
    for (list->first = first; list->first < end; list->first += wave->count) {
        const size_t offset = list->next;
        first_bad = sc_minz(sc_load_probes(wave, q->probes, list->first, end, 0), first_bad);
        memset(list->ends, 0, wave->count * sizeof *list->ends);
        q->world.kernels->near->overlaps(&q->world, wave, rows, memory);
        flush(list, rows);
        write_offsets(list, wave->count, offset);
    }
    q->next[job] = list->next;
    return first_bad;
}

SC_DEFINE_TASK(answer_task, answer,
               SC_ROOM(sizeof(sc_probe_wave)) + SC_ROOM(sizeof(sc_neighbor_rows)) +
                   SC_ROOM(sizeof(lister)) + SC_OVERLAPS_BYTES);

static segcast_status check_list(const segcast_overlap_list *list, const size_t *count) {
    if (!list || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(SC_CHECK_RESERVED(list));
    SC_TRY(sc_check_neighbors(&list->neighbors));
    return SC_BAD_STRIDE(list, offsets) || SC_BAD_STRIDE(list, probe) ? SEGCAST_BAD_STRIDE
                                                                      : SEGCAST_OK;
}

segcast_status segcast_overlaps(const segcast_scene *scene, const segcast_probes *probes,
                                const segcast_overlap_list *list, size_t *count,
                                const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_overlaps(scene, probes, list, count, options));
    query q = {.probes = probes, .list = list};
    SC_TRY(sc_world_of_scene(&q.world, scene, options));
    SC_TRY(sc_check_probes(probes));
    SC_TRY(check_list(list, count));
    options = q.world.options;
    /* Jobs must first count, to know where each one's entries go. */
    q.counting = sc_is_spread(options, probes->count, SC_PROBE_GRAIN);
    if (q.counting) {
        sc_run(options, probes->count, SC_PROBE_GRAIN, &answer_task, &q);
        sc_job_offsets(q.next);
        q.counting = false;
    }
    size_t first_bad = sc_run(options, probes->count, SC_PROBE_GRAIN, &answer_task, &q);
    *count = 0;
    for (size_t job = 0; job < SC_MAX_JOBS; job++) {
        *count = sc_maxz(*count, q.next[job]);
    }
    sc_put_size(SC_OUTPUT(list, offsets), probes->count, *count);
    return *count > list->capacity ? SEGCAST_NO_ROOM : sc_probe_status(options, first_bad);
}
