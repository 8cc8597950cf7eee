/* segcast_view: its checks, and its jobs. */
#include "query/view/polygon/batch.h"

enum { GRAIN = SC_STOP_OBSERVERS };

typedef struct query {
    sc_world world;
    const segcast_agents *observers;
    const segcast_polygons *polygons;
    /* Jobs first write to shares of the columns, and are then moved together. If a share proves too
     * small, they run again, each from its final place. */
    bool placed;
    size_t starts[SC_MAX_JOBS], counts[SC_MAX_JOBS], ends[SC_MAX_JOBS];
    bool overflowed[SC_MAX_JOBS];
} query;

static bool sees_anything(const segcast_agents *observers, size_t index) {
    return sc_agent_is_good(observers, index) && sc_agent_range(observers, index) > 0;
}

static size_t share_start(const query *asked, size_t observer) {
    const size_t capacity = asked->polygons->capacity, count = asked->observers->count;
    return observer == count ? capacity : capacity / count * observer;
}

static size_t view_some(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    query *asked = work;
    const segcast_agents *observers = asked->observers;
    const sc_output offsets = SC_OUTPUT(asked->polygons, offsets);
    const size_t start = asked->placed ? asked->starts[job] : share_start(asked, first);
    sc_view_batch *batch = SC_TAKE(&memory, sc_view_batch);
    sc_view_batch_open(batch, &asked->world, asked->polygons, start,
                       asked->placed ? start + asked->counts[job] : share_start(asked, end));
    const sc_writer *writer = &batch->ring.writer;
    size_t first_bad = SIZE_MAX;
    for (size_t index = first; index < end;) {
        const size_t most = sc_minz(batch->size, end - index);
        size_t count = 0;
        for (; count < most && sees_anything(observers, index + count); count++) {
            sc_view_batch_set(batch, count, sc_read_observer(observers, index + count));
        }
        if (count == 0) {
            first_bad = sc_agent_is_good(observers, index) ? first_bad : sc_minz(first_bad, index);
            sc_put_size(offsets, ++index, writer->next);
            continue;
        }
        count = sc_view_batch_walk(batch, count, memory);
        for (size_t slot = 0; slot < count; slot++) {
            sc_view_batch_write(batch, slot, memory);
            sc_put_size(offsets, ++index, writer->next);
        }
    }
    asked->starts[job] = start;
    asked->counts[job] = writer->next - start;
    asked->ends[job] = end;
    asked->overflowed[job] = writer->next > writer->end;
    return first_bad;
}

SC_DEFINE_TASK(view_task, view_some, SC_ROOM(sizeof(sc_view_batch)) + SC_VIEW_BATCH_BYTES);

static void move_down(sc_output column, size_t to, size_t from, size_t count) {
    for (size_t i = 0; column.base && i < count; i++) {
        sc_put_u32(column, to + i, sc_get_u32(sc_written(column), from + i));
    }
}

/* Gives each job its final place and offsets, and with `move`, moves its vertices there. */
static void close_gaps(query *asked, bool move) {
    const segcast_polygons *polygons = asked->polygons;
    const sc_output offsets = SC_OUTPUT(polygons, offsets);
    size_t total = asked->counts[0];
    for (size_t job = 1; job < SC_MAX_JOBS && asked->ends[job] > 0; job++) {
        const size_t start = asked->starts[job], count = asked->counts[job];
        for (size_t i = asked->ends[job - 1] + 1; i <= asked->ends[job]; i++) {
            size_t offset;
            memcpy(&offset, offsets.base + i * offsets.step, sizeof offset);
            sc_put_size(offsets, i, offset - start + total);
        }
        if (move) {
            move_down(SC_OUTPUT(polygons, x), total, start, count);
            move_down(SC_OUTPUT(polygons, y), total, start, count);
            move_down(SC_OUTPUT(polygons, segment), total, start, count);
        }
        asked->starts[job] = total;
        total += count;
    }
}

static segcast_status check_polygons(const segcast_polygons *polygons) {
    SC_TRY(polygons->reserved_word ? SEGCAST_RESERVED_NOT_ZERO : SC_CHECK_RESERVED(polygons));
    if (!polygons->offsets || (polygons->capacity > 0 && !(polygons->x && polygons->y))) {
        return SEGCAST_MISSING_COLUMN;
    }
    if (SC_BAD_STRIDE(polygons, offsets) || SC_BAD_STRIDE(polygons, x) ||
        SC_BAD_STRIDE(polygons, y) || SC_BAD_STRIDE(polygons, segment)) {
        return SEGCAST_BAD_STRIDE;
    }
    const sc_box box = sc_polygons_box(polygons);
    bool good = sc_valid_point(box.low_x, box.low_y) && sc_valid_point(box.high_x, box.high_y) &&
                box.low_x <= box.high_x && box.low_y <= box.high_y && polygons->tolerance >= 0 &&
                polygons->tolerance <= 1;
    return good ? SEGCAST_OK : SEGCAST_BAD_OPTION;
}

segcast_status segcast_view(const segcast_scene *scene, const segcast_agents *observers,
                            const segcast_polygons *polygons, size_t *count,
                            const segcast_query_options *options) {
    SC_IN_DEFAULT_FLOAT_STATE(segcast_view(scene, observers, polygons, count, options));
    if (!observers || !polygons || !count) {
        return SEGCAST_NULL_ARGUMENT;
    }
    query asked = {.observers = observers, .polygons = polygons};
    SC_TRY(sc_world_of_scene(&asked.world, scene, options));
    SC_TRY(sc_check_agents(observers));
    SC_TRY(check_polygons(polygons));
    options = asked.world.options;
    sc_put_size(SC_OUTPUT(polygons, offsets), 0, 0);
    const size_t first_bad = sc_run(options, observers->count, GRAIN, &view_task, &asked);
    bool overflowed = false;
    size_t total = 0;
    for (size_t job = 0; job < SC_MAX_JOBS; job++) {
        total += asked.counts[job];
        overflowed |= asked.overflowed[job];
    }
    close_gaps(&asked, !overflowed);
    const bool fits = total <= polygons->capacity;
    *count = total;
    if (!fits) {
        return SEGCAST_NO_ROOM;
    }
    if (overflowed) {
        asked.placed = true;
        sc_run(options, observers->count, GRAIN, &view_task, &asked);
    }
    if (first_bad == SIZE_MAX) {
        return SEGCAST_OK;
    }
    sc_report_index(options->bad_index, first_bad);
    return SEGCAST_BAD_AGENT;
}
