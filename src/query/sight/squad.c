/* A small mutual crowd, whose pairs are listed sooner than any block is filled. */
#include "query/sight/casts.h"

/* A distance squared is off by less than 2^-50 of itself. Only a near tie gets the exact test. */
static size_t run_squad(void *work, size_t job, size_t first, size_t count, sc_arena memory) {
    (void)job, (void)first;
    const sc_sight *sight = work;
    sc_casts *casts = sc_casts_take(&memory, sight, sight->sink, sight->context);
    sc_cast_queue *queue = &casts->whole;
    float x[SC_SQUAD], y[SC_SQUAD];
    sc_read_words(SC_COLUMN(sight->observers, x), 0, count, x);
    sc_read_words(SC_COLUMN(sight->observers, y), 0, count, y);
    const float range = sc_agent_range(sight->observers, 0);
    const double least2 = (double)range * range * (1 - 0x1p-48),
                 most2 = (double)range * range * (1 + 0x1p-48);
    for (uint32_t i = 0; i + 1 < count; i++) {
        if (queue->count + count - i > SC_SIGHT_WAVE) {
            sc_casts_flush(casts, queue);
        }
        const uint32_t id = sc_agent_id(sight->observers, i);
        uint64_t in_range = 0;
        for (uint32_t j = i + 1; j < count; j++) {
            const double dx = (double)x[j] - x[i], dy = (double)y[j] - y[i];
            in_range |= (uint64_t)(dx * dx + dy * dy <= most2) << j;
        }
        size_t at = queue->count;
        for (; in_range != 0; in_range &= in_range - 1) {
            const uint32_t j = sc_lowest_bit64(in_range);
            const double dx = (double)x[j] - x[i], dy = (double)y[j] - y[i];
            if ((dx * dx + dy * dy < least2 ||
                 sc_in_range(&(sc_observer){.x = x[i], .y = y[i], .range = range},
                             (sc_target){x[j], y[j], 0})) &&
                !sc_sight_skips(sight, id, j)) {
                queue->path[at] = (sc_line){x[i], y[i], x[j], y[j]};
                queue->pair[at++] = (sc_pair){i, j};
            }
        }
        queue->count = at;
    }
    sc_casts_finish(casts);
    return SIZE_MAX;
}

SC_TASK_TAKES(SC_ROOM(sizeof(sc_casts)) + SC_CAST_BYTES);

void sc_run_squad(sc_sight *sight) {
    sc_run(&sight->workspace, sight->observers->count, SC_SQUAD, run_squad, sight);
}
