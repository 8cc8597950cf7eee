/* A wave: some hundreds of rays, and the best answer so far for each. Every query is
 * made of waves. A ray's place in its wave is its slot. */
#ifndef SEGCAST_ENGINE_WAVE_H
#define SEGCAST_ENGINE_WAVE_H

#include "engine/world.h"
#include "exact/contact.h"

enum {
    SC_WAVE = 512,
    /* The last passes of a walk have few rays, and a long wave has fewer of those. It can be loaded
     * and cast; for all else, take it in parts. */
    SC_LONG_WAVE = 2048,
    SC_PAD = 16, /* spare elements after an array, so that a whole vector always fits */
    SC_FEW = 4,  /* fewer rays than this gain nothing from sharing vectors */
    SC_KERNEL_BYTES = 48 * 1024 /* what the kernels need to work on more rays than that together */
};

typedef enum sc_goal {
    SC_FIRST, /* keep the first contact */
    SC_ANY,   /* stop at any contact, and give its segment */
    SC_EVERY  /* pass contacts to `collect`, in any order and perhaps more than once */
} sc_goal;

/* The `t` of a ray that needs no more work: it is bad, or SC_ANY has found it blocked. */
#define SC_DONE (-1.0F)

struct sc_wave {
    size_t count;
    sc_goal goal;
    bool filtered;    /* if not, `mask`, `ignore` and `ignore2` are unset */
    float max_radius; /* if 0, `radius` is unset */
    bool timed;       /* if not, `span` is unset and every ray takes the whole frame */
    bool has_z;       /* if not, `rise` is unset */
    /* With SC_ANY and thin rays: a thin segment stops a ray only if the kernels find that the two
     * cross properly. Any other that it may touch goes to `collect`, unchecked and perhaps more
     * than once, and so does a one-sided wall that it runs along, or a one-sided face that it ends
     * on. */
    bool grazing;
    bool absorbing; /* with SC_EVERY: it has no contacts, and `collector` is an sc_tally */
    /* With SC_EVERY, rays with a radius and no heights: segments that are only near a ray may go to
     * `collect` too, and `t` there means nothing. */
    bool roughly;
    uint32_t scope; /* SC_IN_ bits: segments of the other kinds are known to be missed */
    float from;     /* contacts before this t are of no interest */
    /* It may lower a ray's `t`, to say that later contacts are of no interest. */
    void (*collect)(void *collector, size_t slot, float t, uint32_t segment);
    void *collector;

    /* By slot. Each has SC_PAD - 1 elements or more beyond the capacity. */
    float *t;
    uint32_t *segment;
    sc_line *path;
    float *radius;
    uint32_t *mask, *ignore, *ignore2;
    sc_span *span;
    sc_rise *rise;
    size_t capacity;
    /* SC_WORK_BYTES on a cache line, or NULL if the capacity is below SC_FEW. Nothing in it
     * outlives a kernel's call, so between calls it is free for other use. */
    void *work;
};

/* One good thin ray without heights, and its answer so far: what a call for one ray needs in place
 * of a wave. Its goal is SC_FIRST or SC_ANY. */
struct sc_lone_ray {
    sc_line path;
    uint32_t mask, ignore, ignore2;
    sc_goal goal;
    float t;
    uint32_t segment;
};

/* Points and normals, by slot. */
struct sc_surfaces {
    SC_ALIGNED float x[SC_WAVE + SC_PAD];
    float y[SC_WAVE + SC_PAD], nx[SC_WAVE + SC_PAD], ny[SC_WAVE + SC_PAD];
    float z[SC_WAVE + SC_PAD], nz[SC_WAVE + SC_PAD]; /* only if the wave has heights */
};

#define SC_WAVE_COLUMN(capacity) SC_ROOM(((size_t)(capacity) + SC_PAD - 1) * sizeof(uint32_t))

#define SC_WORK_BYTES(capacity)                                                                    \
    ((size_t)SC_KERNEL_BYTES *                                                                     \
     ((size_t)((size_t)(capacity) >= SC_FEW) + ((size_t)(capacity) > SC_WAVE)))

/* What sc_wave_take uses of an arena. */
#define SC_WAVE_BYTES(capacity)                                                                    \
    (SC_ROOM(sizeof(sc_wave)) + 14 * SC_WAVE_COLUMN(capacity) + SC_WORK_BYTES(capacity))

/* A wave with room for `capacity` rays, at most SC_LONG_WAVE, and for the kernels' work on them.
 * Reset it before use. */
SC_INLINE sc_wave *sc_wave_take(sc_arena *arena, size_t capacity) {
    const size_t column = SC_WAVE_COLUMN(capacity);
    sc_wave *wave = SC_TAKE(arena, sc_wave);
    wave->t = sc_take(arena, column);
    wave->segment = sc_take(arena, column);
    wave->path = sc_take(arena, 4 * column);
    wave->radius = sc_take(arena, column);
    wave->mask = sc_take(arena, column);
    wave->ignore = sc_take(arena, column);
    wave->ignore2 = sc_take(arena, column);
    wave->span = sc_take(arena, 2 * column);
    wave->rise = sc_take(arena, 2 * column);
    wave->capacity = capacity;
    wave->work = capacity >= SC_FEW ? sc_take(arena, SC_WORK_BYTES(capacity)) : NULL;
    return wave;
}

/* Up to SC_WAVE of a wave's rays from `first` on, which is a multiple of that. It shares their
 * memory. */
static inline sc_wave sc_wave_part(const sc_wave *wave, size_t first) {
    sc_wave part = *wave;
    part.count = sc_minz(wave->count - first, SC_WAVE);
    part.capacity -= first;
    part.t += first, part.segment += first, part.path += first, part.radius += first;
    part.mask += first, part.ignore += first, part.ignore2 += first;
    part.span += first, part.rise += first;
    return part;
}

/* Room on the stack for a wave of one ray. */
typedef struct sc_single_wave {
    SC_ALIGNED unsigned char room[SC_WAVE_BYTES(1)];
} sc_single_wave;

SC_INLINE sc_wave *sc_wave_single(sc_single_wave *single) {
    sc_arena arena = {single->room, single->room + sizeof single->room};
    return sc_wave_take(&arena, 1);
}

/* Empties a wave. */
static inline void sc_wave_reset(sc_wave *wave, sc_goal goal) {
    wave->count = 0;
    wave->goal = goal;
    wave->filtered = false;
    wave->max_radius = 0;
    wave->from = 0;
    wave->timed = wave->has_z = wave->grazing = wave->absorbing = wave->roughly = false;
    wave->scope = SC_IN_ALL;
}

/* Puts a path in a slot, as a miss so far. */
static inline void sc_wave_aim(sc_wave *wave, size_t slot, sc_line path) {
    wave->path[slot] = path;
    wave->t[slot] = 1;
    wave->segment[slot] = SEGCAST_NONE;
}

/* Appends a good ray. Its options are the world's, and its span is not stored. All of a wave's rays
 * have heights, or none. */
SC_INLINE void sc_wave_push(sc_wave *wave, const sc_ray *ray) {
    size_t slot = wave->count++;
    sc_wave_aim(wave, slot, ray->path);
    wave->radius[slot] = ray->radius;
    wave->mask[slot] = ray->mask;
    wave->ignore[slot] = ray->ignore;
    wave->ignore2[slot] = ray->ignore2;
    wave->max_radius = sc_maxf(wave->max_radius, ray->radius);
    wave->filtered |= (ray->mask & ray->ignore & ray->ignore2) != 0xFFFFFFFFU;
    if (ray->has_z) {
        wave->rise[slot] = ray->rise;
        wave->has_z = true;
    }
}

static inline void sc_wave_reject(sc_wave *wave, size_t slot) {
    wave->path[slot] = (sc_line){0, 0, 0, 0};
    wave->radius[slot] = 0;
    wave->rise[slot] = (sc_rise){0, 0};
    wave->t[slot] = SC_DONE;
    wave->segment[slot] = SEGCAST_INVALID;
}

static inline bool sc_valid_ray(const sc_ray *ray) {
    return sc_valid_line(ray->path) && sc_valid_radius(ray->radius) &&
           (!ray->has_z || sc_valid_point(ray->rise.az, ray->rise.bz));
}

/* Appends a ray that may be bad. Returns whether it is good. */
SC_INLINE bool sc_wave_push_checked(sc_wave *wave, sc_ray ray) {
    bool good = sc_valid_ray(&ray);
    ray.radius = good ? ray.radius : 0;
    sc_wave_push(wave, &ray);
    if (SC_RARELY(!good)) {
        sc_wave_reject(wave, wave->count - 1);
    }
    return good;
}

static inline float sc_wave_radius(const sc_wave *wave, size_t slot) {
    return wave->max_radius > 0 ? wave->radius[slot] : 0;
}

static inline sc_span sc_wave_span(const sc_wave *wave, size_t slot) {
    return wave->timed ? wave->span[slot] : (sc_span){0, 1};
}

static inline sc_ray sc_wave_ray(const sc_world *world, const sc_wave *wave, size_t slot) {
    sc_ray ray = {.path = wave->path[slot],
                  .radius = sc_wave_radius(wave, slot),
                  .mask = SEGCAST_ALL_LAYERS,
                  .ignore = SEGCAST_NONE,
                  .ignore2 = SEGCAST_NONE,
                  .skip_start = world->skip_start,
                  .skip_end = world->skip_end,
                  .skip_leaving = world->skip_leaving,
                  .with_motion = world->with_motion,
                  .in_flight = world->in_flight,
                  .has_z = wave->has_z,
                  .span = sc_wave_span(wave, slot),
                  .rise = wave->has_z ? wave->rise[slot] : (sc_rise){0, 0}};
    if (wave->filtered) {
        ray.mask = wave->mask[slot];
        ray.ignore = wave->ignore[slot];
        ray.ignore2 = wave->ignore2[slot];
    }
    return ray;
}

/* The caller's ray `index` in plan, unchecked. */
SC_INLINE sc_ray sc_read_ray(const segcast_rays *rays, size_t index) {
    sc_ray ray = {.mask = sc_get_u32_or(SC_COLUMN(rays, mask), index, SEGCAST_ALL_LAYERS),
                  .ignore = sc_get_u32_or(SC_COLUMN(rays, ignore), index, SEGCAST_NONE),
                  .ignore2 = sc_get_u32_or(SC_COLUMN(rays, ignore2), index, SEGCAST_NONE),
                  .radius = sc_get_float_or(SC_COLUMN(rays, radius), index, 0)};
    ray.path.ax = sc_get_float(SC_COLUMN(rays, x), index);
    ray.path.ay = sc_get_float(SC_COLUMN(rays, y), index);
    if (rays->dx) {
        ray.path.bx = ray.path.ax + sc_get_float(SC_COLUMN(rays, dx), index);
        ray.path.by = ray.path.ay + sc_get_float(SC_COLUMN(rays, dy), index);
    } else {
        ray.path.bx = sc_get_float(SC_COLUMN(rays, end_x), index);
        ray.path.by = sc_get_float(SC_COLUMN(rays, end_y), index);
    }

    return ray;
}

/* Reads the caller's rays into an empty wave, one by one. Returns whether all are good. */
bool sc_wave_load(sc_wave *wave, const segcast_rays *rays, size_t first, size_t count);
/* The order of two contacts of one ray whose rounded t is the same: negative if `first` is first.
 */
int sc_wave_order(const sc_world *world, const sc_wave *wave, size_t slot, uint32_t first,
                  uint32_t second);
/* Whether a ray's best contact so far is at its very start, where only a lower number can beat it.
 */
bool sc_wave_is_hit_at_start(const sc_world *world, const sc_wave *wave, size_t slot);
/* Takes in a contact that exists. */
void sc_wave_offer(const sc_world *world, sc_wave *wave, size_t slot, float t, uint32_t segment);
/* Decides one ray against one segment by the reference's rules, and takes in any contact. */
void sc_wave_settle(const sc_world *world, sc_wave *wave, size_t slot, const sc_segment *segment);
static inline sc_surface sc_miss_surface(sc_line path) {
    return (sc_surface){fabsf(path.bx) < FLT_MIN ? 0 : path.bx,
                        fabsf(path.by) < FLT_MIN ? 0 : path.by, 0, 0};
}

/* The point and normal of a contact, a miss or a bad ray, by the reference's rules. */
sc_surface sc_wave_surface(const sc_world *world, const sc_wave *wave, size_t slot, float t,
                           uint32_t number);
/* What a contact reports as `entering`. Of those at one place only the first says so, and
 * `previous` is the one before this in the ray's list, or SEGCAST_NONE. */
int8_t sc_wave_entering(const sc_world *world, const sc_wave *wave, size_t slot, uint32_t number,
                        uint32_t previous);
/* The third coordinates of the point and normal, which are 0 in a wave with no heights. */
sc_elevation sc_wave_elevation(const sc_world *world, const sc_wave *wave, size_t slot, float t,
                               uint32_t number);
/* Writes those of a slot's answer. */
void sc_wave_describe(const sc_world *world, const sc_wave *wave, size_t slot,
                      sc_surfaces *surfaces);
/* Adds the heights to surfaces that were worked out in plan, and describes again the caps. */
void sc_wave_describe_heights(const sc_world *world, const sc_wave *wave, sc_surfaces *surfaces);

#endif
