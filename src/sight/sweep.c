#include "scalar/exact.h"
#include "sight/sight.h"
#include "sight/tile.h"

/* Rays that wait to be cast. More make a better wave; fewer keep the shields fresh. */
enum { WAITING = 128 };

typedef struct sweep {
    const sc_part *part;
    const uint32_t *agents; /* the tile's targets */
    sc_box box;
    sc_tile tile;
    uint32_t id[SC_TILE_TARGETS];
    uint8_t oldest[SC_TILE_TARGETS]; /* the shield to replace next */
    sc_wave wave;
    uint32_t observer[SC_WAVE]; /* by slot */
    uint16_t place[SC_WAVE];    /* by slot: the target's, in the tile */
} sweep;

static void load_tile(sweep *job, const uint32_t *agents, size_t count) {
    const segcast_agents *targets = job->part->sight->targets;
    sc_tile *tile = &job->tile;
    memset(tile, 0, sizeof *tile);
    memset(job->oldest, 0, sizeof job->oldest);
    job->agents = agents;
    job->box = sc_empty_box();
    tile->count = count;
    sc_box box = job->box;
    for (size_t place = 0; place < count; place++) {
        sc_box spot = sc_agent_spot(targets, agents[place]);
        size_t bunch = place / SC_BUNCH;
        box = place % SC_BUNCH == 0 ? spot : sc_box_union(box, spot);
        tile->x[place] = spot.low_x, tile->y[place] = spot.low_y;
        tile->low_x[bunch] = box.low_x, tile->low_y[bunch] = box.low_y;
        tile->high_x[bunch] = box.high_x, tile->high_y[bunch] = box.high_y;
        tile->open[bunch] |= 1U << place % SC_BUNCH;
        job->id[place] = sc_get_u32_or(SC_COLUMN(targets, id), agents[place], SEGCAST_NONE);
        job->box = sc_box_union(job->box, spot);
    }
}

/* The wall counted for this target, and it is turned away from it, as a one-sided wall that stopped
 * the ray already is. A round one is not kept: a skip option could excuse it for the next observer.
 */
static void keep_shield(sweep *job, size_t place, uint32_t number) {
    sc_segment wall = sc_world_segment(&job->part->sight->world, number);
    if (wall.radius > 0) {
        return;
    }
    sc_line line = wall.line;
    float x = job->tile.x[place] - line.ax, y = job->tile.y[place] - line.ay;
    bool turn = (x * (line.by - line.ay) > y * (line.bx - line.ax)) & !(wall.flags & SC_ONE_SIDED);
    const sc_line ways[2] = {line, sc_reversed(line)};
    sc_shields *shields = &job->tile.shields[job->oldest[place]];
    job->oldest[place] = (uint8_t)((job->oldest[place] + 1) % SC_SHIELDS);
    shields->ax[place] = ways[turn].ax, shields->ay[place] = ways[turn].ay;
    shields->bx[place] = ways[turn].bx, shields->by[place] = ways[turn].by;
    shields->layers[place] = wall.layers, shields->id[place] = wall.id;
}

static void cast_waiting(sweep *job) {
    sc_sight *sight = job->part->sight;
    sc_wave *wave = &job->wave;
    sight->world.kernels->cast(&sight->world, wave);
    sc_pair seen[2 * SC_WAVE];
    uint16_t hidden[SC_WAVE];
    size_t seen_count = 0, hidden_count = 0;
    for (size_t slot = 0; slot < wave->count; slot++) {
        size_t place = job->place[slot];
        bool clear = wave->segment[slot] == SEGCAST_NONE;
        seen[seen_count] = (sc_pair){job->observer[slot], job->agents[place]};
        hidden[hidden_count] = (uint16_t)slot;
        seen_count += clear;
        hidden_count += !clear;
        if (sight->until_seen) {
            job->tile.open[place / SC_BUNCH] &= ~((uint32_t)clear << place % SC_BUNCH);
        }
    }
    for (size_t i = 0; i < hidden_count; i++) {
        keep_shield(job, job->place[hidden[i]], wave->segment[hidden[i]]);
    }
    for (size_t i = 0; sight->mutual && i < seen_count; i++) {
        seen[seen_count + i] = (sc_pair){seen[i].target, seen[i].observer};
    }
    sc_lock(&sight->lock);
    sight->sink(sight->context, seen, sight->mutual ? 2 * seen_count : seen_count);
    sc_unlock(&sight->lock);
    sc_wave_reset(wave, SC_ANY);
}

/* Rays start at the target if they may: the walls nearest to it make the best shields. */
static void look(sweep *job, uint32_t agent, size_t skip) {
    const sc_sight *sight = job->part->sight;
    sc_observer observer = sc_read_observer(sight->observers, agent);
    observer.skip = skip;
    uint32_t candidates[SC_TILE_TARGETS + SC_PAD];
    size_t count = sight->world.kernels->survey(&job->tile, &observer, candidates);
    sc_wave *wave = &job->wave;
    if (wave->count + count > SC_WAVE) {
        cast_waiting(job);
    }
    const bool reversible = sight->reversible;
    const uint32_t self = sight->one_crowd ? agent : SEGCAST_NONE;
    size_t slot = wave->count;
    for (size_t i = 0; i < count; i++) {
        size_t place = candidates[i] & ~SC_VIEW_UNSURE;
        sc_line path = {observer.x, observer.y, job->tile.x[place], job->tile.y[place]};
        if (SC_RARELY(job->agents[place] == self || ((candidates[i] & SC_VIEW_UNSURE) &&
                                                     !sc_in_view(&observer, path.bx, path.by)))) {
            continue;
        }
        sc_wave_aim(wave, slot, reversible ? sc_reversed(path) : path);
        wave->mask[slot] = observer.mask;
        wave->ignore[slot] = observer.id;
        wave->ignore2[slot] = job->id[place];
        job->observer[slot] = agent;
        job->place[slot++] = (uint16_t)place;
    }
    wave->count = slot;
    wave->filtered = sight->observers->mask || sight->observers->id || sight->targets->id;
    if (wave->count >= WAITING) {
        cast_waiting(job);
    }
}

static bool any_open(const sc_tile *tile) {
    uint32_t open = 0;
    for (size_t bunch = 0; bunch < SC_BUNCHES; bunch++) {
        open |= tile->open[bunch];
    }
    return open != 0;
}

/* `first` is the place of the tile's first target in the part. */
static void sweep_tile(sweep *job, size_t first) {
    const sc_part *part = job->part;
    size_t end = part->triangular ? first + job->tile.count : part->observers.count;
    for (size_t squad = 0; squad * SC_SQUAD < end; squad++) {
        if (!sc_boxes_meet(part->squads[squad], job->box) || !any_open(&job->tile)) {
            continue;
        }
        for (size_t i = squad * SC_SQUAD; i < sc_minz((squad + 1) * SC_SQUAD, end); i++) {
            uint32_t agent = part->observers.order[i];
            if (sc_boxes_meet(sc_agent_reach(part->sight->observers, agent), job->box)) {
                look(job, agent, part->triangular && i >= first ? i - first + 1 : 0);
            }
        }
    }
    cast_waiting(job);
}

size_t sc_sweep(void *part, size_t job, size_t first, size_t end) {
    (void)job;
    sweep state;
    state.part = part;
    sc_wave_reset(&state.wave, SC_ANY);
    for (; first < end; first += SC_TILE_TARGETS) {
        load_tile(&state, state.part->targets.order + first, sc_minz(SC_TILE_TARGETS, end - first));
        sweep_tile(&state, first);
    }
    return SIZE_MAX;
}
