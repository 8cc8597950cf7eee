/* Safe points of casts. */
#include "query/cast/safe.h"

#include "query/cast/rays.h"

static double length_of(sc_line path, sc_rise rise) {
    return sc_maxd(sc_larger_axis((double)path.bx - path.ax, (double)path.by - path.ay),
                   fabs((double)rise.bz - rise.az));
}

/* Cuts a ray short, and with it the time that it takes. Returns false if the try would be at or
 * behind the start. */
SC_INLINE bool aim_back(sc_wave *wave, size_t slot, double x, double y, double z, double factor) {
    const sc_line path = wave->path[slot];
    const sc_rise rise = wave->has_z ? wave->rise[slot] : (sc_rise){0, 0};
    const double share = wave->has_z ? sc_try_share_with_z(path, rise, x, y, z, factor)
                                     : sc_try_share(path, x, y, factor);
    if (SC_RARELY(share == 1)) {
        return false;
    }
    sc_wave_aim(wave, slot, sc_way_to_try(path, x, y, share));
    wave->rise[slot] = sc_rise_to_try(rise, z, share);
    if (wave->timed && length_of(path, rise) > 0) {
        const double left = length_of(wave->path[slot], wave->rise[slot]) / length_of(path, rise);
        wave->span[slot].until = sc_narrow(wave->span[slot].until * sc_mind(left, 1));
    }
    return true;
}

SC_INLINE void move_ray(const sc_wave *wave, size_t to, size_t from) {
    wave->path[to] = wave->path[from];
    if (wave->filtered) {
        wave->mask[to] = wave->mask[from];
        wave->ignore[to] = wave->ignore[from];
        wave->ignore2[to] = wave->ignore2[from];
    }
    if (wave->max_radius > 0) {
        wave->radius[to] = wave->radius[from];
    }
    if (wave->has_z) {
        wave->rise[to] = wave->rise[from];
    }
    if (wave->timed) {
        wave->span[to] = wave->span[from];
    }
}

/* Chooses with no branch. */
static inline void take_if(bool wanted, float *point, float value) {
    const uint32_t old = sc_float_bits(*point),
                   taken = sc_float_bits(sc_without_negative_zero(value));
    *point = sc_bits_float(old ^ ((old ^ taken) & (0 - (uint32_t)wanted)));
}

/* Takes the ends of the rays that are clear, and keeps the others in the wave. */
SC_INLINE void settle_clear(sc_wave *wave, float *x, float *y, float *z, uint16_t *owner) {
    size_t kept = 0;
    for (size_t slot = 0; slot < wave->count; slot++) {
        const uint16_t at = owner[slot];
        const bool clear = !sc_is_segment(wave->segment[slot]);
        take_if(clear, &x[at], wave->path[slot].bx);
        take_if(clear, &y[at], wave->path[slot].by);
        if (wave->has_z) {
            take_if(clear, &z[at], wave->rise[slot].bz);
        }
        move_ray(wave, kept, slot);
        owner[kept] = at;
        kept += !clear;
    }
    wave->count = kept;
}

/* Aims each ray at its next try. One that has none left takes its start, and leaves the wave. */
SC_INLINE void aim_all(sc_wave *wave, float *x, float *y, float *z, uint16_t *owner,
                       double factor) {
    for (size_t slot = wave->count; slot-- > 0;) {
        const uint16_t at = owner[slot];
        if (!aim_back(wave, slot, x[at], y[at], wave->has_z ? z[at] : 0, factor)) {
            x[at] = sc_without_negative_zero(wave->path[slot].ax);
            y[at] = sc_without_negative_zero(wave->path[slot].ay);
            if (wave->has_z) {
                z[at] = sc_without_negative_zero(wave->rise[slot].az);
            }
            move_ray(wave, slot, --wave->count);
            sc_wave_aim(wave, slot, wave->path[slot]);
            owner[slot] = owner[wave->count];
        }
    }
}

/* `owner` has room to note, for each slot, where its ray first was. */
static void try_until_clear(const sc_world *world, sc_wave *wave, float *x, float *y, float *z,
                            uint16_t *owner) {
    /* The way must be clear to its very end, or a new ray could not start there. */
    sc_world checked;
    sc_world_copy(&checked, world);
    checked.skip_end = false;
    for (size_t slot = 0; slot < wave->count; slot++) {
        owner[slot] = (uint16_t)slot;
    }
    for (size_t slot = 0; world->with_motion && slot < wave->count; slot++) {
        wave->span[slot] = sc_wave_span(wave, slot);
    }
    wave->timed = world->with_motion;
    wave->goal = SC_ANY;
    double factor = SC_FIRST_TRY;
    while (wave->count > 0) {
        sc_wave rays = *wave; /* A copy, which the stores below cannot alias. */
        settle_clear(&rays, x, y, z, owner);
        aim_all(&rays, x, y, z, owner, factor);
        wave->count = rays.count;
        world->kernels->cast(&checked, wave);
        factor *= SC_NEXT_TRY;
    }
}

/* Not inlined, so that a lone ray does not have its array on the stack. */
static SC_NOINLINE void try_whole_wave(const sc_world *world, sc_wave *wave, float *x, float *y,
                                       float *z) {
    uint16_t owner[SC_WAVE];
    try_until_clear(world, wave, x, y, z, owner);
}

void sc_find_safe_points(const sc_world *world, sc_wave *wave, float *x, float *y, float *z) {
    uint16_t owner;
    if (wave->count > 1) {
        try_whole_wave(world, wave, x, y, z);
    } else {
        try_until_clear(world, wave, x, y, z, &owner);
    }
}
