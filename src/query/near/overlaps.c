/* All segments within each probe's radius. */
#include "engine/list.h"
#include "query/near/probes.h"

typedef struct query {
    sc_world world;
    const segcast_probes *probes;
    const segcast_overlap_list *list;
} query;

typedef struct lister {
    const query *q;
    sc_cursor *cursor;
    size_t first;           /* the wave's first probe */
    size_t ends[SC_PROBES]; /* by slot: the entry after its last, or 0 if it has none */
} lister;

static void write_rows(lister *to, sc_neighbor_rows *rows) {
    const segcast_overlap_list *list = to->q->list;
    const size_t next = to->cursor->next, count = rows->count;
    const uint32_t first = (uint32_t)to->first;
    for (size_t row = 0; list->offsets && row < count; row++) {
        to->ends[rows->slot[row]] = next + row + 1;
    }
    const size_t fitting = sc_cursor_room(to->cursor, count);
    if (fitting == 0) {
        return;
    }
    for (size_t row = 0; list->probe && row < fitting; row++) {
        rows->slot[row] += first;
    }
    sc_write_values(SC_OUTPUT(list, probe), next, fitting, rows->slot, sizeof *list->probe);
    sc_put_neighbors(&list->neighbors, next, rows, fitting);
}

static void flush(void *user, sc_neighbor_rows *rows) {
    lister *to = user;
    write_rows(to, rows);
    sc_cursor_advance(to->cursor, rows->count);
    rows->count = 0;
}

static void write_offsets(const lister *from, size_t count, size_t offset) {
    const sc_output offsets = SC_OUTPUT(from->q->list, offsets);
    for (size_t slot = 0; offsets.base && slot < count; slot++) {
        offset = sc_maxz(offset, from->ends[slot]);
        sc_list_mark(offsets, from->first + slot, offset);
    }
}

static size_t answer(void *work, sc_cursor *cursor, size_t first, size_t end, sc_arena memory) {
    const query *q = work;
    sc_probe_wave *wave = SC_TAKE(&memory, sc_probe_wave);
    sc_neighbor_rows *rows = SC_TAKE(&memory, sc_neighbor_rows);
    lister *list = SC_TAKE(&memory, lister);
    list->q = q;
    list->cursor = cursor;
    rows->count = 0;
    rows->described = cursor->end > 0 && sc_wants_description(&q->list->neighbors);
    rows->flush = flush;
    rows->user = list;
    size_t first_bad = SIZE_MAX;
    for (list->first = first; list->first < end; list->first += wave->count) {
        const size_t offset = cursor->next;
        first_bad = sc_minz(sc_load_probes(wave, q->probes, list->first, end, 0), first_bad);
        memset(list->ends, 0, wave->count * sizeof *list->ends);
        sc_near_family[q->world.backend]->overlaps(&q->world, wave, rows, memory);
        flush(list, rows);
        write_offsets(list, wave->count, offset);
    }
    return first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_probe_wave)) + SC_ROOM(sizeof(sc_neighbor_rows)) +
              SC_ROOM(sizeof(lister)) + SC_OVERLAPS_BYTES);

static segcast_status check_list(const segcast_overlap_list *list, const size_t *count) {
    if (!list || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    SC_TRY(sc_check_neighbors(&list->neighbors));
    return SC_BAD_STRIDE(list, offsets) || SC_BAD_STRIDE(list, probe) ? SEGCAST_BAD_STRIDE
                                                                      : SEGCAST_OK;
}

segcast_status segcast_overlaps(const segcast_scene *scene, const segcast_probes *probes,
                                const segcast_overlap_list *list, size_t *count,
                                const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_overlaps(scene, probes, list, count, options));
    query q = {.probes = probes, .list = list};
    SC_TRY(sc_open_proximity(&q.world, scene, probes, options));
    SC_TRY(check_list(list, count));
    options = q.world.options;
    if (options->max_per_ray || options->one_per_collidable) {
        return SEGCAST_BAD_OPTION;
    }
    const sc_list entries = {.capacity = list->capacity,
                             .offsets = SC_OUTPUT(list, offsets),
                             .elements = probes->count,
                             .grain = SC_PROBE_GRAIN,
                             .lister = answer,
                             .work = &q,
                             .if_bad = SEGCAST_BAD_PROBE};
    return sc_write_list(options, &entries, count);
}
