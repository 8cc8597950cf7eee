#include "query/near/solid.h"

enum { SAMPLES = 256 }; /* segments that are tried for a transversal */

/* Beyond every segment. */
#define OUTSIDE (-2 * SEGCAST_MAX_COORDINATE)

/* Tries the line across a segment, just past its lower end. */
static bool try_across(sc_winder *winder, const sc_segment *segment, sc_transversal *line) {
    const sc_probe filters = {.mask = line->mask, .ignore = SEGCAST_NONE, .ignore2 = SEGCAST_NONE};
    const sc_role role = sc_role_of(&winder->outlines, segment->number, line->mask);
    line->split = winder->apart ? role.split : 0;
    if (role.stray || line->split != 0) {
        return line->split != 0;
    }
    sc_box box = sc_line_box(segment->line);
    line->path = box.low_x < box.high_x ? (sc_half_line){box.low_x, OUTSIDE, true, false}
                                        : (sc_half_line){OUTSIDE, box.low_y, false, false};
    sc_winding winding = sc_wind(winder, &filters, line->path, INT32_MIN);
    line->split = winding.split;
    line->enclosed = winding.lowest < 0 || winding.last > 0;
    return winding.lowest < winding.highest || winding.split != 0;
}

/* Cuts the ranks into SAMPLES ranges, and tries one segment of each. It starts at a scrambled place
 * in the range, so that the samples of a tile map do not all fall in one column. */
static sc_transversal find_transversal(sc_solid *solid, uint32_t mask) {
    sc_winder *winder = &solid->winder;
    const sc_world *world = winder->outlines.world;
    const uint64_t count = sc_rank_count(world);
    sc_transversal line = {.mask = mask, .apart = winder->apart};
    for (uint32_t sample = 0; sample < SAMPLES && !line.exists; sample++) {
        uint32_t first = (uint32_t)(count * sample / SAMPLES);
        uint32_t size = (uint32_t)(count * (sample + 1) / SAMPLES) - first;
        if (!(solid->still_layers & mask) &&
            (first + size <= world->scene->still.count || first >= world->count)) {
            continue;
        }
        uint32_t place = (uint32_t)((uint64_t)size * (uint32_t)(sample * 0x9E3779B1U) >> 32);
        for (uint32_t left = size; left > 0; left--, place = place + 1 < size ? place + 1 : 0) {
            sc_segment segment = sc_world_segment(world, sc_number_of_rank(world, first + place));
            if (!(segment.flags & SC_OFF) && (segment.layers & mask) &&
                !sc_is_point(segment.line)) {
                line.exists = try_across(winder, &segment, &line);
                break;
            }
        }
    }
    return line;
}

static sc_transversal transversal_for(sc_solid *solid, uint32_t mask) {
    sc_winder *winder = &solid->winder;
    for (size_t i = 0; i < sc_minz(solid->found, SC_KNOWN_TRANSVERSALS); i++) {
        if (solid->transversals[i].mask == mask && solid->transversals[i].apart == winder->apart) {
            return solid->transversals[i];
        }
    }
    /* What a probe notes must not depend on whether an earlier one found the line. */
    const uint32_t traced_mask = winder->traced_mask;
    winder->traced_mask = 0;
    sc_transversal line = find_transversal(solid, mask);
    winder->traced_mask = traced_mask;
    solid->transversals[solid->found++ % SC_KNOWN_TRANSVERSALS] = line;
    return line;
}

/* These two return whether they found a lower winding number than the probe's. If they set *split
 * instead, the layers must be taken apart. */

/* Goes along an axis to the transversal, and both ways along that. Each half-line from the probe is
 * known to end with the probe's own number. */
static bool falls_on_transversal(sc_solid *solid, const sc_probe *probe, uint32_t *split) {
    sc_transversal line = transversal_for(solid, probe->mask);
    *split = line.split;
    if (!line.exists || line.split != 0) {
        return false;
    }
    bool vertical = line.path.vertical;
    float x = vertical ? line.path.x : probe->x, y = vertical ? probe->y : line.path.y;
    sc_winding onward =
        sc_wind(&solid->winder, probe, (sc_half_line){x, y, !vertical, false}, INT32_MIN);
    *split = onward.split;
    for (int way = 0; way < 2 && *split == 0; way++) {
        sc_winding along =
            sc_wind(&solid->winder, probe, (sc_half_line){x, y, vertical, way == 1}, onward.last);
        if (along.lowest < onward.last) {
            return true;
        }
        *split = along.split;
    }
    return false;
}

static bool falls(sc_solid *solid, const sc_probe *probe, uint32_t *split) {
    for (int way = 0; way < 4; way++) {
        sc_half_line path = {probe->x, probe->y, way >= 2, way % 2 == 1};
        sc_winding winding = sc_wind(&solid->winder, probe, path, 0);
        *split = winding.split;
        if (winding.lowest < 0) {
            return true;
        }
        /* A half-line that ends in solid started in free space. One that ends as it started may
         * have been in solid throughout, but only in an enclosed world. */
        if (*split != 0 || winding.last > 0) {
            return false;
        }
        if (winding.highest > 0) {
            const sc_transversal line = transversal_for(solid, probe->mask);
            *split = line.split;
            if (line.split != 0 || !line.enclosed) {
                return false;
            }
        }
    }
    return falls_on_transversal(solid, probe, split);
}

/* Layers are asked in groups, which are divided only where they differ. Sets *divided if any is. */
static bool falls_in_any_layer(sc_solid *solid, sc_probe probe, bool *divided) {
    uint32_t groups[32] = {probe.mask};
    solid->winder.apart = true;
    for (size_t count = 1; count > 0;) {
        uint32_t split = 0;
        probe.mask = groups[--count];
        if (falls(solid, &probe, &split)) {
            return true;
        }
        if (split != 0) {
            groups[count++] = probe.mask & ~split;
            groups[count++] = split;
            *divided = true;
        }
    }
    return false;
}

static bool falls_in_all_together(sc_solid *solid, sc_probe probe) {
    uint32_t split = 0;
    solid->winder.apart = false;
    return falls(solid, &probe, &split);
}

static bool behind_outlines(sc_solid *solid, sc_probe probe) {
    sc_winder *winder = &solid->winder;
    bool divided = false;
    winder->traced_mask = 0;
    const bool apart = falls_in_any_layer(solid, probe, &divided);
    if (!divided || apart == falls_in_all_together(solid, probe)) {
        return apart;
    }
    winder->traced_mask = probe.mask;
    winder->changes = 0;
    falls_in_all_together(solid, probe);
    if (!(winder->changes & SC_SHARED_EDGE)) {
        falls_in_any_layer(solid, probe, &divided);
    }
    return winder->changes == SC_JOINT ? !apart : apart;
}

typedef struct touch {
    const sc_probe *probe;
    bool found;
} touch;

static bool stays_clear(void *user, const sc_segment *segment) {
    touch *test = user;
    test->found = sc_probe_counts(test->probe, segment) && sc_probe_reaches(test->probe, segment);
    return !test->found;
}

void sc_solid_open(sc_solid *solid, const sc_world *world, size_t probes) {
    sc_outlines_open(&solid->winder.outlines, world, probes);
    solid->found = 0;
    solid->layers = world->flat_count > 0 ? SEGCAST_ALL_LAYERS : 0;
    solid->still_layers = 0;
    for (uint32_t i = 0; i < world->scene->index_count; i++) {
        const sc_index *index = &world->scene->indexes[i];
        const uint32_t layers = index->bvh.count > 0 ? index->layers : 0;
        solid->layers |= layers;
        solid->still_layers |= index->kind == SC_IN_STILL ? layers : 0;
    }
}

bool sc_search_solid(sc_solid *solid, sc_probe probe) {
    const sc_world *world = solid->winder.outlines.world;
    probe.mask &= solid->layers;
    if (probe.mask == 0) {
        return false;
    }
    touch test = {&probe, false};
    sc_gather(world, &(sc_region){{probe.x, probe.y, probe.x, probe.y}, SC_IN_ALL, probe.mask},
              stays_clear, &test);
    return test.found || behind_outlines(solid, probe);
}
