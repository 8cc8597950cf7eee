#include "query/sight/casts.h"

#include "engine/sightline.h"

_Static_assert(SC_WAVE_BYTES(SC_SIGHT_WAVE) <= SC_CAST_BYTES, "lines take less than bodies");

sc_casts *sc_casts_take(sc_arena *memory, const sc_sight *sight, sc_pair_sink sink, void *context) {
    sc_casts *casts = SC_TAKE(memory, sc_casts);
    casts->sight = sight;
    casts->sink = sink;
    casts->context = context;
    casts->observers = (sc_column){NULL, 0};
    casts->shift = 0;
    casts->exposure = (sc_output){NULL, 0};
    casts->memory = *memory;
    casts->whole.count = casts->partial.count = casts->body_count = casts->seen_count = 0;
    casts->whole.scope = SC_IN_ALL;
    casts->partial.scope = SC_IN_ALL & ~SC_IN_STILL;
    return casts;
}

void sc_casts_deliver(sc_casts *casts) {
    casts->sink(casts->context, casts->seen, casts->seen_count);
    casts->seen_count = 0;
}

static inline uint32_t observer_of(const sc_casts *casts, sc_pair pair) {
    return sc_get_u32_or(casts->observers, pair.observer >> casts->shift, pair.observer);
}

/* Drops the bodies that the centres seen so far have made of no interest. */
static void drop_settled_bodies(sc_casts *casts) {
    const sc_sight *sight = casts->sight;
    sc_casts_deliver(casts);
    size_t kept = 0;
    for (size_t i = 0; i < casts->body_count; i++) {
        const sc_pair pair = casts->bodies[kept] = casts->bodies[i];
        kept += sight->seen_row ? !sc_sight_has_seen(sight, pair.target)
                                : sc_sight_is_nearer(sight, pair);
    }
    casts->body_count = kept;
}

static SC_NOINLINE void measure_bodies(sc_casts *casts) {
    if (casts->sight->nearest.base || casts->sight->seen_row) {
        drop_settled_bodies(casts);
    }
    const size_t count = casts->body_count;
    if (count == 0) {
        return;
    }
    sc_arena memory = casts->memory;
    sc_pair *agents = sc_take(&memory, SC_BODY_WAVE * sizeof *agents);
    float *exposure = sc_take(&memory, SC_BODY_WAVE * sizeof *exposure);
    for (size_t i = 0; i < count; i++) {
        agents[i] = (sc_pair){observer_of(casts, casts->bodies[i]), casts->bodies[i].target};
    }
    sc_measure_bodies(casts->sight, agents, count, exposure, memory);
    casts->body_count = 0;
    if (casts->seen_count + count >= SC_SIGHT_WAVE) {
        sc_casts_deliver(casts);
    }
    for (size_t i = 0; i < count; i++) {
        sc_put_float(casts->exposure, casts->bodies[i].observer, sc_maxf(exposure[i], 0));
        casts->seen[casts->seen_count] = casts->bodies[i];
        casts->seen_count += exposure[i] != SC_HIDDEN && !casts->exposure.base;
    }
}

static void push_body(sc_casts *casts, sc_pair pair) {
    casts->bodies[casts->body_count++] = pair;
    if (casts->body_count == SC_BODY_WAVE) {
        measure_bodies(casts);
    }
}

void sc_casts_push_target(sc_casts *casts, const sc_observer *observer, sc_target target,
                          sc_pair pair) {
    const sc_line path = {observer->x, observer->y, target.x, target.y};
    const bool is_body = target.radius > 0 && !sc_is_point(path);
    if (!(is_body && casts->exposure.base) && sc_in_cone(observer, target.x, target.y)) {
        sc_cast_queue *queue = &casts->whole;
        queue->path[queue->count] = path;
        queue->pair[queue->count] = pair;
        if (++queue->count == SC_SIGHT_WAVE) {
            sc_casts_flush(casts, queue);
        }
    } else if (is_body) {
        push_body(casts, pair);
    }
}

static inline sc_rise rise_of(const sc_casts *casts, sc_pair pair) {
    return (sc_rise){sc_agent_z(casts->sight->observers, observer_of(casts, pair)),
                     sc_agent_z(casts->sight->targets, pair.target)};
}

static void fill_filters(const sc_casts *casts, const sc_cast_queue *queue, sc_wave *wave) {
    const segcast_agents *observers = casts->sight->observers;
    const sc_column masks = SC_COLUMN(observers, mask), ids = SC_COLUMN(observers, id),
                    target_ids = SC_COLUMN(casts->sight->targets, id);
    wave->filtered = masks.base || ids.base || target_ids.base;
    for (size_t slot = 0; wave->filtered && slot < queue->count; slot++) {
        const uint32_t observer = observer_of(casts, queue->pair[slot]);
        wave->mask[slot] = sc_get_u32_or(masks, observer, SEGCAST_ALL_LAYERS);
        wave->ignore[slot] = sc_get_u32_or(ids, observer, SEGCAST_NONE);
        wave->ignore2[slot] = sc_get_u32_or(target_ids, queue->pair[slot].target, SEGCAST_NONE);
    }
    wave->has_z = observers->z != NULL;
    for (size_t slot = 0; wave->has_z && slot < queue->count; slot++) {
        wave->rise[slot] = rise_of(casts, queue->pair[slot]);
    }
}

static SC_NOINLINE void cast_queue(const sc_casts *casts, const sc_cast_queue *queue,
                                   uint32_t *blockers) {
    const size_t count = queue->count;
    sc_arena memory = casts->memory;
    sc_wave *wave = sc_wave_take(&memory, SC_SIGHT_WAVE);
    sc_wave_reset(wave, SC_ANY);
    wave->count = count;
    wave->scope = queue->scope;
    memcpy(wave->path, queue->path, count * sizeof *queue->path);
    memset(wave->segment, 0xFF, count * sizeof *wave->segment); /* SEGCAST_NONE */
    float *t = wave->t;
    for (size_t slot = 0; slot < count; slot++) {
        t[slot] = 1;
    }
    fill_filters(casts, queue, wave);
    sc_decide_sightlines(&casts->sight->world, wave);
    memcpy(blockers, wave->segment, count * sizeof *blockers);
}

/* Some of a body may show although its centre is hidden. */
static void queue_hidden_centres(sc_casts *casts, const sc_cast_queue *queue,
                                 const uint32_t *blockers) {
    const sc_sight *sight = casts->sight;
    for (size_t slot = 0; slot < queue->count; slot++) {
        const sc_pair pair = queue->pair[slot];
        const sc_target target = sc_read_target(sight->targets, pair.target);
        if (blockers[slot] == SEGCAST_NONE || target.radius == 0 ||
            sc_is_point(queue->path[slot])) {
            continue;
        }
        const sc_segment wall = sc_world_segment(&sight->world, blockers[slot]);
        const sc_rise rise = rise_of(casts, pair);
        if (!sc_hides_whole_body(&sight->world, &wall, queue->path[slot],
                                 sight->observers->z ? &rise : NULL, target)) {
            push_body(casts, pair);
        }
    }
}

void sc_casts_flush(sc_casts *casts, sc_cast_queue *queue) {
    uint32_t blockers[SC_SIGHT_WAVE];
    const size_t count = queue->count;
    if (count == 0) {
        return;
    }
    cast_queue(casts, queue, blockers);
    if (casts->seen_count + count >= SC_SIGHT_WAVE) {
        sc_casts_deliver(casts);
    }
    size_t seen = casts->seen_count;
    for (size_t slot = 0; slot < count; slot++) {
        casts->seen[seen] = queue->pair[slot];
        seen += blockers[slot] == SEGCAST_NONE;
    }
    casts->seen_count = seen;
    if (seen == SC_SIGHT_WAVE) {
        sc_casts_deliver(casts);
    }
    if (casts->sight->has_bodies) {
        queue_hidden_centres(casts, queue, blockers);
    }
    queue->count = 0;
}

void sc_casts_finish(sc_casts *casts) {
    sc_casts_flush(casts, &casts->partial);
    sc_casts_flush(casts, &casts->whole);
    measure_bodies(casts);
    sc_casts_deliver(casts);
}
