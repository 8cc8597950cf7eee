/* Writing a wave's first contacts to the caller's columns. */
#include "query/cast/rays.h"

/* Finds the ids of the contacts with one set, with no branch on whether a ray hit. Returns whether
 * there are any others. */
SC_INLINE bool find_ids_in(const sc_set *set, const uint32_t *segments, size_t count, uint32_t *ids,
                           bool given) {
    const uint32_t first = set->first, size = set->count, *own = set->id;
    uint32_t others = 0;
    for (size_t slot = 0; slot < count; slot++) {
        const uint32_t member = segments[slot] - first, outside = member < size ? 0 : UINT32_MAX;
        ids[slot] = (given ? own[member & ~outside] : SEGCAST_NONE) | outside;
        others |= outside & ~segments[slot];
    }
    return others >> 31;
}

static void write_ids(const sc_world *world, const sc_wave *wave, const uint32_t *segments,
                      sc_output column, size_t first) {
    const sc_set *walls = sc_world_walls(world);
    const size_t count = wave->count;
    uint32_t *ids = (uint32_t *)wave->work + SC_WAVE; /* `segments` may lie before them. */
    if (!walls || (walls->id ? find_ids_in(walls, segments, count, ids, true)
                             : find_ids_in(walls, segments, count, ids, false))) {
        for (size_t slot = 0; slot < count; slot++) {
            if (!walls ||
                (segments[slot] - walls->first >= walls->count) & sc_is_segment(segments[slot])) {
                ids[slot] = sc_world_id(world, segments[slot]);
            }
        }
    }
    sc_write_values(column, first, count, ids, sizeof *ids);
}

static void write_surfaces(const sc_world *world, sc_wave *wave, const segcast_hits *hits,
                           size_t first, sc_surfaces *surfaces) {
    size_t count = wave->count;
    world->kernels->describe(world, wave, surfaces);
    sc_write_values(SC_OUTPUT(hits, x), first, count, surfaces->x, sizeof(float));
    sc_write_values(SC_OUTPUT(hits, y), first, count, surfaces->y, sizeof(float));
    sc_write_values(SC_OUTPUT(hits, nx), first, count, surfaces->nx, sizeof(float));
    sc_write_values(SC_OUTPUT(hits, ny), first, count, surfaces->ny, sizeof(float));
    if (!wave->has_z && (hits->z || hits->nz || hits->safe_z)) {
        memset(surfaces->z, 0, count * sizeof(float));
        memset(surfaces->nz, 0, count * sizeof(float));
    }
    sc_write_values(SC_OUTPUT(hits, z), first, count, surfaces->z, sizeof(float));
    sc_write_values(SC_OUTPUT(hits, nz), first, count, surfaces->nz, sizeof(float));
    if (sc_wants_safe_point(hits)) {
        sc_find_safe_points(world, wave, surfaces->x, surfaces->y, surfaces->z);
        sc_write_values(SC_OUTPUT(hits, safe_z), first, count, surfaces->z, sizeof(float));
        sc_write_values(SC_OUTPUT(hits, safe_x), first, count, surfaces->x, sizeof(float));
        sc_write_values(SC_OUTPUT(hits, safe_y), first, count, surfaces->y, sizeof(float));
    }
}

static const uint32_t *plain_numbers(const sc_wave *wave, uint32_t *numbers) {
    for (size_t slot = 0, count = wave->count; slot < count; slot++) {
        numbers[slot] = sc_plain_number(wave->segment[slot]);
    }
    return numbers;
}

void sc_write_hits(const sc_world *world, sc_wave *wave, const segcast_hits *hits, size_t first,
                   sc_surfaces *surfaces) {
    const size_t count = wave->count;
    sc_write_values(SC_OUTPUT(hits, t), first, count, wave->t, sizeof *wave->t);
    const uint32_t *numbers = wave->has_z ? plain_numbers(wave, wave->work) : wave->segment;
    sc_write_values(SC_OUTPUT(hits, segment), first, count, numbers, sizeof *numbers);
    if (hits->id) {
        write_ids(world, wave, numbers, SC_OUTPUT(hits, id), first);
    }
    for (size_t slot = 0; hits->entering && slot < count; slot++) {
        const int8_t entering =
            sc_wave_entering(world, wave, slot, wave->segment[slot], SEGCAST_NONE);
        sc_put(SC_OUTPUT(hits, entering), first + slot, &entering, sizeof entering);
    }
    if (sc_wants_surface(hits) || sc_wants_safe_point(hits)) {
        write_surfaces(world, wave, hits, first, surfaces);
    }
}
