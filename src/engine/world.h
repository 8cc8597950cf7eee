/* Everything that one query casts against, with its options checked and its back end chosen. */
#ifndef SEGCAST_ENGINE_WORLD_H
#define SEGCAST_ENGINE_WORLD_H

#include "engine/jobs.h"
#include "engine/kernels.h"
#include "engine/scene.h"
#include "exact/tie.h"

/* Some of the caller's own segments, tested with no index. */
typedef struct sc_flat {
    const segcast_segments *segments;
    uint32_t first;
    sc_survey *surveys; /* of the loose faces of its first few prisms */
} sc_flat;

enum { SC_FLAT_SURVEYS = 4 };

struct sc_world {
    const sc_kernels *kernels;
    segcast_backend backend;              /* whose those are, for the other families */
    const segcast_query_options *options; /* never NULL */
    const segcast_scene *scene;           /* NULL in a flat query */
    uint32_t count;                       /* of all segments but those in chunks */
    uint32_t flat_count;
    sc_flat flat[2]; /* a flat query's segments, then the extra ones */
    bool skip_start, skip_end, skip_leaving, with_motion;
    bool in_flight;                        /* the rays are bullets' legs */
    sc_survey surveys[2][SC_FLAT_SURVEYS]; /* Any job may write to these. */
};

/* A copy that shares those. */
static inline void sc_world_copy(sc_world *copy, const sc_world *world) {
    memcpy(copy, world, offsetof(sc_world, surveys));
}

extern const segcast_query_options sc_default_options;
/* What a query has that is given extra segments and no scene. */
extern const segcast_scene sc_empty_scene;

/* Checks the options and chooses the back end, for a world with no segments yet. */
SC_INLINE segcast_status sc_world_open(sc_world *world, const segcast_query_options *options) {
    world->options = options ? options : &sc_default_options;
    world->scene = NULL;
    world->count = 0;
    world->flat_count = 0;
    world->skip_start = world->skip_end = world->skip_leaving = world->with_motion =
        world->in_flight = false;
    if (options) {
        SC_TRY(sc_check_workspace(options));
        world->skip_start = options->skip_start != 0;
        world->skip_end = options->skip_end != 0;
        world->skip_leaving = options->skip_leaving != 0;
        world->with_motion = options->with_motion != 0;
    }
    SC_TRY(sc_resolve_backend(options ? options->backend : SEGCAST_BACKEND_AUTO, &world->backend));
    world->kernels = sc_cast_family[world->backend];
    return SEGCAST_OK;
}

static inline bool sc_is_reference(const sc_world *world) {
    return world->backend == SEGCAST_BACKEND_SCALAR;
}

segcast_status sc_world_add_flat(sc_world *world, const segcast_segments *segments);

SC_INLINE segcast_status sc_world_add_extra(sc_world *world) {
    return world->options->extra ? sc_world_add_flat(world, world->options->extra) : SEGCAST_OK;
}

SC_INLINE segcast_status sc_world_of_scene(sc_world *world, const segcast_scene *scene,
                                           const segcast_query_options *options) {
    if (SC_RARELY(!scene)) {
        if (!options || !options->extra) {
            return SEGCAST_NULL_ARGUMENT;
        }
        scene = &sc_empty_scene;
    }
    SC_TRY(sc_world_open(world, options));
    world->scene = scene;
    world->count = scene->still.count + scene->moving.count;
    return sc_world_add_extra(world);
}

segcast_status sc_world_of_segments(sc_world *world, const segcast_segments *segments,
                                    const segcast_query_options *options);

/* A contact with a solid's roof or floor is the number of one of its faces, with these bits. */
#define SC_CAP 0x80000000U
#define SC_CAP_IS_FLOOR 0x20000000U

_Static_assert(4ULL * SEGCAST_MAX_SEGMENTS < SC_CAP_IS_FLOOR, "no number has that bit");

static inline uint32_t sc_plain_number(uint32_t contact) {
    return contact < SEGCAST_INVALID ? contact & ~(SC_CAP | SC_CAP_IS_FLOOR) : contact;
}

/* The contact that sc_world_segment made a segment from. */
static inline uint32_t sc_contact_number(const sc_segment *segment) {
    return segment->number | (segment->flags & SC_ROOF ? SC_CAP : 0) |
           (segment->flags & SC_FLOOR ? SC_CAP | SC_CAP_IS_FLOOR : 0);
}

/* False for a miss or a bad ray. */
static inline bool sc_is_segment(uint32_t number) {
    return number < SEGCAST_INVALID;
}

/* The first segment from `number` on, or SEGCAST_NONE. */
static inline uint32_t sc_world_next(const sc_world *world, uint32_t number) {
    if (number < world->count) {
        return number;
    }
    number = number > SEGCAST_FIRST_CHUNK_SEGMENT ? number : SEGCAST_FIRST_CHUNK_SEGMENT;
    bool exists = world->scene && number - SEGCAST_FIRST_CHUNK_SEGMENT < world->scene->chunks.count;
    return exists ? number : SEGCAST_NONE;
}

/* The scene's set that holds a segment, or NULL if the segment is flat or the number a cap's. */
static inline const sc_set *sc_world_set(const sc_world *world, uint32_t number) {
    const segcast_scene *scene = world->scene;
    if (!scene || number >= scene->still.count + scene->moving.count) {
        return sc_is_in_chunk(number) ? &scene->chunks : NULL;
    }
    return number < scene->still.count ? &scene->still : &scene->moving;
}

/* The set that most contacts are likely to be with, so that loops over results can favour it. NULL
 * if there is no static segment and no chunk. */
static inline const sc_set *sc_world_walls(const sc_world *world) {
    const segcast_scene *scene = world->scene;
    if (!scene || scene->still.count + scene->chunks.count == 0) {
        return NULL;
    }
    return scene->chunks.count > scene->still.count ? &scene->chunks : &scene->still;
}

sc_segment sc_world_flat_segment(const sc_world *world, uint32_t number);
/* A flat segment, or a cap. */
sc_segment sc_world_other_segment(const sc_world *world, uint32_t number);

static inline sc_segment sc_world_segment(const sc_world *world, uint32_t number) {
    const sc_set *set = sc_world_set(world, number);
    return set ? sc_set_segment(set, number - set->first) : sc_world_other_segment(world, number);
}

/* SEGCAST_NONE for a miss or a bad ray. */
static inline uint32_t sc_world_id(const sc_world *world, uint32_t number) {
    return sc_is_segment(number) ? sc_world_segment(world, number).id : SEGCAST_NONE;
}

/* Whether A to B is blocked exactly when B to A is. */
bool sc_world_is_symmetric(const sc_world *world);

#endif
