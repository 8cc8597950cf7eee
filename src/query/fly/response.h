/* What a bullet does at a contact. docs/contract.md gives the rules. */
#ifndef SEGCAST_QUERY_FLY_RESPONSE_H
#define SEGCAST_QUERY_FLY_RESPONSE_H

#include "query/fly/corner.h"
#include "query/fly/pierce.h"

/* A reported t of 0 may also be a tiny one that was rounded. */
static inline bool sc_starts_in_contact(const sc_bullet *bullet, const sc_meeting *met) {
    return met->t == 0 && bullet->legs == 0 && !sc_is_cap(met) &&
           !sc_may_leave(&bullet->leg, &met->segment) &&
           sc_touches_start(&bullet->leg, &met->segment);
}

SC_INLINE sc_response sc_choose_response(const sc_world *world, const sc_bullet *bullet,
                                         sc_meeting *met, size_t max_pierces) {
    const bool pierceable = (met->segment.layers & bullet->pierce_mask) != 0;
    if (pierceable && !sc_begins_passage(world, bullet, met)) {
        return SC_PASSES;
    }
    if (pierceable && bullet->pierces_left > 0) {
        return bullet->pierces < max_pierces ? SC_PIERCES : SC_WAITS;
    }
    if (sc_starts_in_contact(bullet, met)) {
        return SC_STAYS;
    }
    if (pierceable || !(met->segment.layers & bullet->bounce_mask) || bullet->bounces_left == 0) {
        return SC_STOPS;
    }
    met->into = sc_is_cap(met) ? -bullet->dz * met->elevation.nz
                               : sc_speed_into(bullet->dx, bullet->dy, sc_wall_of(met));
    return met->into > 0 ? SC_REFLECTS : SC_GRAZES;
}

/* Aims the next leg, unless it sets a flag. */
void sc_respond(const sc_world *world, size_t max_legs, sc_bullet *bullet, const sc_meeting *met);

#endif
