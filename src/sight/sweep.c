#include "engine/scenery.h"
#include "engine/sight.h"
#include "exact/contact.h"
#include "sight/sight.h"

enum {
    FEW_CANDIDATES = 12, /* fewer are cast sooner than surveyed */
    FEW_RAYS = 1024,     /* fewer are cast sooner than any scenery is gathered */
    RAYS_PER_MEMBER = 2, /* that must stand to be saved, to pay for gathering it */
    SAMPLE_STEP = 32,    /* from one observer whose rays are counted to the next */
    HELD_PAIRS = 512
};

typedef struct sweep {
    sc_tile tile;
    sc_scenery scenery;
    sc_candidates candidates;
    sc_findings found;
    sc_sight *sight;
    sc_crowd platoon;
    sc_audience audience; /* the platoon's rays, to any target */
    bool has_scenery;
    size_t waiting_count;
    sc_pair waiting[SC_WAVE]; /* to be cast; each target is given by its place */
    size_t pair_count;
    sc_pair pairs[HELD_PAIRS]; /* visible, and on their way to the sink */
} sweep;

static void deliver(sweep *job) {
    sc_sight *sight = job->sight;
    sc_lock(&sight->lock);
    sight->sink(sight->context, job->pairs, job->pair_count);
    if (sight->mutual) {
        for (sc_pair *pair = job->pairs; pair < job->pairs + job->pair_count; pair++) {
            *pair = (sc_pair){pair->target, pair->observer};
        }
        sight->sink(sight->context, job->pairs, job->pair_count);
    }
    sc_unlock(&sight->lock);
    job->pair_count = 0;
}

SC_INLINE void report(sweep *job, uint32_t observer, const uint32_t *words, size_t count) {
    for (size_t i = 0; job->sight->seen_row && i < count; i++) {
        sc_close_target(&job->tile, words[i] & SC_PLACE);
    }
    while (count > 0) {
        size_t taken = sc_minz(count, HELD_PAIRS - job->pair_count);
        sc_pair *pairs = job->pairs + job->pair_count;
        for (size_t i = 0; i < taken; i++) {
            pairs[i] = (sc_pair){observer, job->tile.agent[words[i] & SC_PLACE]};
        }
        words += taken, count -= taken;
        job->pair_count += taken;
        if (job->pair_count == HELD_PAIRS) {
            deliver(job);
        }
    }
}

static SC_NOINLINE void cast_waiting(sweep *job) {
    const sc_sight *sight = job->sight;
    const segcast_agents observers = *sight->observers;
    const sc_tile *tile = &job->tile;
    SC_ALIGNED unsigned char room[SC_WAVE_BYTES(SC_WAVE)];
    sc_wave *wave = sc_wave_take(&(sc_arena){room, room + sizeof room}, SC_WAVE);
    sc_wave_reset(wave, SC_ANY);
    wave->count = job->waiting_count;
    wave->filtered = observers.mask || observers.id || sight->targets->id;
    for (size_t slot = 0; slot < wave->count; slot++) {
        size_t agent = job->waiting[slot].observer, place = job->waiting[slot].target;
        sc_box spot = sc_agent_spot(&observers, agent);
        sc_wave_aim(wave, slot, (sc_line){spot.low_x, spot.low_y, tile->x[place], tile->y[place]});
        wave->mask[slot] = sc_get_u32_or(SC_COLUMN(&observers, mask), agent, SEGCAST_ALL_LAYERS);
        wave->ignore[slot] = sc_get_u32_or(SC_COLUMN(&observers, id), agent, SEGCAST_NONE);
        wave->ignore2[slot] = tile->id[place];
    }
    sight->world.kernels->cast(&sight->world, wave);
    size_t clear = 0;
    for (size_t slot = 0; slot < wave->count; slot++) {
        job->waiting[clear] = job->waiting[slot];
        clear += wave->segment[slot] == SEGCAST_NONE;
    }
    for (size_t i = 0; i < clear; i++) {
        report(job, job->waiting[i].observer, &job->waiting[i].target, 1);
    }
    job->waiting_count = 0;
}

/* Both gazes of an observer notice a close target, and so do both agents of a mutual pair. */
static bool is_due(const sweep *job, const sc_gaze *gaze, uint32_t agent, uint32_t word) {
    const sc_sight *sight = job->sight;
    size_t place = word & SC_PLACE;
    uint32_t target = job->tile.agent[place];
    if ((word & SC_CLOSE) && (gaze->behind || (sight->one_crowd && target == agent) ||
                              (sight->mutual && target < agent))) {
        return false;
    }
    return sc_in_view(&gaze->observer, job->tile.x[place], job->tile.y[place]);
}

static void queue_casts(sweep *job, const sc_gaze *gaze, uint32_t agent, const uint32_t *words,
                        size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (SC_RARELY((words[i] & SC_VIEW_UNSURE) && !is_due(job, gaze, agent, words[i]))) {
            continue;
        }
        job->waiting[job->waiting_count++] = (sc_pair){agent, words[i] & SC_PLACE};
        if (job->waiting_count == SC_WAVE) {
            cast_waiting(job);
        }
    }
}

static void admit_id(sc_audience *audience, uint32_t id) {
    if (id != SEGCAST_NONE) {
        audience->low_id = id < audience->low_id ? id : audience->low_id;
        audience->high_id = id > audience->high_id ? id : audience->high_id;
    }
}

/* `rays` is a guess at how many casts it can save. */
static SC_NOINLINE void gather_scenery(sweep *job, size_t rays) {
    const sc_tile *tile = &job->tile;
    sc_audience audience = job->audience;
    sc_box ends = audience.starts;
    for (size_t place = 0; place < tile->count; place++) {
        float x = tile->x[place], y = tile->y[place];
        ends = sc_box_union(ends, (sc_box){x, y, x, y});
        admit_id(&audience, tile->id[place]);
    }
    audience.paths = ends;
    sc_gather_scenery(&job->scenery, &job->sight->world, &audience, rays / RAYS_PER_MEMBER);
    job->has_scenery = job->scenery.count > 0 || job->scenery.horizon > 0;
}

static void look(sweep *job, const sc_gaze *gaze, size_t rank) {
    const sc_kernels *kernels = job->sight->world.kernels;
    uint32_t agent = job->platoon.order[rank];
    sc_candidates *candidates = &job->candidates;
    const sc_findings *found = &job->found;
    kernels->sight->notice(&job->tile, gaze, candidates);
    while (job->has_scenery && candidates->count >= FEW_CANDIDATES) {
        kernels->sight->survey(&job->tile, gaze, &job->scenery, candidates, &job->found);
        report(job, agent, found->seen.word, found->seen.count);
        queue_casts(job, gaze, agent, found->unsure.word, found->unsure.count);
    }
    queue_casts(job, gaze, agent, candidates->word, candidates->count);
}

static sc_gaze gaze_ahead(const sweep *job, size_t rank) {
    sc_gaze gaze = {sc_read_observer(job->sight->observers, job->platoon.order[rank]), 0, 1, false};
    if (gaze.observer.has_cone) {
        sc_unit(gaze.observer.facing_x, gaze.observer.facing_y, &gaze.ahead_x, &gaze.ahead_y);
    }
    return gaze;
}

/* Turns a gaze round, if that is still to do. A mutual pair is left to the agent that has the other
 * ahead. */
static bool turn_round(const sweep *job, sc_gaze *gaze) {
    const double narrow = 0.01; /* a cone with a greater cosine is all ahead, despite rounding */
    gaze->behind = !gaze->behind && !job->sight->mutual &&
                   !(gaze->observer.has_cone && gaze->observer.cosine > narrow);
    return gaze->behind;
}

static size_t guess_rays(sweep *job) {
    const size_t observers = job->platoon.count;
    size_t rays = 0;
    if (observers * job->tile.count < FEW_RAYS) {
        return 0;
    }
    for (size_t rank = 0; rank < observers; rank += SAMPLE_STEP) {
        sc_gaze gaze = gaze_ahead(job, rank);
        do {
            job->sight->world.kernels->sight->notice(&job->tile, &gaze, &job->candidates);
            if (job->candidates.count >= FEW_CANDIDATES) {
                rays += job->candidates.count * sc_minz(SAMPLE_STEP, observers - rank);
            }
        } while (turn_round(job, &gaze));
    }
    return rays;
}

static void sweep_tile(sweep *job) {
    sc_finish_tile(&job->tile);
    size_t rays = guess_rays(job);
    job->has_scenery = false;
    if (rays >= FEW_RAYS) {
        gather_scenery(job, rays);
    }
    for (size_t rank = 0; rank < job->platoon.count; rank++) {
        sc_gaze gaze = gaze_ahead(job, rank);
        do {
            look(job, &gaze, rank);
        } while (turn_round(job, &gaze));
    }
    cast_waiting(job);
    job->tile.count = 0;
}

static bool is_seen(const unsigned char *row, uint32_t target) {
    uint64_t word;
    memcpy(&word, row + target / 64 * sizeof word, sizeof word);
    return (word >> target % 64 & 1) != 0;
}

static void add_targets(sweep *job, const uint32_t *agents, size_t count) {
    sc_sight *sight = job->sight;
    sc_tile *tile = &job->tile;
    if (sight->seen_row) {
        sc_lock(&sight->lock);
    }
    for (const uint32_t *agent = agents; agent < agents + count; agent++) {
        sc_box spot = sc_agent_spot(sight->targets, *agent);
        size_t place = tile->count;
        tile->x[place] = spot.low_x, tile->y[place] = spot.low_y;
        tile->agent[place] = *agent;
        tile->id[place] = sc_get_u32_or(SC_COLUMN(sight->targets, id), *agent, SEGCAST_NONE);
        tile->count += sc_boxes_meet(spot, job->audience.paths) &&
                       !(sight->seen_row && is_seen(sight->seen_row, *agent));
    }
    if (sight->seen_row) {
        sc_unlock(&sight->lock);
    }
}

static sc_audience audience_of(const sc_sight *sight, sc_crowd platoon) {
    const segcast_agents *agents = sight->observers;
    sc_audience all = {sc_empty_box(), sc_empty_box(), SEGCAST_ALL_LAYERS, 0, SEGCAST_NONE, 0};
    for (const uint32_t *agent = platoon.order; agent < platoon.order + platoon.count; agent++) {
        uint32_t mask = sc_get_u32_or(SC_COLUMN(agents, mask), *agent, SEGCAST_ALL_LAYERS);
        all.starts = sc_box_union(all.starts, sc_agent_spot(agents, *agent));
        all.paths = sc_box_union(all.paths, sc_agent_reach(agents, *agent));
        all.every_mask &= mask;
        all.any_mask |= mask;
        admit_id(&all, sc_get_u32_or(SC_COLUMN(agents, id), *agent, SEGCAST_NONE));
    }
    if (sight->mutual) { /* Nobody looks down, but a close target may be a little lower. */
        all.paths.low_y = sc_box_around(all.starts, SC_TINY).low_y;
    }
    return all;
}

static void sweep_platoon(sweep *job, const sc_part *part) {
    job->audience = audience_of(job->sight, job->platoon);
    for (size_t first = 0; first < part->targets.count; first += SC_SQUAD) {
        if (sc_boxes_meet(part->squads[first / SC_SQUAD], job->audience.paths)) {
            if (job->tile.count + SC_SQUAD > SC_TILE_TARGETS) {
                sweep_tile(job);
            }
            add_targets(job, part->targets.order + first,
                        sc_minz(SC_SQUAD, part->targets.count - first));
        }
    }
    if (job->tile.count > 0) {
        sweep_tile(job);
    }
    deliver(job);
}

size_t sc_sweep(void *part, size_t job, size_t first, size_t end) {
    (void)job;
    const sc_part *all = part;
    sweep state;
    state.sight = all->sight;
    state.tile.count = state.waiting_count = state.pair_count = 0;
    for (; first < end; first += SC_PLATOON) {
        state.platoon = (sc_crowd){all->observers.order + first, sc_minz(SC_PLATOON, end - first)};
        sweep_platoon(&state, all);
    }
    return SIZE_MAX;
}
