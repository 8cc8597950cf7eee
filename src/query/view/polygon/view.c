/* segcast_view: its checks, and its jobs. */
#include "engine/list.h"
#include "query/view/polygon/batch.h"

enum { GRAIN = SC_STOP_OBSERVERS };

typedef struct query {
    sc_world world;
    const segcast_agents *observers;
    const segcast_polygons *polygons;
} query;

static bool sees_anything(const segcast_agents *observers, size_t index) {
    return sc_agent_is_good(observers, index) && sc_agent_range(observers, index) > 0;
}

static size_t view_some(void *work, sc_cursor *cursor, size_t first, size_t end, sc_arena memory) {
    const query *asked = work;
    const segcast_agents *observers = asked->observers;
    const sc_output offsets = SC_OUTPUT(asked->polygons, offsets);
    sc_view_batch *batch = SC_TAKE(&memory, sc_view_batch);
    sc_view_batch_open(batch, &asked->world, asked->polygons, cursor->next, cursor->end);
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
            sc_list_mark(offsets, index++, writer->next);
            continue;
        }
        count = sc_view_batch_walk(batch, count, memory);
        for (size_t slot = 0; slot < count; slot++) {
            sc_view_batch_write(batch, slot, memory);
            sc_list_mark(offsets, index++, writer->next);
        }
    }
    cursor->next = writer->next;
    return first_bad;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_view_batch)) + SC_OUTLINE_BYTES);

static segcast_status check_polygons(const segcast_polygons *polygons) {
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
    if (asked.world.with_motion || asked.world.skip_end) {
        return SEGCAST_BAD_OPTION;
    }
    SC_TRY(sc_check_agents(observers));
    SC_TRY(check_polygons(polygons));
    const sc_output columns[] = {SC_OUTPUT(polygons, x), SC_OUTPUT(polygons, y),
                                 SC_OUTPUT(polygons, segment)};
    const sc_list list = {.capacity = polygons->capacity,
                          .offsets = SC_OUTPUT(polygons, offsets),
                          .columns = columns,
                          .column_count = sizeof columns / sizeof *columns,
                          .elements = observers->count,
                          .grain = GRAIN,
                          .lister = view_some,
                          .work = &asked,
                          .if_bad = SEGCAST_BAD_AGENT};
    return sc_write_list(asked.world.options, &list, count);
}
