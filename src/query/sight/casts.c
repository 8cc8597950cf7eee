#include "query/sight/casts.h"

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
                                   uint32_t *blockers) {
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
    memcpy(blockers, wave->segment, count * sizeof *blockers);
}

/* Whether the wall that hides a body's centre hides its side points too. A thin wall that crosses
 * the way to the centre enters the triangle of observer, centre and side point. Unless it ends in
 * there, it leaves by the way to the side point or the way from the centre, and either hides that
 * point. No end is in there if both are further from the line of sight than a side point can be. */
static bool hides_whole_body(const sc_world *world, uint32_t blocker, sc_line path,
                             sc_target body) {
    const sc_segment wall = sc_world_segment(world, blocker);
    const double dx = (double)path.bx - path.ax, dy = (double)path.by - path.ay;
    const double ax = (double)wall.line.ax - path.ax, ay = (double)wall.line.ay - path.ay;
    const double bx = (double)wall.line.bx - path.ax, by = (double)wall.line.by - path.ay;
    const double sizes = fabs(ax) + fabs(ay) + fabs(bx) + fabs(by) + sc_larger_axis(body.x, body.y);
    const double reach = body.radius * (1 + 0x1p-16) + sizes * 0x1p-21 + 0x1p-98;
    const double across = sc_mind(fabs(dx * ay - dy * ax), fabs(dx * by - dy * bx));
    return (across * across > reach * reach * (dx * dx + dy * dy)) & (wall.radius == 0) &
           !(wall.flags & SC_ONE_SIDED) & !world->skip_start & !world->skip_end;
}

/* Reports each body that its cast has shown, and gives the others their next cast, if any. */
static void advance_bodies(sc_casts *casts, const sc_cast_queue *queue, size_t count,
                           const uint32_t *blockers) {
    const sc_sight *sight = casts->sight;
    uint32_t known = SEGCAST_NONE;
    for (size_t slot = 0; slot < count; slot++) {
        const sc_pair pair = queue->pair[slot];
        sc_line path = queue->path[slot];
        unsigned stage = queue->stage[slot];
        const bool clear = blockers[slot] == SEGCAST_NONE;
        if (clear && (stage == SC_CENTRE || stage % 2 == 1)) {
            sc_casts_report(casts, pair);
            continue;
        }
        const sc_target target = sc_read_target(sight->targets, pair.target);
        if (clear) {
            path.ax = target.x, path.ay = target.y;
            stage++;
        } else if (stage / 2 == SC_LEFT_SIDE || target.radius == 0 ||
                   (stage == SC_CENTRE &&
                    hides_whole_body(&sight->world, blockers[slot], path, target))) {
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
    uint32_t blockers[SC_SIGHT_WAVE];
    const size_t count = queue->count;
    cast_queue(casts, queue, blockers);
    queue->count = 0;
    if (casts->sight->has_bodies) {
        advance_bodies(casts, queue, count, blockers);
        return;
    }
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
