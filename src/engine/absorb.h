/* What one segment takes from one ray. This defines absorption, but for the space within solids,
 * which is looked up between the places that are noted here. */
#ifndef SEGCAST_ENGINE_ABSORB_H
#define SEGCAST_ENGINE_ABSORB_H

#include "engine/tally.h"
#include "engine/world.h"

/* An amount that would be subnormal is left out, with or without flush-to-zero. */
SC_INLINE void sc_tally_amount(sc_tally *tally, size_t slot, float amount, uint32_t number) {
    if (amount > FLT_MIN) {
        sc_tally_add(tally, slot, sc_key(amount, number));
    }
}

/* Notes where a ray crosses a face. */
SC_INLINE void sc_tally_crossing(sc_tally *tally, size_t slot, sc_line path, sc_line line) {
    sc_tally_add(tally, slot, SC_KEY_OUTLINE | sc_key(sc_thin_t(path, line), 0));
}

/* How much of the t from `from` to `until` the ray spends within a span. A level ray at its very
 * top or bottom gets half, so that stacked prisms count once. */
double sc_share_within(const sc_ray *ray, sc_prism prism, double from, double until);

/* Notes all that a segment does to a ray. */
void sc_absorb(const sc_world *world, sc_tally *tally, size_t slot, const sc_ray *ray,
               const sc_segment *segment);

#endif
