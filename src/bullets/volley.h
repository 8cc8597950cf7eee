/* A volley: bullets that meet something in this frame, flown together leg by leg. */
#ifndef SEGCAST_BULLETS_VOLLEY_H
#define SEGCAST_BULLETS_VOLLEY_H

#include "bullets/bullet.h"

enum { SC_VOLLEY = 64, SC_VOLLEY_IMPACTS = 512 };

typedef struct sc_volley {
    size_t count;
    size_t index[SC_VOLLEY]; /* in the caller's batch */
    sc_bullet bullets[SC_VOLLEY];
    uint32_t impact_count[SC_VOLLEY];
    sc_impact impacts[SC_VOLLEY_IMPACTS]; /* `max_legs` for each bullet, if they are kept */
} sc_volley;

/* Flies each bullet to the end of its frame. `wave` is working memory. */
void sc_fly_volley(const sc_world *world, sc_wave *wave, sc_volley *volley, size_t max_legs,
                   bool keep_impacts);

#endif
