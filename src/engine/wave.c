#include "engine/wave.h"

#include "engine/absorb.h"
#include "engine/passage.h"

static sc_rise read_rise(const segcast_rays *rays, size_t index) {
    const float z = sc_get_float(SC_COLUMN(rays, z), index);
    return (sc_rise){z, rays->dz ? z + sc_get_float(SC_COLUMN(rays, dz), index)
                                 : sc_get_float(SC_COLUMN(rays, end_z), index)};
}

bool sc_wave_load(sc_wave *wave, const segcast_rays *rays, size_t first, size_t count) {
    bool good = true;
    wave->max_radius = 0;
    for (size_t i = 0; i < count; i++) {
        sc_ray ray = sc_read_ray(rays, first + i);
        ray.has_z = rays->z != NULL;
        ray.rise = ray.has_z ? read_rise(rays, first + i) : ray.rise;
        good &= sc_wave_push_checked(wave, ray);
    }
    return good;
}

int sc_wave_order(const sc_world *world, const sc_wave *wave, size_t slot, uint32_t first,
                  uint32_t second) {
    if (first == second) {
        return 0;
    }
    sc_ray ray = sc_wave_ray(world, wave, slot);
    sc_segment one = sc_world_segment(world, first), other = sc_world_segment(world, second);
    return sc_contact_order(&ray, &one, &other);
}

bool sc_wave_is_hit_at_start(const sc_world *world, const sc_wave *wave, size_t slot) {
    if (wave->t[slot] != 0 || sc_wave_radius(wave, slot) == 0 || wave->has_z ||
        sc_is_in_chunk(wave->segment[slot])) {
        return false;
    }
    sc_ray ray = sc_wave_ray(world, wave, slot);
    sc_segment best = sc_world_segment(world, wave->segment[slot]);
    double t;
    return sc_contact_fine_t(&ray, &best, &t) && t == 0;
}

/* Rounding never reverses an order, so only equal floats need a closer look. */
void sc_wave_offer(const sc_world *world, sc_wave *wave, size_t slot, float t, uint32_t segment) {
    if (t > wave->t[slot] || wave->t[slot] == SC_DONE) {
        return;
    }
    if (wave->goal == SC_EVERY) {
        wave->collect(wave->collector, slot, t, segment);
    } else if (t < wave->t[slot] || wave->segment[slot] == SEGCAST_NONE ||
               sc_wave_order(world, wave, slot, segment, wave->segment[slot]) < 0) {
        wave->t[slot] = t;
        wave->segment[slot] = segment;
    }
}

void sc_wave_settle(const sc_world *world, sc_wave *wave, size_t slot, const sc_segment *segment) {
    if (wave->t[slot] == SC_DONE) {
        return;
    }
    const sc_ray ray = sc_wave_ray(world, wave, slot);
    if (wave->absorbing) {
        sc_absorb(world, wave->collector, slot, &ray, segment);
    } else if (wave->grazing && segment->radius == 0) {
        wave->collect(wave->collector, slot, 0, segment->number);
    } else if (sc_contact_exists(&ray, segment) &&
               !((segment->flags & SC_FACE) && sc_leaves_face(world, &ray, segment))) {
        float t = wave->goal == SC_ANY ? SC_DONE : sc_contact_t(&ray, segment);
        sc_wave_offer(world, wave, slot, t, segment->number);
    }
}

sc_surface sc_wave_surface(const sc_world *world, const sc_wave *wave, size_t slot, float t,
                           uint32_t number) {
    if (!sc_is_segment(number)) {
        return sc_miss_surface(wave->path[slot]);
    }
    const sc_set *set = sc_world_set(world, number);
    if (set && !set->round && wave->max_radius == 0 && !wave->has_z) {
        return sc_thin_surface(wave->path[slot], set->lines[number - set->first], t);
    }
    sc_ray ray = sc_wave_ray(world, wave, slot);
    sc_segment segment = sc_world_segment(world, number);
    return sc_contact_surface(&ray, &segment, t);
}

int8_t sc_wave_entering(const sc_world *world, const sc_wave *wave, size_t slot, uint32_t number,
                        uint32_t previous) {
    if (!sc_is_segment(number)) {
        return 0;
    }
    const sc_ray ray = sc_wave_ray(world, wave, slot);
    const sc_segment segment = sc_world_segment(world, number);
    const int entering = sc_entering(world, &ray, &segment);
    if (entering == 0 || !sc_is_segment(previous)) {
        return (int8_t)entering;
    }
    const sc_segment before = sc_world_segment(world, previous);
    return (int8_t)(sc_at_one_place(&ray, &before, &segment) &&
                            sc_entering(world, &ray, &before) != 0
                        ? 0
                        : entering);
}

sc_elevation sc_wave_elevation(const sc_world *world, const sc_wave *wave, size_t slot, float t,
                               uint32_t number) {
    if (!wave->has_z || !sc_is_segment(number)) {
        return (sc_elevation){wave->has_z ? sc_narrow(wave->rise[slot].bz) : 0, 0};
    }
    sc_ray ray = sc_wave_ray(world, wave, slot);
    sc_segment segment = sc_world_segment(world, number);
    return sc_contact_elevation(&ray, &segment, t);
}

void sc_wave_describe(const sc_world *world, const sc_wave *wave, size_t slot,
                      sc_surfaces *surfaces) {
    sc_surface surface = sc_wave_surface(world, wave, slot, wave->t[slot], wave->segment[slot]);
    surfaces->x[slot] = surface.x;
    surfaces->y[slot] = surface.y;
    surfaces->nx[slot] = surface.nx;
    surfaces->ny[slot] = surface.ny;
}

/* Whether a contact is surely with the side of a thin, still segment. */
static bool is_plain_crossing(const sc_wave *wave, size_t slot, const sc_set *set,
                              uint32_t member) {
    double error;
    return !set->round && wave->max_radius == 0 &&
           fabs(sc_cross_estimate(wave->path[slot], set->lines[member], &error)) > error;
}

void sc_wave_describe_heights(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces) {
    for (size_t slot = 0; slot < wave->count; slot++) {
        const uint32_t number = wave->segment[slot];
        const sc_set *set = sc_world_set(world, number);
        sc_elevation found = {0, 0};
        if (set && is_plain_crossing(wave, slot, set, number - set->first)) {
            found.z = sc_side_height(wave->rise[slot], sc_set_prism(set, number - set->first),
                                     wave->t[slot]);
        } else {
            found = sc_wave_elevation(world, wave, slot, wave->t[slot], number);
        }
        if (found.nz != 0) {
            sc_wave_describe(world, wave, slot, surfaces);
        }
        surfaces->z[slot] = found.z;
        surfaces->nz[slot] = found.nz;
    }
}
