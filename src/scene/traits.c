#include "scene/traits.h"

static void count_layers(sc_traits *traits, uint32_t layers, uint32_t weight) {
    for (; layers != 0; layers &= layers - 1) {
        const uint32_t bit = sc_lowest_bit(layers);
        traits->in_layer[bit] += weight;
        traits->layers = (traits->layers & ~(1U << bit)) | (uint32_t)(traits->in_layer[bit] > 0)
                                                               << bit;
    }
}

/* A seam with a top or a bottom may be all that shows of a roof. */
static bool is_never_met(const sc_set *set, size_t index) {
    return (set->flags[index] & SC_SEAM) && !(set->prisms && sc_has_height(set->prisms[index]));
}

/* `weight` is 1, or wraps round to -1. Each loop is plain enough to become vector code. */
static void count(sc_traits *traits, const sc_set *set, sc_range places, uint32_t weight) {
    const size_t first = places.first, end = first + places.count;
    uint32_t round = 0, one_sided = 0, moving = 0, switched = 0, seams = 0, named = 0, faces = 0,
             heights = 0;
    for (size_t i = first; i < end; i++) {
        one_sided += set->flags[i] & SC_ONE_SIDED;
        faces += (set->flags[i] & SC_FACE) != 0;
        switched += sc_is_switched(set, i);
        seams += (set->flags[i] & SC_SEAM) != 0;
    }
    for (size_t i = first; set->prisms && i < end; i++) {
        heights += sc_has_height(set->prisms[i]);
    }
    for (size_t i = first; set->radius && i < end; i++) {
        round += set->radius[i] > 0;
    }
    for (size_t i = first; set->moves && i < end; i++) {
        moving += (set->move_x[i] != 0) | (set->move_y[i] != 0);
    }
    for (size_t i = first; set->id && i < end; i++) {
        named += set->id[i] != SEGCAST_NONE;
    }
    traits->round += weight * round;
    traits->one_sided += weight * one_sided;
    traits->moving += weight * moving;
    traits->switched += weight * switched;
    traits->seams += weight * seams;
    traits->faces += weight * faces;
    traits->heights += weight * heights;
    traits->named += weight * named;
    /* Neighbours mostly share their layers, so they are counted by runs. */
    for (size_t start = first, next = first; start < end; start = next) {
        while (next < end && set->layers[next] == set->layers[start]) {
            next++;
        }
        uint32_t met = (uint32_t)(next - start);
        for (size_t i = start; seams > 0 && i < next; i++) {
            met -= is_never_met(set, i);
        }
        traits->seam_layers |= met < next - start ? set->layers[start] : 0;
        count_layers(traits, set->layers[start], weight * met);
    }
    traits->seam_layers = traits->seams > 0 ? traits->seam_layers : 0;
}

void sc_traits_add(sc_traits *traits, const sc_set *set, sc_range places) {
    if (places.count == 0) {
        return;
    }
    uint32_t low, high;
    sc_set_id_range(set, places, &low, &high);
    traits->low_id = traits->named > 0 && traits->low_id < low ? traits->low_id : low;
    traits->high_id = traits->named > 0 && traits->high_id > high ? traits->high_id : high;
    count(traits, set, places, 1);
}

void sc_traits_remove(sc_traits *traits, const sc_set *set, sc_range places) {
    if (places.count > 0) {
        count(traits, set, places, UINT32_MAX);
    }
}

void sc_traits_relayer(sc_traits *traits, sc_set *set, uint32_t index, uint32_t layers) {
    if (is_never_met(set, index)) {
        traits->seam_layers |= layers;
    } else {
        count_layers(traits, set->layers[index] & ~layers, UINT32_MAX);
        count_layers(traits, layers & ~set->layers[index], 1);
    }
    traits->switched -= sc_is_switched(set, index);
    set->layers[index] = layers;
    traits->switched += sc_is_switched(set, index);
    sc_traits_summarise(traits, set);
}

void sc_traits_recount(sc_traits *traits, sc_set *set) {
    *traits = (sc_traits){0};
    sc_traits_add(traits, set, (sc_range){0, set->count});
    sc_traits_summarise(traits, set);
}

void sc_traits_summarise(const sc_traits *traits, sc_set *set) {
    set->moves = traits->moving > 0;
    set->round = traits->round > 0 || set->moves;
    set->faces = traits->faces > 0;
    set->heights = traits->heights > 0;
    set->one_sided = traits->one_sided > 0;
    set->switched = traits->switched > 0;
    set->hidden = set->switched || traits->seams > 0;
    set->low_id = traits->named > 0 ? traits->low_id : SEGCAST_NONE;
    set->high_id = traits->named > 0 ? traits->high_id : 0;
}
