/* Finds a strip's contacts with all but its targets: by casting, or by a list of segments. */
#include "engine/gather.h"
#include "query/view/scan/scan.h"

/* These choose only the method, never the answer. */
enum { LEAST_LISTED_BEAMS = 4, FEW_MOVERS = 64, RECENT_MOVERS = 256 };

void sc_load_beams(sc_wave *wave, size_t to, const sc_beam_run *run, size_t slot, size_t count) {
    const sc_observer eye = run->sensor->observer;
    const sc_wave columns = *wave;
    const float *end_x = run->end_x + slot, *end_y = run->end_y + slot;
    for (size_t i = 0; i < count; i++) {
        columns.path[to + i] = (sc_line){eye.x, eye.y, end_x[i], end_y[i]};
    }
    for (size_t i = to; columns.filtered && i < to + count; i++) {
        columns.mask[i] = eye.mask, columns.ignore[i] = eye.id, columns.ignore2[i] = SEGCAST_NONE;
    }
    for (size_t i = to; columns.has_z && i < to + count; i++) {
        columns.rise[i] = (sc_rise){eye.z, eye.z};
    }
}

void sc_load_strip(sc_strip *rays) {
    for (size_t i = 0; !rays->has_paths && i < rays->run_count; i++) {
        const sc_beam_run *run = &rays->runs[i];
        sc_load_beams(rays->wave, run->slot, run, run->slot, run->count);
    }
    rays->has_paths = true;
}

static void cast_all(sc_strip *rays, uint32_t scope) {
    sc_load_strip(rays);
    rays->wave->scope = scope;
    rays->world->kernels->cast(rays->world, rays->wave);
    rays->wave->scope = SC_IN_ALL;
}

/* Casts the first so many of the unsure rays, in a wave of their own. */
static void cast_unsure(sc_strip *rays, size_t count, uint32_t scope) {
    _Static_assert(2 * SC_SPARE_WAVE >= SC_WAVE, "half of a strip fits the spare wave");
    sc_wave *wave = rays->wave, *spare = rays->spare;
    if (count == 0) {
        return;
    }
    if (2 * count > wave->count) {
        cast_all(rays, scope);
        return;
    }
    sc_wave_reset(spare, SC_FIRST);
    spare->count = count;
    spare->scope = scope;
    spare->filtered = wave->filtered;
    spare->has_z = wave->has_z;
    const sc_beam_run *run = rays->runs;
    for (size_t i = 0; i < count; i++) {
        const size_t slot = rays->unsure[i];
        while (slot >= run->slot + run->count) {
            run++;
        }
        sc_load_beams(spare, i, run, slot, 1);
        spare->t[i] = wave->t[slot];
        spare->segment[i] = wave->segment[slot];
    }
    rays->world->kernels->cast(rays->world, spare);
    for (size_t i = 0; i < count; i++) {
        wave->t[rays->unsure[i]] = spare->t[i];
        wave->segment[rays->unsure[i]] = spare->segment[i];
    }
}

static void meet_others(sc_strip *rays, sc_others others, uint32_t scope) {
    const size_t unsure = sc_scan_family[rays->world->backend]->meet_others(
        rays->world, rays->wave, rays->runs, rays->run_count, &others, rays->unsure);
    cast_unsure(rays, unsure, scope);
}

/* Segments of the scene, in the strip's room. */
typedef struct listing {
    sc_strip *rays;
    size_t count, movers_left;
    uint32_t scope, flags;          /* of any of them */
    uint32_t recent[RECENT_MOVERS]; /* movers that have come, by their numbers' low bits */
} listing;

static void meet_listed(listing *list) {
    const sc_segment *first = list->rays->room.others;
    const bool has_z = list->rays->wave->has_z;
    const uint32_t row = sizeof *first;
    const segcast_segments columns = {
        .count = list->count,
        .ax = &first->line.ax,
        .ay = &first->line.ay,
        .bx = &first->line.bx,
        .by = &first->line.by,
        .id = &first->id,
        .layers = &first->layers,
        .radius = &first->radius,
        .one_sided = list->flags & SC_ONE_SIDED ? (const uint8_t *)&first->flags : NULL,
        .bottom = has_z ? &first->prism.bottom : NULL,
        .top = has_z ? &first->prism.top : NULL,
        .stride = {row, row, row, row, row, row, row, row, .bottom = row, .top = row}};
    if (list->count > 0) {
        meet_others(list->rays, (sc_others){&columns, 0, {(const void *)&first->number, row}},
                    list->scope);
    }
    list->count = list->scope = list->flags = 0;
}

SC_INLINE void list_segment(listing *list, const sc_segment *segment, uint32_t kind) {
    if (list->count == SC_LISTED_OTHERS) {
        meet_listed(list);
    }
    sc_segment *listed = &list->rays->room.others[list->count];
    *listed = *segment;
    listed->flags = sc_first_byte(segment->flags & SC_ONE_SIDED);
    list->count += (segment->flags & SC_OFF) == 0;
    list->scope |= kind;
    list->flags |= segment->flags;
}

static bool list_mover(void *context, const sc_segment *segment) {
    listing *list = context;
    if (list->recent[segment->number % RECENT_MOVERS] == segment->number) {
        return true;
    }
    list->recent[segment->number % RECENT_MOVERS] = segment->number;
    list_segment(list, segment, SC_IN_MOVING);
    return --list->movers_left > 0;
}

/* Returns false if the moving set must still be cast against. The search for those near a long run
 * is given up on meeting more than there are rays. */
static bool meet_loose_and_moving(sc_strip *rays) {
    const sc_world *world = rays->world;
    const sc_set *moving = &world->scene->moving;
    listing list;
    list.rays = rays;
    list.count = list.scope = list.flags = 0;
    for (size_t i = 0; rays->loose && i < rays->loose->count; i++) {
        const sc_segment segment = sc_world_segment(world, rays->loose->segment[i]);
        list_segment(&list, &segment, SC_IN_STILL);
    }
    bool finished = moving->count <= FEW_MOVERS;
    for (uint32_t i = 0; finished && i < moving->count; i++) {
        const sc_segment segment = sc_set_segment(moving, i);
        list_segment(&list, &segment, SC_IN_MOVING);
    }
    if (!finished && rays->bundled) {
        const sc_beam_run *run = rays->runs;
        const sc_region region = {sc_scan_family[world->backend]->bound(rays->wave, run),
                                  SC_IN_MOVING, run->sensor->observer.mask};
        memset(list.recent, 0xFF, sizeof list.recent);
        list.movers_left = run->count;
        finished = sc_gather(world, &region, list_mover, &list);
    }
    meet_listed(&list);
    return finished;
}

void sc_cast_strip(sc_strip *rays) {
    const sc_world *world = rays->world;
    const bool lists = !sc_is_reference(world) && !rays->job->is_shuffled &&
                       rays->job->fan.count >= LEAST_LISTED_BEAMS;
    uint32_t left = (world->scene->moving.count > 0 ? SC_IN_MOVING : 0U) |
                    (world->flat_count ? SC_IN_FLAT : 0U);
    if (2 * rays->unsure_count > rays->wave->count) {
        rays->loose = NULL;
        left |= SC_IN_STILL;
    } else {
        cast_unsure(rays, rays->unsure_count, SC_IN_STILL);
    }
    if (lists && (rays->loose || (left & SC_IN_MOVING)) && meet_loose_and_moving(rays)) {
        left &= ~(uint32_t)SC_IN_MOVING;
    }
    if (lists && (left & SC_IN_FLAT) && world->flat->segments->count <= SC_MOST_OTHERS) {
        meet_others(rays,
                    (sc_others){.segments = world->flat->segments, .first = world->flat->first},
                    SC_IN_FLAT);
        left &= ~(uint32_t)SC_IN_FLAT;
    }
    if (left != 0) {
        cast_all(rays, left);
    }
}
