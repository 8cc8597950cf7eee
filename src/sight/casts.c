#include "sight/casts.h"

enum { NO_STAGE = 2 * SC_TARGET_POINTS };

sc_casts *sc_casts_take(sc_arena *memory, const sc_sight *sight, sc_pair_sink sink, void *context) {
    sc_casts *casts = SC_TAKE(memory, sc_casts);
    casts->sight = sight;
    casts->sink = sink;
    casts->context = context;
    casts->given = NULL;
    casts->memory = *memory;
    casts->observer = (sc_observer){0};
    casts->whole.count = casts->partial.count = casts->seen_count = 0;
    casts->whole.scope = SC_IN_ALL;
    casts->partial.scope = SC_IN_ALL & ~SC_IN_STILL;
    return casts;
}

void sc_casts_deliver(sc_casts *casts) {
    casts->sink(casts->context, casts->seen, casts->seen_count);
    casts->seen_count = 0;
}

static inline uint32_t observer_of(const sc_casts *casts, sc_pair pair) {
    return casts->given ? sc_get_u32(SC_COLUMN(casts->given, observer), pair.observer)
                        : pair.observer;
}

/* The stage of the cast to the first point from `point` on that is in the cone, or NO_STAGE. */
static unsigned aim_from(const sc_observer *observer, sc_target target, unsigned point,
                         sc_line *path) {
    while (point < SC_TARGET_POINTS && !sc_aim_at_target(observer, target, point, path)) {
        point++;
    }
    return 2 * point;
}

void sc_casts_push_target(sc_casts *casts, const sc_observer *observer, sc_target target,
                          sc_pair pair) {
    sc_line path;
    const unsigned stage = aim_from(observer, target, SC_CENTRE, &path);
    if (stage != NO_STAGE) {
        sc_casts_push(casts, &casts->whole, pair, path, stage);
    }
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
}

static SC_NOINLINE void cast_queue(const sc_casts *casts, const sc_cast_queue *queue,
                                   uint8_t *clear) {
    const sc_world *world = &casts->sight->world;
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
    world->kernels->cast(world, wave);
    const uint32_t *segments = wave->segment;
    for (size_t slot = 0; slot < count; slot++) {
        clear[slot] = segments[slot] == SEGCAST_NONE;
    }
}

/* Reports each body that its cast has shown, and gives the others their next cast, if any. */
static void advance_bodies(sc_casts *casts, const sc_cast_queue *queue, size_t count,
                           const uint8_t *clear) {
    const sc_sight *sight = casts->sight;
    uint32_t known = SEGCAST_NONE;
    for (size_t slot = 0; slot < count; slot++) {
        const sc_pair pair = queue->pair[slot];
        sc_line path = queue->path[slot];
        unsigned stage = queue->stage[slot];
        if (clear[slot] && (stage == SC_CENTRE || stage % 2 == 1)) {
            sc_casts_report(casts, pair);
            continue;
        }
        const sc_target target = sc_read_target(sight->targets, pair.target);
        if (clear[slot]) {
            path.ax = target.x, path.ay = target.y;
            stage++;
        } else if (stage / 2 == SC_LEFT_SIDE) {
            continue;
        } else {
            if (known != observer_of(casts, pair)) {
                known = observer_of(casts, pair);
                sc_reread_observer(&casts->observer, sight->observers, known);
            }
            stage = aim_from(&casts->observer, target, stage / 2 + 1, &path);
        }
        if (stage != NO_STAGE) {
            sc_cast_queue *next = &casts->whole;
            const size_t at = next->count++;
            next->path[at] = path, next->pair[at] = pair, next->stage[at] = (uint8_t)stage;
        }
    }
}

/* Casts a queue once. A body's next cast goes to the whole queue, which must have room for it. */
static void cast_once(sc_casts *casts, sc_cast_queue *queue) {
    uint8_t clear[SC_SIGHT_WAVE];
    const size_t count = queue->count;
    cast_queue(casts, queue, clear);
    queue->count = 0;
    if (casts->sight->has_bodies) {
        advance_bodies(casts, queue, count, clear);
        return;
    }
    if (casts->seen_count + count >= SC_SIGHT_WAVE) {
        sc_casts_deliver(casts);
    }
    size_t seen = casts->seen_count;
    for (size_t slot = 0; slot < count; slot++) {
        casts->seen[seen] = queue->pair[slot];
        seen += clear[slot];
    }
    casts->seen_count = seen;
    if (seen == SC_SIGHT_WAVE) {
        sc_casts_deliver(casts);
    }
}

static void drain(sc_casts *casts, sc_cast_queue *queue, size_t most_left) {
    while (queue->count > most_left) {
        cast_once(casts, queue);
    }
}

void sc_casts_make_room(sc_casts *casts, sc_cast_queue *queue) {
    if (queue == &casts->partial) {
        drain(casts, &casts->whole,
              casts->sight->has_bodies ? SC_SIGHT_WAVE - queue->count : SIZE_MAX);
        drain(casts, queue, 0);
    }
    drain(casts, &casts->whole, queue == &casts->whole ? SC_SIGHT_WAVE / 2 : SC_SIGHT_WAVE - 1);
}

void sc_casts_finish(sc_casts *casts) {
    sc_casts_make_room(casts, &casts->partial);
    drain(casts, &casts->whole, 0);
    sc_casts_deliver(casts);
}
