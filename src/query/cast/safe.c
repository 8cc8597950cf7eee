/* Safe points of casts. */
#include "query/cast/safe.h"

#include "query/cast/rays.h"

static double length_of(const sc_ray *ray) {
    const sc_line path = ray->path;
    return sc_maxd(sc_larger_axis((double)path.bx - path.ax, (double)path.by - path.ay),
                   fabs((double)ray->rise.bz - ray->rise.az));
}

/* Cuts a ray short, and with it the time that it takes. Returns false if the try would be at or
 * behind the start. */
static bool aim_back(sc_ray *ray, double x, double y, double z, double factor) {
    const double share = sc_try_share_with_z(ray->path, ray->rise, x, y, z, factor),
                 before = length_of(ray);
    if (share == 1) {
        return false;
    }
    ray->path = sc_way_to_try(ray->path, x, y, share);
    ray->rise = sc_rise_to_try(ray->rise, z, share);
    if (ray->with_motion && before > 0) {
        ray->span.until = sc_narrow(ray->span.until * sc_mind(length_of(ray) / before, 1));
    }
    return true;
}

/* Takes a ray's end if the way to it is clear, and else its start. */
static void settle_for_end(const sc_ray *ray, bool clear, size_t at, float *x, float *y, float *z) {
    x[at] = sc_without_negative_zero(clear ? ray->path.bx : ray->path.ax);
    y[at] = sc_without_negative_zero(clear ? ray->path.by : ray->path.ay);
    if (ray->has_z) {
        z[at] = sc_without_negative_zero(clear ? ray->rise.bz : ray->rise.az);
    }
}

/* `owner` has room to note, for each slot, where its ray first was. */
static void try_until_clear(const sc_world *world, sc_wave *wave, float *x, float *y, float *z,
                            uint16_t *owner) {
    /* The way must be clear to its very end, or a new ray could not start there. */
    sc_world checked;
    sc_world_copy(&checked, world);
    checked.skip_end = false;
    size_t count = wave->count;
    for (size_t slot = 0; slot < count; slot++) {
        owner[slot] = (uint16_t)slot;
    }
    double factor = SC_FIRST_TRY;
    while (count > 0) {
        size_t kept = 0;
        wave->count = 0;
        wave->goal = SC_ANY;
        for (size_t slot = 0; slot < count; slot++) {
            uint16_t at = owner[slot];
            sc_ray ray = sc_wave_ray(world, wave, slot);
            bool clear = !sc_is_segment(wave->segment[slot]);
            if (!clear && aim_back(&ray, x[at], y[at], ray.has_z ? z[at] : 0, factor)) {
                wave->span[kept] = ray.span;
                owner[kept++] = at;
                sc_wave_push(wave, &ray);
            } else {
                settle_for_end(&ray, clear, at, x, y, z);
            }
        }
        wave->timed = world->with_motion;
        world->kernels->cast(&checked, wave);
        count = kept;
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
