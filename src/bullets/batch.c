#include "bullets/batch.h"

#include "query/rays.h"

/* Casts the wave's legs. A clear one gets segment SEGCAST_NONE. */
static SC_NOINLINE void cast_legs(const sc_world *world, sc_wave *wave, sc_impact *found,
                                  sc_surfaces *surfaces) {
    size_t count = wave->count;
    world->kernels->cast(world, wave);
    world->kernels->describe(world, wave, surfaces);
    for (size_t slot = 0; slot < count; slot++) {
        found[slot] = (sc_impact){.t = wave->t[slot],
                                  .segment = wave->segment[slot],
                                  .surface = {surfaces->x[slot], surfaces->y[slot],
                                              surfaces->nx[slot], surfaces->ny[slot]}};
    }
    sc_find_safe_points(world, wave, surfaces->x, surfaces->y);
    for (size_t slot = 0; slot < count; slot++) {
        found[slot].safe_x = surfaces->x[slot];
        found[slot].safe_y = surfaces->y[slot];
    }
}

bool sc_fly_volley(const sc_world *world, sc_wave *wave, sc_volley *volley, size_t max_legs,
                   bool keep_impacts) {
    size_t flying[SC_VOLLEY], count = 0;
    for (size_t i = 0; i < volley->count; i++) {
        flying[count] = i;
        count += volley->bullets[i].flags == 0;
        volley->reported[i] = 0;
    }
    volley->impact_count = 0;
    for (size_t leg = 0; leg < max_legs && count > 0; leg++) {
        sc_impact *found = volley->found;
        sc_wave_reset(wave, SC_FIRST);
        for (size_t i = 0; i < count; i++) {
            sc_wave_push(wave, &volley->bullets[flying[i]].leg);
        }
        cast_legs(world, wave, found, &volley->surfaces);
        size_t still_flying = 0;
        for (size_t slot = 0; slot < count; slot++) {
            size_t i = flying[slot];
            sc_bullet *bullet = &volley->bullets[i];
            if (found[slot].segment == SEGCAST_NONE) {
                sc_bullet_arrive(bullet);
                continue;
            }
            bool reported = sc_bullet_respond(world, bullet, leg == 0, &found[slot]);
            if (reported && keep_impacts) {
                if (volley->impact_count == SC_VOLLEY_IMPACTS) {
                    return false;
                }
                volley->owner[volley->impact_count] = (uint8_t)i;
                volley->impacts[volley->impact_count++] = found[slot];
            }
            volley->reported[i] += reported;
            flying[still_flying] = i;
            still_flying += bullet->flags == 0;
        }
        count = still_flying;
    }
    for (size_t slot = 0; slot < count; slot++) {
        volley->bullets[flying[slot]].flags = SEGCAST_BULLET_CAPPED;
    }
    return true;
}
