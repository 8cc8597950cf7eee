#include "query/near/buried.h"

#include "engine/solid.h"
#include "engine/solid/faces.h"

/* The raster is read for all first, with no branch, so that the cache misses overlap. */
void sc_find_in_solid(const sc_world *world, const sc_probe_wave *wave, uint8_t *in_solid) {
    const sc_solid_raster *shared = wave->ignoring ? NULL : sc_world_raster(world);
    uint16_t unsure[SC_PROBES];
    size_t count = shared ? 0 : wave->count;
    if (shared) {
        const sc_solid_raster raster = *shared;
        for (size_t slot = 0, end = wave->count; slot < end; slot++) {
            const uint8_t cell = sc_raster_cell(&raster, wave->x[slot], wave->y[slot]);
            in_solid[slot] = (raster.grounds[cell].layers & wave->mask[slot]) != 0;
            unsure[count] = (uint16_t)slot;
            count += cell == SC_MIXED;
        }
    }
    for (size_t i = 0; i < count; i++) {
        const size_t slot = shared ? unsure[i] : i;
        const sc_site site = sc_site_at(wave->x[slot], wave->y[slot], wave->mask[slot],
                                        wave->ignore[slot], wave->ignore2[slot]);
        in_solid[slot] = sc_in_solid(world, &site);
    }
}

/* Solid can begin or end along a line only where a face crosses it, or ends on it. */
static bool changes_nothing(void *user, const sc_segment *face) {
    const sc_line line = *(const sc_line *)user, other = face->line;
    const int first = sc_side(other, line.ax, line.ay), last = sc_side(other, line.bx, line.by);
    return first == 0 && last == 0 ? !sc_is_between_ends(line, other.ax, other.ay) &&
                                         !sc_is_between_ends(line, other.bx, other.by)
                                   : first * last >= 0 || !sc_thin_meet(line, other);
}

bool sc_is_buried(const sc_world *world, const sc_probe *probe, sc_line line) {
    const sc_site start = sc_site_at(line.ax, line.ay, probe->mask, probe->ignore, probe->ignore2);
    return sc_solid_beside(world, &start, line, SC_RIGHT) &&
           sc_solid_beside(world, &start, line, SC_LEFT) &&
           sc_gather_faces(world, sc_line_box(line), probe->mask, changes_nothing, &line);
}
