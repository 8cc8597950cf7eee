#include "query/near/probes.h"

segcast_status sc_open_proximity(sc_world *world, const segcast_scene *scene,
                                 const segcast_probes *probes,
                                 const segcast_query_options *options) {
    SC_TRY(sc_world_of_scene(world, scene, options));
    if (world->skip_start || world->skip_end || world->skip_leaving || world->with_motion) {
        return SEGCAST_BAD_OPTION;
    }
    if (!probes) {
        return SEGCAST_NULL_ARGUMENT;
    }
    if (probes->count > SEGCAST_MAX_BATCH) {
        return SEGCAST_TOO_MANY;
    }
    return (probes->x && probes->y) || probes->count == 0 ? SEGCAST_OK : SEGCAST_MISSING_COLUMN;
}

segcast_status sc_check_neighbors(const segcast_neighbors *neighbors) {
    if (!neighbors) {
        return SEGCAST_NULL_ARGUMENT;
    }
    bool bad = SC_BAD_STRIDE(neighbors, segment) || SC_BAD_STRIDE(neighbors, id) ||
               SC_BAD_STRIDE(neighbors, distance) || SC_BAD_STRIDE(neighbors, depth) ||
               SC_BAD_STRIDE(neighbors, x) || SC_BAD_STRIDE(neighbors, y) ||
               SC_BAD_STRIDE(neighbors, nx) || SC_BAD_STRIDE(neighbors, ny);
    return bad ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

/* Also pads the copy to a whole vector. */
static void read_column(sc_column column, size_t first, size_t count, uint32_t otherwise,
                        void *packed) {
    unsigned char *to = packed;
    sc_read_words_or(column, first, count, otherwise, to);
    memset(to + count * sizeof otherwise, 0, (SC_PROBE_ROOM - SC_PROBES) * sizeof otherwise);
}

/* Without branches, so that a loop of it is vectorised. */
static inline uint32_t is_good(const sc_probe_wave *wave, size_t slot) {
    return (uint32_t)sc_valid_coordinate(wave->x[slot]) &
           (uint32_t)sc_valid_coordinate(wave->y[slot]) & (uint32_t)(wave->radius[slot] >= 0);
}

static size_t reject_bad(sc_probe_wave *wave) {
    size_t first_bad = SIZE_MAX;
    for (size_t slot = 0; slot < wave->count; slot++) {
        if (!is_good(wave, slot)) {
            wave->x[slot] = wave->y[slot] = 0;
            wave->radius[slot] = SC_BAD_RADIUS;
            first_bad = sc_minz(first_bad, slot);
        }
    }
    return first_bad;
}

size_t sc_load_probes(sc_probe_wave *wave, const segcast_probes *probes, size_t first, size_t end,
                      float radius) {
    const size_t count = sc_minz(end - first, SC_PROBES);
    wave->count = count;
    wave->ignoring = probes->ignore || probes->ignore2;
    read_column(SC_COLUMN(probes, x), first, count, 0, wave->x);
    read_column(SC_COLUMN(probes, y), first, count, 0, wave->y);
    read_column(SC_COLUMN(probes, radius), first, count, sc_float_bits(radius), wave->radius);
    read_column(SC_COLUMN(probes, mask), first, count, SEGCAST_ALL_LAYERS, wave->mask);
    read_column(SC_COLUMN(probes, ignore), first, count, SEGCAST_NONE, wave->ignore);
    read_column(SC_COLUMN(probes, ignore2), first, count, SEGCAST_NONE, wave->ignore2);
    uint32_t all_good = 1, any_mask = 0, every_mask = SEGCAST_ALL_LAYERS;
    for (size_t slot = 0; slot < count; slot++) {
        all_good &= is_good(wave, slot);
        any_mask |= wave->mask[slot];
        every_mask &= wave->mask[slot];
    }
    wave->any_mask = any_mask;
    wave->every_mask = every_mask;
    return all_good ? SIZE_MAX : first + reject_bad(wave);
}

void sc_put_neighbors(const segcast_neighbors *to, size_t first, const sc_neighbor_rows *rows,
                      size_t count) {
    sc_write_values(SC_OUTPUT(to, segment), first, count, rows->segment, sizeof *to->segment);
    sc_write_values(SC_OUTPUT(to, id), first, count, rows->id, sizeof *to->id);
    sc_write_values(SC_OUTPUT(to, distance), first, count, rows->distance, sizeof *to->distance);
    sc_write_values(SC_OUTPUT(to, depth), first, count, rows->depth, sizeof *to->depth);
    sc_write_values(SC_OUTPUT(to, x), first, count, rows->x, sizeof *to->x);
    sc_write_values(SC_OUTPUT(to, y), first, count, rows->y, sizeof *to->y);
    sc_write_values(SC_OUTPUT(to, nx), first, count, rows->nx, sizeof *to->nx);
    sc_write_values(SC_OUTPUT(to, ny), first, count, rows->ny, sizeof *to->ny);
}
