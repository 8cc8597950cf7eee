/* What the ray queries share: checking their structs, and writing hits. */
#ifndef SEGCAST_QUERY_CAST_RAYS_H
#define SEGCAST_QUERY_CAST_RAYS_H

#include "engine/jobs.h"
#include "engine/wave.h"

/* Rays in a job: some tens of microseconds of work. */
enum { SC_RAY_GRAIN = 2 * SC_WAVE };

SC_INLINE segcast_status sc_check_rays(const segcast_rays *rays) {
    if (!rays) {
        return SEGCAST_NULL_ARGUMENT;
    }
    if ((rays->dx || rays->dy) && (rays->end_x || rays->end_y)) {
        return SEGCAST_AMBIGUOUS_RAYS;
    }
    if (rays->count > SEGCAST_MAX_BATCH) {
        return SEGCAST_TOO_MANY;
    }
    if (SC_RARELY((uintptr_t)rays->z | (uintptr_t)rays->dz | (uintptr_t)rays->end_z)) {
        if (rays->dz && rays->end_z) {
            return SEGCAST_AMBIGUOUS_RAYS;
        }
        if (!rays->z || !(rays->dz || rays->end_z)) {
            return SEGCAST_BAD_HEIGHT;
        }
    }
    bool whole = rays->x && rays->y && ((rays->dx && rays->dy) || (rays->end_x && rays->end_y));
    return whole || rays->count == 0 ? SEGCAST_OK : SEGCAST_MISSING_COLUMN;
}

segcast_status sc_check_hit_strides(const segcast_hits *hits);

SC_INLINE segcast_status sc_check_hits(const segcast_hits *hits) {
    if (!hits) {
        return SEGCAST_NULL_ARGUMENT;
    }
    uint32_t strides[sizeof hits->stride / sizeof(uint32_t)], any = 0;
    memcpy(strides, &hits->stride, sizeof strides);
    for (size_t i = 0; i < sizeof strides / sizeof *strides; i++) {
        any |= strides[i];
    }
    return any == 0 ? SEGCAST_OK : sc_check_hit_strides(hits);
}

/* For a result that could be added to what is there, but never is. */
SC_INLINE segcast_status sc_check_overwrites(const segcast_query_options *options) {
    return options->accumulate ? SEGCAST_BAD_OPTION : SEGCAST_OK;
}

/* Checks a result that is passed as a bare column of `count` elements. */
static inline segcast_status sc_check_result(const void *column, size_t count, size_t size,
                                             const segcast_query_options *options) {
    if (!column && count > 0) {
        return SEGCAST_NULL_ARGUMENT;
    }
    return sc_bad_stride(options->result_stride, size) ? SEGCAST_BAD_STRIDE : SEGCAST_OK;
}

/* Loads and casts some of the caller's rays. Lowers *first_bad to the index of a bad one. */
SC_INLINE void sc_cast_rays(const sc_world *world, sc_wave *wave, const segcast_rays *rays,
                            size_t first, size_t count, size_t *first_bad) {
    if (SC_RARELY(!world->kernels->load(wave, rays, first, count))) {
        size_t slot = 0;
        while (wave->segment[slot] != SEGCAST_INVALID) {
            slot++;
        }
        *first_bad = sc_minz(*first_bad, first + slot);
    }
    world->kernels->cast(world, wave);
}

/* The answer to one ray. */
typedef struct sc_single_hit {
    float t;
    uint32_t segment;
} sc_single_hit;

sc_single_hit sc_cast_as_wave(const sc_world *world, const sc_ray *ray, sc_goal goal);

/* Casts one ray without heights. If it is bad, the segment is SEGCAST_INVALID. */
SC_INLINE sc_single_hit sc_cast_one(const sc_world *world, sc_ray ray, sc_goal goal) {
    if (!sc_valid_line(ray.path) || ray.radius != 0 || world->flat_count > 0 || !world->scene ||
        sc_is_reference(world)) {
        const sc_ray copy = ray; /* so that only this path needs it in memory */
        return sc_cast_as_wave(world, &copy, goal);
    }
    sc_lone_ray lone = {ray.path, ray.mask, ray.ignore, ray.ignore2, goal, 1, SEGCAST_NONE};
    world->kernels->cast_lone(world, &lone);
    return (sc_single_hit){lone.t, lone.segment};
}

SC_INLINE segcast_status sc_single_status(const sc_world *world, sc_single_hit hit) {
    return sc_batch_status(world->options, hit.segment == SEGCAST_INVALID ? 0 : SIZE_MAX,
                           SEGCAST_BAD_RAY);
}

/* A wave that holds one ray and its answer, for what else is asked of them. */
SC_INLINE sc_wave *sc_answered_wave(sc_single_wave *room, sc_ray ray, sc_single_hit hit) {
    sc_wave *wave = sc_wave_single(room);
    sc_wave_reset(wave, SC_FIRST);
    sc_wave_push_checked(wave, ray);
    wave->t[0] = hit.t;
    wave->segment[0] = hit.segment;
    return wave;
}

static inline bool sc_wants_surface(const segcast_hits *hits) {
    return hits->x || hits->y || hits->nx || hits->ny || hits->z || hits->nz;
}

static inline bool sc_wants_safe_point(const segcast_hits *hits) {
    return hits->safe_x || hits->safe_y || hits->safe_z;
}

SC_INLINE void sc_put_surface(const segcast_hits *hits, size_t index, sc_surface surface) {
    sc_put_float(SC_OUTPUT(hits, x), index, surface.x);
    sc_put_float(SC_OUTPUT(hits, y), index, surface.y);
    sc_put_float(SC_OUTPUT(hits, nx), index, surface.nx);
    sc_put_float(SC_OUTPUT(hits, ny), index, surface.ny);
}

/* Writes a cast wave's answers from entry `first` on. Its capacity is at least SC_FEW, and no t may
 * be SC_DONE. Safe points use up the wave. */
void sc_write_hits(const sc_world *world, sc_wave *wave, const segcast_hits *hits, size_t first,
                   sc_surfaces *surfaces);

/* Writes a contact of a slot's ray as one entry, but for its safe point and `entering`. */
SC_INLINE void sc_put_contact(const sc_world *world, const sc_wave *wave, size_t slot, float t,
                              uint32_t contact, const segcast_hits *hits, size_t index) {
    sc_put_float(SC_OUTPUT(hits, t), index, sc_maxf(t, 0));
    sc_put_u32(SC_OUTPUT(hits, segment), index, sc_plain_number(contact));
    if (hits->id) {
        sc_put_u32(SC_OUTPUT(hits, id), index, sc_world_id(world, contact));
    }
    if (hits->x || hits->y || hits->nx || hits->ny) {
        sc_put_surface(hits, index, sc_wave_surface(world, wave, slot, t, contact));
    }
    if (hits->z || hits->nz) {
        const sc_elevation found = sc_wave_elevation(world, wave, slot, t, contact);
        sc_put_float(SC_OUTPUT(hits, z), index, found.z);
        sc_put_float(SC_OUTPUT(hits, nz), index, found.nz);
    }
}

/* Replaces the point of each contact in a cast wave by its safe point, and that of each miss by
 * the ray's end. The wave is used up. `z` is read only if it has heights. */
void sc_find_safe_points(const sc_world *world, sc_wave *wave, float *x, float *y, float *z);

#endif
