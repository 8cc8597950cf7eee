/* A volley: bullets that meet something in this frame, flown together leg by leg. */
#ifndef SEGCAST_BULLETS_BATCH_H
#define SEGCAST_BULLETS_BATCH_H

#include "bullets/bullet.h"

enum { SC_VOLLEY = 192, SC_VOLLEY_IMPACTS = 384 };

typedef struct sc_volley {
    size_t count;
    sc_bullet bullets[SC_VOLLEY];
    uint32_t reported[SC_VOLLEY]; /* each bullet's number of contacts */
    /* The contacts, if they are kept: leg by leg, each with its bullet's place in the volley. */
    size_t impact_count;
    sc_impact impacts[SC_VOLLEY_IMPACTS];
    uint8_t owner[SC_VOLLEY_IMPACTS];
    /* Working memory for one leg. */
    sc_impact found[SC_VOLLEY];
    sc_surfaces surfaces;
} sc_volley;

_Static_assert(SC_VOLLEY_IMPACTS >= SEGCAST_MAX_LEGS, "one bullet's contacts must always fit");

/* Flies each bullet to the end of its frame. `wave` is working memory. Returns false, with the
 * bullets spoilt, if contacts are to be kept and do not fit. */
bool sc_fly_volley(const sc_world *world, sc_wave *wave, sc_volley *volley, size_t max_legs,
                   bool keep_impacts);

#endif
