/* segcast: exact batch ray casts, sight and proximity queries against 2D line segments.
 *
 * This header is the reference manual. docs/contract.md says what an answer means: touching,
 * ties, rounding, radii and symmetry. These rules hold for every call:
 *
 * Defaults  Fill structs with designated initialisers. A zero option, a NULL options pointer or a
 *           NULL column means the default. Values in a column are literal: mask 0 hits nothing.
 * Columns   A column is packed unless its entry in `stride` gives the bytes from one element to
 *           the next. An input column whose stride is SEGCAST_CONSTANT holds one value for the
 *           whole batch. No column needs any alignment, and no call keeps one. Outputs must not
 *           overlap inputs, except where a call says so.
 * Range     Coordinates and radii are finite and at most SEGCAST_MAX_COORDINATE in size.
 * Heights   A query with `z` meets a segment only between its `bottom` and `top`. One without takes
 *           every wall as endless. Rays, and pairs of agents, have `z` at both ends or at neither.
 * Lists     *count receives a list's length. If that is above the capacity, the status is
 *           SEGCAST_NO_ROOM, no state has changed, and only the offsets are sure to be written.
 *           Make room and call again.
 * Threads   Any number of queries may run at once on one scene. A call that changes a scene must
 *           not overlap any other call on that scene.
 * Memory    No call needs more than 16 KiB of stack. A query borrows its working memory from a pool
 *           that keeps it for the next, or uses the options' `workspace`. The library never aborts,
 *           prints, takes a lock or starts a thread.
 * Floats    The rounding mode and unmasked exceptions change no answer and raise no signal. Each
 *           call leaves both as it found them.
 */
#ifndef SEGCAST_SEGCAST_H
#define SEGCAST_SEGCAST_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(SEGCAST_SHARED) && defined(SEGCAST_BUILDING)
#define SEGCAST_API __declspec(dllexport)
#elif defined(_WIN32) && defined(SEGCAST_SHARED)
#define SEGCAST_API __declspec(dllimport)
#elif defined(__GNUC__) && defined(SEGCAST_SHARED)
#define SEGCAST_API __attribute__((visibility("default")))
#else
#define SEGCAST_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* ---- Version and constants ------------------------------------------------------------------ */

#define SEGCAST_VERSION_MAJOR 2
#define SEGCAST_VERSION_MINOR 0
#define SEGCAST_VERSION_PATCH 0

/* The version of the library that is linked, as major * 10000 + minor * 100 + patch. */
SEGCAST_API uint32_t segcast_version(void);
/* The same as "major.minor.patch". */
SEGCAST_API const char *segcast_version_string(void);

#define SEGCAST_NONE 0xFFFFFFFFU       /* no segment or target; as an id, it matches nothing */
#define SEGCAST_INVALID 0xFFFFFFFEU    /* the segment reported for a bad ray */
#define SEGCAST_ALL_LAYERS 0xFFFFFFFFU /* the default layers and mask */
#define SEGCAST_CONSTANT 0xFFFFFFFFU   /* a stride: one value serves the whole batch */
#define SEGCAST_UNLIMITED 0xFFFFFFFFU  /* bounces or pierces left that never run out */

#define SEGCAST_MAX_COORDINATE 1099511627776.0F /* 2^40 */
#define SEGCAST_MAX_SEGMENTS 100000000U /* in each of the static, chunk, moving and flat sets */
#define SEGCAST_MAX_BATCH 2000000000U   /* rays, bullets, agents or pairs in one call */
#define SEGCAST_MAX_LEGS 256U           /* the largest `max_legs` */

#define SEGCAST_FIRST_CHUNK_SEGMENT 0x40000000U /* segments in chunks are numbered from here up */

/* ---- Status --------------------------------------------------------------------------------- */

typedef int32_t segcast_status;

enum {
    SEGCAST_OK = 0,

    /* Positive: the batch was answered, but some of its elements were bad. */
    SEGCAST_BAD_RAY = 1,    /* a ray or a bullet */
    SEGCAST_BAD_AGENT = 2,  /* an observer, and perhaps targets too */
    SEGCAST_BAD_TARGET = 3, /* a target, and no observer */
    SEGCAST_BAD_PROBE = 4,  /* a point of a proximity query */

    /* Negative: the call was refused, and changed nothing unless it says otherwise. */
    SEGCAST_NO_ROOM = -1, /* a list outgrew its buffer; the call's `count` is the room needed */
    SEGCAST_NO_MEMORY = -2,
    SEGCAST_BAD_SEGMENT = -3,
    SEGCAST_BAD_POINT = -4,
    SEGCAST_BAD_INDEX = -5, /* a segment or agent number that does not exist */
    SEGCAST_NULL_ARGUMENT = -6,
    SEGCAST_MISSING_COLUMN = -7,
    SEGCAST_AMBIGUOUS_RAYS = -8, /* both deltas and ends were given */
    SEGCAST_BAD_STRIDE = -9,     /* an output's stride is constant, or less than its element */
    SEGCAST_BAD_OPTION = -10,
    SEGCAST_COUNT_MISMATCH = -12,
    SEGCAST_TOO_MANY = -13,
    SEGCAST_UNKNOWN_BACKEND = -14,
    SEGCAST_UNSUPPORTED_BACKEND = -15,
    SEGCAST_SMALL_WORKSPACE = -16,
    SEGCAST_BAD_CHUNK = -17,   /* a handle that is stale, or was never given out */
    SEGCAST_NO_FACES = -18,    /* the question needs solids, and no `solid` column was given */
    SEGCAST_BAD_HEIGHT = -19,  /* NaN, a top below its bottom, or `z` at only one end */
    SEGCAST_BAD_DENSITY = -20, /* negative, NaN or out of range */
    SEGCAST_BAD_SOLID = -21    /* not one of the values below */
};

/* One static sentence that names the cause. Never NULL. */
SEGCAST_API const char *segcast_status_message(segcast_status status);

/* ---- Back ends ------------------------------------------------------------------------------ */

/* Every back end gives the same bits. A query uses the one in its options; failing that, the one
 * that the environment variable SEGCAST_BACKEND names (read once); failing that, the fastest that
 * the CPU and the OS support. Forcing one that cannot run makes the query fail. */
typedef uint32_t segcast_backend;

enum {
    SEGCAST_BACKEND_AUTO = 0,
    SEGCAST_BACKEND_SCALAR = 1,   /* the reference: every ray against every segment */
    SEGCAST_BACKEND_PORTABLE = 2, /* built where no other can be, or on request */
    SEGCAST_BACKEND_SSE2 = 3,
    SEGCAST_BACKEND_AVX2 = 4,
    SEGCAST_BACKEND_NEON = 5,
    SEGCAST_BACKEND_WASM = 6,
    SEGCAST_BACKEND_AVX512 = 7
};

/* Writes up to `capacity` of the back ends that can run here, fastest first. Returns how many
 * there are. */
SEGCAST_API size_t segcast_backend_list(segcast_backend *backends, size_t capacity);
/* The back end that SEGCAST_BACKEND_AUTO stands for, or why the environment's choice fails. */
SEGCAST_API segcast_status segcast_backend_chosen(segcast_backend *backend);
/* The back end called `name`, provided that it can run here. */
SEGCAST_API segcast_status segcast_backend_find(const char *name, segcast_backend *backend);
/* "auto", "scalar", "portable", "sse2", "avx2", "avx512", "neon" or "wasm"; NULL for any other
 * number. */
SEGCAST_API const char *segcast_backend_name(segcast_backend backend);

/* ---- Segments, rays and hits ---------------------------------------------------------------- */

/* Values of the column `solid`. The front of a to b is its right with y up. A face stops rays as
 * any wall does. Solids may touch and overlap, and are counted in each layer by itself. */
enum {
    SEGCAST_PLAIN_WALL = 0,
    SEGCAST_SOLID_BEHIND = 1,
    SEGCAST_SOLID_IN_FRONT = -1,
    /* A seam closes an outline where a solid was cut in two, as by a window of tiles. It bounds
     * solid as a face does, but no ray meets it and no probe finds it. */
    SEGCAST_SEAM_BEHIND = 2,
    SEGCAST_SEAM_IN_FRONT = -2
};

/* Segments from a to b, ends included. With a radius a segment is a capsule, or a circle if a = b.
 * One bad segment (NaN, infinity, out of range, negative radius) refuses the whole call. */
typedef struct segcast_segments {
    size_t count;
    const float *ax, *ay, *bx, *by;
    const uint32_t *id;       /* the collidable; default: SEGCAST_NONE */
    const uint32_t *layers;   /* default: SEGCAST_ALL_LAYERS */
    const float *radius;      /* default: 0 */
    const uint8_t *one_sided; /* not 0: stops only rays that come against it from in front */
    /* How far it travels in the coming frame, without turning; default: 0. Static segments and
     * chunks do not read these. The scene never moves a segment itself. */
    const float *move_x, *move_y;
    const int8_t *solid; /* the side on which solid lies; default: SEGCAST_PLAIN_WALL */
    /* The heights that it spans, ends included; default: -infinity and infinity. A round segment or
     * a solid is an upright prism with a roof. One outline has one span and one density. */
    const float *bottom, *top;
    const float *density; /* for segcast_absorption; default: 1 */
    struct {
        uint32_t ax, ay, bx, by, id, layers, radius, one_sided, move_x, move_y, solid, bottom, top,
            density;
    } stride;
} segcast_segments;

/* Rays from (x, y), with either deltas or ends. With a delta the end is the float sum. A segment
 * counts when `layers & mask` is not zero and its id is neither `ignore` nor `ignore2`. */
typedef struct segcast_rays {
    size_t count;
    const float *x, *y, *dx, *dy, *end_x, *end_y;
    const uint32_t *mask;             /* default: SEGCAST_ALL_LAYERS */
    const uint32_t *ignore, *ignore2; /* default: SEGCAST_NONE */
    const float *radius;              /* a swept level disc; default: 0 */
    const float *z, *dz, *end_z;      /* optional: `z` with one of the other two */
    struct {
        uint32_t x, y, dx, dy, end_x, end_y, mask, ignore, ignore2, radius, z, dz, end_z;
    } stride;
} segcast_rays;

/* Where contacts are written. A NULL column costs nothing.
 *
 *            t       segment          id            point, safe point  normal, entering
 * a miss     1       SEGCAST_NONE     SEGCAST_NONE  the ray's end      0
 * a bad ray  0       SEGCAST_INVALID  SEGCAST_NONE  0                  0
 */
typedef struct segcast_hits {
    float *t; /* in [0, 1]; for thin contacts, the true value rounded to nearest */
    uint32_t *segment, *id;
    float *x, *y;   /* the ray's centre at t; as a float it may lie just behind the wall */
    float *nx, *ny; /* of unit length, facing the ray */
    /* A point just short of the contact, to which the way from the start is exactly clear; failing
     * that, the start. A new ray from there needs no epsilon. It costs about one more cast. */
    float *safe_x, *safe_y;
    int8_t *entering; /* 1 if the ray enters solid there, -1 if it leaves solid, and else 0 */
    /* The heights of those three, which are 0 for rays without `z`. On a roof the normal is
     * (0, 0, 1), under a floor (0, 0, -1), and the segment is one of that prism's. */
    float *z, *nz, *safe_z;
    struct {
        uint32_t t, segment, id, x, y, nx, ny, safe_x, safe_y, entering, z, nz, safe_z;
    } stride;
} segcast_hits;

/* ---- Scenes --------------------------------------------------------------------------------- */

/* Indexed segments. Static ones are numbered from 0 in the order given. Moving ones follow them,
 * and a query's extra segments follow those. Those in chunks have a range of their own. */
typedef struct segcast_scene segcast_scene;

/* Give both functions or neither (malloc and free). Blocks need malloc's alignment. `release` is
 * told the size that was asked for. They are called only by the segcast_scene_ functions. */
typedef struct segcast_allocator {
    void *(*allocate)(void *user, size_t size);
    void (*release)(void *user, void *block, size_t size);
    void *user;
} segcast_allocator;

/* The mesh is a triangulation of the static walls and chunks. It makes sight, polygons, scans and
 * fog faster, and building slower. Answers never depend on it. */
enum {
    SEGCAST_MESH_AUTO = 0, /* up to the size that docs/threads.md gives */
    SEGCAST_MESH_ON = 1,
    SEGCAST_MESH_OFF = 2
};

typedef struct segcast_scene_options {
    segcast_allocator allocator;
    size_t *bad_index; /* receives the index of the first bad segment, if there is one */
    uint32_t mesh;
} segcast_scene_options;

/* Copies and indexes the static segments, of which there may be none. On failure *out is NULL. */
SEGCAST_API segcast_status segcast_scene_create(const segcast_segments *segments,
                                                const segcast_scene_options *options,
                                                segcast_scene **out);
/* NULL is allowed. */
SEGCAST_API void segcast_scene_destroy(segcast_scene *scene);

/* Replaces the moving set, with all its segments switched on. Allocates only when the set is
 * larger than any before it, or the first with faces, heights or densities. `bad_index` may be
 * NULL; it receives an index in `segments`. */
SEGCAST_API segcast_status segcast_scene_set_moving(segcast_scene *scene,
                                                    const segcast_segments *segments,
                                                    size_t *bad_index);
/* The same, but each segment that takes the number of one that was switched off is off too. */
SEGCAST_API segcast_status segcast_scene_replace_moving(segcast_scene *scene,
                                                        const segcast_segments *segments,
                                                        size_t *bad_index);
/* Changes moving segments in bulk: element i of `changes` goes to segment number `numbers[i]`, or
 * with NULL `numbers` to the i-th moving segment. Here a NULL column keeps its values. The last
 * change to a segment wins. On average it takes time in proportion to the changes, or for faces
 * that are not in closed rings, to the set. It allocates only for the first faces, heights or
 * densities that the moving set is given. */
SEGCAST_API segcast_status segcast_scene_update_moving(segcast_scene *scene,
                                                       const uint32_t *numbers,
                                                       const segcast_segments *changes,
                                                       size_t *bad_index);
/* Switches any segment of the scene off (0) or on, in constant time on average. It keeps its
 * layers. */
SEGCAST_API segcast_status segcast_scene_set_enabled(segcast_scene *scene, uint32_t segment,
                                                     uint32_t enabled);
/* Changes the layers of any segment of the scene, in constant time on average. */
SEGCAST_API segcast_status segcast_scene_set_layers(segcast_scene *scene, uint32_t segment,
                                                    uint32_t layers);

/* A chunk is a set of static segments that comes and goes while the scene lives, in time that
 * follows its own size on average. It may be empty, and may overlap anything. *chunk receives its
 * handle, which is never 0 or SEGCAST_NONE. Each of the three changes can run out of memory, and a
 * call that fails leaves the scene as it was. */
SEGCAST_API segcast_status segcast_scene_add_chunk(segcast_scene *scene,
                                                   const segcast_segments *segments,
                                                   uint32_t *chunk, size_t *bad_index);
/* The handle stays. The new segments are switched on, and may have other numbers than the old. */
SEGCAST_API segcast_status segcast_scene_replace_chunk(segcast_scene *scene, uint32_t chunk,
                                                       const segcast_segments *segments,
                                                       size_t *bad_index);
SEGCAST_API segcast_status segcast_scene_remove_chunk(segcast_scene *scene, uint32_t chunk);
/* Segment i of a chunk has the number *first + i until that chunk is replaced or removed. Either
 * output may be NULL. */
SEGCAST_API segcast_status segcast_scene_get_chunk(const segcast_scene *scene, uint32_t chunk,
                                                   uint32_t *first, size_t *count);

/* Where segments are read back to. Every column is optional. */
typedef struct segcast_segment_columns {
    float *ax, *ay, *bx, *by, *radius, *move_x, *move_y;
    uint32_t *id, *layers;
    uint8_t *one_sided, *enabled;
    int8_t *solid;
    float *bottom, *top, *density;
    struct {
        uint32_t ax, ay, bx, by, radius, move_x, move_y, id, layers, one_sided, enabled, solid,
            bottom, top, density;
    } stride;
} segcast_segment_columns;

/* Reads back the segments with these numbers. A query's `segment` column can be passed as it is:
 * SEGCAST_NONE and SEGCAST_INVALID give id SEGCAST_NONE, and 0 in every other column. Any other
 * number that the scene lacks refuses the call with SEGCAST_BAD_INDEX. */
SEGCAST_API segcast_status segcast_scene_get_segments(const segcast_scene *scene,
                                                      const uint32_t *numbers, size_t count,
                                                      const segcast_segment_columns *columns,
                                                      size_t *bad_index);

typedef struct segcast_scene_info {
    size_t static_count, moving_count;
    size_t bytes;       /* everything that the scene holds from its allocator */
    size_t index_bytes; /* the part of that which is the static index */
    size_t mesh_bytes;  /* the part that is the mesh; 0 if there is none */
    size_t chunk_count, chunk_segment_count;
} segcast_scene_info;

/* Overwrites all of *info. */
SEGCAST_API segcast_status segcast_scene_get_info(const segcast_scene *scene,
                                                  segcast_scene_info *info);

/* ---- Query options -------------------------------------------------------------------------- */

/* The game's job system. It must call `run(work, begin, end)` on ranges that cover jobs 0 to
 * `count` once each, in any order and on any threads, and return when all have returned. */
typedef void (*segcast_job)(void *work, size_t begin, size_t end);
typedef void (*segcast_parallel_for)(void *user, size_t count, segcast_job run, void *work);

/* An option that a call cannot honour is refused with SEGCAST_BAD_OPTION, if ignoring it would
 * change an answer. */
typedef struct segcast_query_options {
    segcast_backend backend;
    /* Not 0: ignore the segments which that end of the ray touches, radii included. */
    uint32_t skip_start, skip_end;
    uint32_t max_per_ray;        /* segcast_all: keep each ray's first so many; default: all */
    uint32_t one_per_collidable; /* segcast_all: not 0 keeps a ray's first contact with each id */
    uint32_t max_legs;           /* segcast_fly: legs, and pierces, in a frame; default: 16 */
    /* The stride of a result that is passed as a bare column, such as `blocked` or `visible`. */
    uint32_t result_stride;
    /* Not 0: a round contact counts only if the ray heads strictly into the surface there. A body
     * that touches or overlaps a wall can then leave it or slide along it, but not go deeper.
     * segcast_fly always does so. */
    uint32_t skip_leaving;
    /* Not 0: segments travel by their `move_x` and `move_y` while a cast's t goes from 0 to 1.
     * segcast_fly always does so, and sight, polygons, scans, fog and proximity refuse it. */
    uint32_t with_motion;
    uint32_t accumulate; /* segcast_fog, segcast_sight_any: not 0 keeps the bits already set */
    /* A few more segments, tested flat together with the others and numbered after them. With
     * these any query's scene may be NULL, which suits a small world that changes all the time. */
    const segcast_segments *extra;
    /* Spreads a large batch over threads. Results do not depend on it. */
    segcast_parallel_for parallel_for;
    void *parallel_user;
    /* Receives the index of the first bad element, if the status speaks of one. For a bad flat or
     * extra segment it is the segment's number. */
    size_t *bad_index;
    /* Memory that one query at a time uses in place of the pool's; see segcast_workspace_size. */
    void *workspace;
    size_t workspace_size;
} segcast_query_options;

/* The `workspace_size` with which any query runs on up to so many threads at once, and allocates
 * nothing; 0 counts as 1. The memory needs no alignment or initial value. Less than enough for one
 * thread is SEGCAST_SMALL_WORKSPACE. Sight among large crowds is faster with more: see
 * docs/threads.md. */
SEGCAST_API size_t segcast_workspace_size(size_t threads);

/* Gives the pool's idle memory back to `free`, and returns how many bytes that was. It may be
 * called at any time, from any thread. */
SEGCAST_API size_t segcast_release_memory(void);

/* ---- Ray casts ------------------------------------------------------------------------------ */

/* A bad ray (NaN, infinity, out of range, negative radius) gets segment SEGCAST_INVALID and counts
 * as blocked. The others are answered, and the status is SEGCAST_BAD_RAY.
 *
 * The segcast_flat_ forms work straight on the caller's segments, with no scene. They give the
 * same bits, and suit up to a few hundred segments. */

/* Each ray's first contact. */
SEGCAST_API segcast_status segcast_closest(const segcast_scene *scene, const segcast_rays *rays,
                                           const segcast_hits *hits,
                                           const segcast_query_options *options);
SEGCAST_API segcast_status segcast_flat_closest(const segcast_segments *segments,
                                                const segcast_rays *rays, const segcast_hits *hits,
                                                const segcast_query_options *options);

/* 1 for each ray that has a contact, 0 for the others. */
SEGCAST_API segcast_status segcast_blocked(const segcast_scene *scene, const segcast_rays *rays,
                                           uint8_t *blocked, const segcast_query_options *options);
SEGCAST_API segcast_status segcast_flat_blocked(const segcast_segments *segments,
                                                const segcast_rays *rays, uint8_t *blocked,
                                                const segcast_query_options *options);

/* A list of contacts, by ray and then in order along the ray. A bad ray has one entry. */
typedef struct segcast_contacts {
    size_t capacity;   /* entries that `ray` and the columns of `hits` have room for */
    size_t *offsets;   /* optional, rays + 1: ray i has entries offsets[i] up to offsets[i + 1] */
    uint32_t *ray;     /* optional: each entry's ray */
    segcast_hits hits; /* safe points are refused: they belong to first contacts */
    struct {
        uint32_t offsets, ray;
    } stride;
} segcast_contacts;

/* All contacts of each ray. */
SEGCAST_API segcast_status segcast_all(const segcast_scene *scene, const segcast_rays *rays,
                                       const segcast_contacts *contacts, size_t *count,
                                       const segcast_query_options *options);
SEGCAST_API segcast_status segcast_flat_all(const segcast_segments *segments,
                                            const segcast_rays *rays,
                                            const segcast_contacts *contacts, size_t *count,
                                            const segcast_query_options *options);

/* For each ray, the sum of density times its length within each solid and round segment, plus the
 * density of each plain wall that it crosses. It counts what the ray starts or ends in. Walls that
 * join count once at their joint. Rays with a radius are refused, and a bad ray gets infinity. */
SEGCAST_API segcast_status segcast_absorption(const segcast_scene *scene, const segcast_rays *rays,
                                              float *absorption,
                                              const segcast_query_options *options);

/* One thin ray at a time. Pass SEGCAST_ALL_LAYERS and SEGCAST_NONE to filter nothing. A batch is
 * several times as fast per ray. */
typedef struct segcast_hit {
    float t;
    uint32_t segment, id;
    float x, y, nx, ny;
} segcast_hit;

SEGCAST_API segcast_status segcast_closest_one(const segcast_scene *scene, float x, float y,
                                               float end_x, float end_y, uint32_t mask,
                                               uint32_t ignore, segcast_hit *hit,
                                               const segcast_query_options *options);
SEGCAST_API segcast_status segcast_blocked_one(const segcast_scene *scene, float x, float y,
                                               float end_x, float end_y, uint32_t mask,
                                               uint32_t ignore, uint8_t *blocked,
                                               const segcast_query_options *options);
SEGCAST_API segcast_status segcast_flat_closest_one(const segcast_segments *segments, float x,
                                                    float y, float end_x, float end_y,
                                                    uint32_t mask, uint32_t ignore,
                                                    segcast_hit *hit,
                                                    const segcast_query_options *options);
SEGCAST_API segcast_status segcast_flat_blocked_one(const segcast_segments *segments, float x,
                                                    float y, float end_x, float end_y,
                                                    uint32_t mask, uint32_t ignore,
                                                    uint8_t *blocked,
                                                    const segcast_query_options *options);

/* One ray with everything: a radius, two ignored ids, and the safe point, as x and y. That costs
 * about one more cast, and `safe` may be NULL. */
SEGCAST_API segcast_status segcast_cast_one(const segcast_scene *scene, float x, float y,
                                            float end_x, float end_y, float radius, uint32_t mask,
                                            uint32_t ignore, uint32_t ignore2, segcast_hit *hit,
                                            float *safe, const segcast_query_options *options);

/* ---- Bullets -------------------------------------------------------------------------------- */

/* Bullets at (x, y) that move by (dx, dy) in a frame. Filters and radius are as for rays. */
typedef struct segcast_bullets {
    size_t count;
    const float *x, *y, *dx, *dy;
    const uint32_t *mask, *ignore, *ignore2;
    const float *radius;
    const uint32_t *bounce_mask;  /* layers that reflect; the others stop it. Default: all */
    const float *loss;            /* 0 to 1, taken from the normal component; default: 0 */
    const uint32_t *bounces_left; /* at 0 any contact stops it; default: SEGCAST_UNLIMITED */
    /* Layers that are passed, and reported once for each passage through a solid or a collidable.
     * This comes before `bounce_mask`. Default: none */
    const uint32_t *pierce_mask;
    const uint32_t *pierces_left; /* at 0 such a layer stops it; default: SEGCAST_UNLIMITED */
    const float *z, *dz;          /* optional: both or neither */
    struct {
        uint32_t x, y, dx, dy, mask, ignore, ignore2, radius, bounce_mask, loss, bounces_left,
            pierce_mask, pierces_left, z, dz;
    } stride;
} segcast_bullets;

/* Bits of a bullet's flags. */
enum {
    SEGCAST_BULLET_STOPPED = 1, /* it rests at the safe point, or rides a mover; its delta is 0 */
    SEGCAST_BULLET_CAPPED = 2,  /* it reached `max_legs`, and lost the rest of the frame */
    SEGCAST_BULLET_IN_CONTACT = 4, /* it started on a thin wall that it may not leave; unchanged */
    SEGCAST_BULLET_INVALID = 8,    /* bad as a ray, or its loss is; it is unchanged */
    SEGCAST_BULLET_CRUSHED = 16    /* caught between walls that move differently; its delta is 0 */
};

/* Bullets after the frame. Every column is optional, and may be the very column that was read. */
typedef struct segcast_flight {
    float *x, *y, *dx, *dy;
    uint32_t *bounces_left;
    uint32_t *bounces; /* in this frame */
    uint32_t *flags;
    uint32_t *pierces_left;
    /* The last id that it pierced since it last bounced. With none, the `ignore2` that it came
     * with, or SEGCAST_NONE if it has a `pierce_mask` and bounced. Only an outline of plain walls
     * needs it back, as the next frame's `ignore2`, to count as one passage. */
    uint32_t *ignore2;
    float *z, *dz;
    struct {
        uint32_t x, y, dx, dy, bounces_left, bounces, flags, pierces_left, ignore2, z, dz;
    } stride;
} segcast_flight;

/* A frame's contacts, by bullet and then in order of time. */
typedef struct segcast_impacts {
    size_t capacity;
    uint32_t *bullet;
    segcast_hits hits;   /* t is the fraction of the frame; the safe point is where the leg ended */
    float *dx, *dy, *dz; /* the bullet's delta as it arrived */
    struct {
        uint32_t bullet, dx, dy, dz;
    } stride;
} segcast_impacts;

/* Advances every bullet by one frame, with ricochets. From a clear start no bullet ever leaves a
 * closed room, whether that stands or moves. A round body may leave or slide along what it touches,
 * so with a loss of 1 this moves characters. Contacts with segments that have motion are found in
 * time. `impacts` and `count` may each be NULL. skip_start and skip_end are refused. */
SEGCAST_API segcast_status segcast_fly(const segcast_scene *scene, const segcast_bullets *bullets,
                                       const segcast_flight *flight, const segcast_impacts *impacts,
                                       size_t *count, const segcast_query_options *options);

/* ---- Sight ---------------------------------------------------------------------------------- */

/* An observer sees a target that lies within its range and cone, boundaries included, if the line
 * between them is clear, given the observer's mask and ignoring both their ids. Unlike a cast, that
 * line may graze corners and run along walls, if all that it touches lies to one side of it. An
 * agent on a face sees, and is seen from, the free side.
 *
 * With NULL `targets` (or `targets == observers`) the crowd looks at itself. No agent sees itself,
 * or a target with its own id. One with a bad position, height, facing or radius, or a negative or
 * NaN range or field of view, sees nobody and is seen by nobody; the status is then
 * SEGCAST_BAD_AGENT or SEGCAST_BAD_TARGET. */
typedef struct segcast_agents {
    size_t count;
    const float *x, *y;
    const float *range;               /* level; default: infinity, which is also allowed */
    const float *facing_x, *facing_y; /* of any length; (0, 0), the default, sees all round */
    const float *fov;                 /* the cone's full angle in degrees; default: 360 */
    const uint32_t *id;               /* the id of its own body; default: SEGCAST_NONE */
    const uint32_t *mask;             /* layers that block its sight; default: all */
    /* A target's body is its diameter across the line of sight, as far as its centre has a clear
     * way to. It is in range when its edge is, and seen if any point of it is. Default: 0 */
    const float *target_radius;
    /* Teams: a target can be seen only if its `target_layers` and the observer's `target_mask`
     * share a bit. These have no bearing on what blocks sight. Default: SEGCAST_ALL_LAYERS */
    const uint32_t *target_layers, *target_mask;
    const float *z; /* optional */
    struct {
        uint32_t x, y, range, facing_x, facing_y, fov, id, mask, target_radius, target_layers,
            target_mask, z;
    } stride;
} segcast_agents;

/* Row i has (targets + 63) / 64 words; bit j % 64 of its word j / 64 says that i sees j. */
SEGCAST_API segcast_status segcast_sight_matrix(const segcast_scene *scene,
                                                const segcast_agents *observers,
                                                const segcast_agents *targets, uint64_t *bits,
                                                const segcast_query_options *options);

/* Observer i sees target[offsets[i]] up to target[offsets[i + 1]], in rising order. */
typedef struct segcast_sightings {
    size_t capacity; /* entries that `target` has room for */
    size_t *offsets; /* observers + 1 */
    uint32_t *target;
    struct {
        uint32_t offsets, target;
    } stride;
} segcast_sightings;

SEGCAST_API segcast_status segcast_sight_lists(const segcast_scene *scene,
                                               const segcast_agents *observers,
                                               const segcast_agents *targets,
                                               const segcast_sightings *sightings, size_t *count,
                                               const segcast_query_options *options);

/* Each observer's nearest visible target (exactly; then the lowest index), or SEGCAST_NONE. */
SEGCAST_API segcast_status segcast_sight_nearest(const segcast_scene *scene,
                                                 const segcast_agents *observers,
                                                 const segcast_agents *targets, uint32_t *nearest,
                                                 const segcast_query_options *options);

/* One row of the matrix, with the bit of each target that any observer sees. */
SEGCAST_API segcast_status segcast_sight_any(const segcast_scene *scene,
                                             const segcast_agents *observers,
                                             const segcast_agents *targets, uint64_t *bits,
                                             const segcast_query_options *options);

typedef struct segcast_pairs {
    size_t count;
    const uint32_t *observer, *target;
    struct {
        uint32_t observer, target;
    } stride;
} segcast_pairs;

/* 1 for each pair whose observer sees its target, 0 for the others. A pair that names a missing
 * agent refuses the call with SEGCAST_BAD_INDEX and the pair's index. */
SEGCAST_API segcast_status segcast_sight_pairs(const segcast_scene *scene,
                                               const segcast_agents *observers,
                                               const segcast_agents *targets,
                                               const segcast_pairs *pairs, uint8_t *visible,
                                               const segcast_query_options *options);

/* For each pair, the share of the target's diameter that the observer sees, from 0 to 1. It is
 * above 0 when sight says seen, unless that is by a single point. A target with no radius, or on
 * the eye, has 0 or 1. Pairs are checked as for segcast_sight_pairs. */
SEGCAST_API segcast_status segcast_exposure(const segcast_scene *scene,
                                            const segcast_agents *observers,
                                            const segcast_agents *targets,
                                            const segcast_pairs *pairs, float *exposure,
                                            const segcast_query_options *options);

/* ---- Polygons, scans and fog ---------------------------------------------------------------- */

/* These take observers as sight does, with their range, cone, mask and id. Polygons and scans are
 * level, at the observer's `z`. A bad observer spoils only its own answer, and the status is
 * SEGCAST_BAD_AGENT. */

/* Observer i's polygon has the vertices offsets[i] up to offsets[i + 1]. They run counter-clockwise
 * and can be drawn as a triangle fan from the observer. One that sees nothing, as from on a plain
 * wall or inside a body, has none. */
typedef struct segcast_polygons {
    size_t capacity; /* vertices that the columns have room for */
    size_t *offsets; /* observers + 1 */
    float *x, *y;
    uint32_t *segment; /* optional: what the edge to the next vertex lies on, or SEGCAST_NONE */
    /* How far a chord may be from its arc, as a share of the radius: at most 1, and no finer than
     * 0.00001. Default: 0.01 */
    float tolerance;
    /* What an observer with no range is clipped to; it is grown to hold the observer. Default: a
     * box round it and all segments. */
    struct {
        float low_x, low_y, high_x, high_y;
    } box;
    struct {
        uint32_t offsets, x, y, segment;
    } stride;
} segcast_polygons;

/* Each observer's visibility polygon. Jobs use the columns up to their capacity as working room. */
SEGCAST_API segcast_status segcast_view(const segcast_scene *scene, const segcast_agents *observers,
                                        const segcast_polygons *polygons, size_t *count,
                                        const segcast_query_options *options);

/* The rays of one scan, each as long as the observer's range. */
typedef struct segcast_beams {
    size_t count;
    /* Directions of any length in the sensor's frame, whose x is the facing. Default: evenly spaced
     * over the cone from edge to edge, counter-clockwise; or all round, from the facing. One that
     * is zero or not finite refuses the call with SEGCAST_BAD_POINT. */
    const float *dx, *dy;
    struct {
        uint32_t dx, dy;
    } stride;
} segcast_beams;

/* Element `observer * beams + beam` of each column. Every column is optional. */
typedef struct segcast_scans {
    segcast_hits hits; /* what segcast_closest gives for the ray to (end_x, end_y) */
    float *distance;   /* to the contact, or for a miss the range */
    float *end_x, *end_y;
    struct {
        uint32_t distance, end_x, end_y;
    } stride;
} segcast_scans;

/* A fan of rays from each observer: a lidar. All the rays together are one batch. */
SEGCAST_API segcast_status segcast_scan(const segcast_scene *scene, const segcast_agents *observers,
                                        const segcast_beams *beams, const segcast_scans *scans,
                                        const segcast_query_options *options);

struct segcast_tiles;

/* Fog of war: one bit for each tile of the grid, or of as much of its window as is in the grid. The
 * n-th tile, row by row, has bit n % 64 of word n / 64. It is set if an observer sees the tile's
 * centre; for a solid tile, if one sees a point of a wall in its closed square, or its centre if it
 * is glass or too low to block. Cells are at the height `z`, which needs observers with `z`, or
 * else at the observer's own. `solid` may be NULL here. */
SEGCAST_API segcast_status segcast_fog(const segcast_scene *scene, const segcast_agents *observers,
                                       const struct segcast_tiles *cells, uint64_t *bits,
                                       const segcast_query_options *options);

/* ---- Proximity ------------------------------------------------------------------------------ */

/* Points that ask what is near. Filters are as for rays, and one-sided segments count from both
 * sides. A bad probe (NaN, out of range, negative radius) gets segment SEGCAST_INVALID and counts
 * as inside. The others are answered, and the status is SEGCAST_BAD_PROBE. The skip options are
 * refused. */
typedef struct segcast_probes {
    size_t count;
    const float *x, *y;
    /* How far to look, boundary included. It may be infinite, which is the default for
     * segcast_nearest; for the other calls the default is 0. */
    const float *radius;
    const uint32_t *mask, *ignore, *ignore2;
    struct {
        uint32_t x, y, radius, mask, ignore, ignore2;
    } stride;
} segcast_probes;

/* Where nearby segments are written. A NULL column costs nothing. With nothing in reach, segment
 * and id are SEGCAST_NONE, the distance is the radius, the point is the probe and the rest is 0. A
 * bad probe has id SEGCAST_NONE and zeros. */
typedef struct segcast_neighbors {
    uint32_t *segment, *id;
    float *distance; /* to the segment's surface; negative inside a round one */
    float *depth;    /* the probe's radius less the distance */
    float *x, *y;    /* the nearest point of the surface */
    float *nx, *ny;  /* the way out, of unit length; from on a segment, its front */
    struct {
        uint32_t segment, id, distance, depth, x, y, nx, ny;
    } stride;
} segcast_neighbors;

/* Each probe's nearest segment; of those with the same `distance`, the one that wins a tie. */
SEGCAST_API segcast_status segcast_nearest(const segcast_scene *scene, const segcast_probes *probes,
                                           const segcast_neighbors *nearest,
                                           const segcast_query_options *options);

/* A list of neighbors, by probe and then by segment number. A bad probe has one entry. */
typedef struct segcast_overlap_list {
    size_t capacity; /* entries that `probe` and the columns of `neighbors` have room for */
    size_t *offsets; /* optional, probes + 1 */
    uint32_t *probe; /* optional: each entry's probe */
    segcast_neighbors neighbors;
    struct {
        uint32_t offsets, probe;
    } stride;
} segcast_overlap_list;

/* All segments within each probe's radius. */
SEGCAST_API segcast_status segcast_overlaps(const segcast_scene *scene,
                                            const segcast_probes *probes,
                                            const segcast_overlap_list *list, size_t *count,
                                            const segcast_query_options *options);

/* 1 for each probe whose point is in a solid or a round segment, or on its boundary; 0 for the
 * others. Plain walls never make solid, so a scene that has thin walls and was never given a
 * `solid` column is refused with SEGCAST_NO_FACES. The probe's radius is not read. */
SEGCAST_API segcast_status segcast_inside(const segcast_scene *scene, const segcast_probes *probes,
                                          uint8_t *inside, const segcast_query_options *options);

/* The nearest place at which a circle of the probe's radius is exactly clear of every solid and
 * wall, or one at most 1% or a few floats farther. A probe that is clear stays where it is. One
 * that is bad, or has no such place, gets NaN. `x` and `y` may be the probes' own columns, and
 * `result_stride` applies to both. */
SEGCAST_API segcast_status segcast_nearest_free(const segcast_scene *scene,
                                                const segcast_probes *probes, float *x, float *y,
                                                const segcast_query_options *options);

/* ---- Predicates ----------------------------------------------------------------------------- */

/* All are exact. The front of a to b is its right with y up: the outside of a counter-clockwise
 * polygon. Given a coordinate that is NaN or out of range, they return SEGCAST_UNDEFINED. */
enum { SEGCAST_UNDEFINED = 2 };

/* The sign of (p - a) . normal: 1 in front of the line through a and b, -1 behind it, and 0 on it
 * or if a = b. */
SEGCAST_API int32_t segcast_side(float ax, float ay, float bx, float by, float px, float py);
/* 1 if the infinite line through a and b shares a point with the segment from c to d, else 0. If
 * a = b the line is that one point. */
SEGCAST_API int32_t segcast_line_crosses(float ax, float ay, float bx, float by, float cx, float cy,
                                         float dx, float dy);
/* 1 if the segments a to b and c to d share a point, else 0. */
SEGCAST_API int32_t segcast_segments_meet(float ax, float ay, float bx, float by, float cx,
                                          float cy, float dx, float dy);

/* The unit front normal, or (0, 0) if a = b. */
SEGCAST_API segcast_status segcast_normal(float ax, float ay, float bx, float by, float *nx,
                                          float *ny);
/* The point a + t (b - a), which is exactly a at t = 0 and exactly b at t = 1. */
SEGCAST_API segcast_status segcast_point_at(float ax, float ay, float bx, float by, float t,
                                            float *x, float *y);

typedef struct segcast_points {
    size_t count;
    const float *x, *y;
    struct {
        uint32_t x, y;
    } stride;
} segcast_points;

/* The predicates, element by element, over two batches of one count. Mark columns constant to test
 * one against many. Only coordinates are read, and a bad one refuses the call. */
SEGCAST_API segcast_status segcast_side_batch(const segcast_segments *lines,
                                              const segcast_points *points, int8_t *side,
                                              const segcast_query_options *options);
SEGCAST_API segcast_status segcast_line_crosses_batch(const segcast_segments *lines,
                                                      const segcast_segments *segments,
                                                      uint8_t *crosses,
                                                      const segcast_query_options *options);
SEGCAST_API segcast_status segcast_segments_meet_batch(const segcast_segments *first,
                                                       const segcast_segments *second,
                                                       uint8_t *meet,
                                                       const segcast_query_options *options);

/* ---- Making segments ------------------------------------------------------------------------ */

/* Room for segments, as a list. A NULL buffer has no room. All columns but the first four are
 * optional. Without `solid` no seam is written, and the segments are plain walls. Seams come after
 * all faces, and a NULL buffer counts them. */
typedef struct segcast_segment_buffer {
    size_t capacity;
    float *ax, *ay, *bx, *by;
    uint32_t *id;
    uint32_t *layers; /* from the tiles' materials, or else SEGCAST_ALL_LAYERS */
    int8_t *solid;
    float *bottom, *top, *density;
    struct {
        uint32_t ax, ay, bx, by, id, layers, solid, bottom, top, density;
    } stride;
} segcast_segment_buffer;

/* A grid of tiles. Tile number `row * width + column` has its lowest corner at
 * origin + (column * tile_width, row * tile_height). */
typedef struct segcast_tiles {
    size_t width, height;
    const uint8_t *solid; /* by tile number: its material, or 0 if it is free */
    const uint32_t *id;   /* by tile number, for `unmerged`; default: SEGCAST_NONE */
    float origin_x, origin_y;
    float tile_width;  /* default: 1 */
    float tile_height; /* default: tile_width */
    /* 0: only edges between solid and free, merged where collinear.
     * Not 0: the k-th solid tile gives segments 4k to 4k + 3, its edges at low y, high x, high y
     * and low x, which carry its id. Switch those four off to dig the tile out. */
    uint32_t unmerged;
    /* Not 0: all beyond the grid is solid, so that the map is closed. With `unmerged` this adds up
     * to four segments along the grid's border, after the tiles'. With a window, all that no window
     * covers is solid. */
    uint32_t solid_outside;
    /* Only these tiles give segments, but their neighbours are looked at, so that windows side by
     * side join with no gap and no false wall. An edge belongs to the solid tile behind it, and
     * seams close the window's solids. The window may overhang the far sides. All zero, it is the
     * whole grid. */
    struct {
        uint32_t column, row, width, height;
    } window;
    /* Layers by material; entry 0 is not read. An edge stands in the layers that its tile has and
     * its neighbour lacks; a solid outside has all. Default: all, for every material */
    const uint32_t *material_layers;
    /* By material too. An outline is closed wherever one of these changes. */
    const float *material_bottom, *material_top, *material_density;
    const float *z; /* by tile number, for segcast_fog: the height that is looked at */
    struct {
        uint32_t solid, id, z;
    } stride;
} segcast_tiles;

/* Faces, with solid behind them. Edges that meet share their corner's exact floats. */
SEGCAST_API segcast_status segcast_segments_from_tiles(const segcast_tiles *tiles,
                                                       const segcast_segment_buffer *buffer,
                                                       size_t *count);

/* Values of a path's `solid`. An outside path within an inside path is a hole in that solid, if a
 * scene gets both in one call. Other outside paths are rooms: where there are any, all that is in
 * none is solid. */
enum { SEGCAST_SOLID_INSIDE = 1, SEGCAST_SOLID_OUTSIDE = -1 };

/* Polylines and polygons over one batch of points. */
typedef struct segcast_paths {
    size_t count;
    const uint32_t *length; /* each path's number of points; default: an equal share of them */
    const uint8_t *closed;  /* not 0: a polygon, whose last point joins its first */
    const uint32_t *id;     /* carried by the path's segments; default: SEGCAST_NONE */
    const int8_t *solid; /* for a path that closes, either way round; default: SEGCAST_PLAIN_WALL */
    const float *bottom, *top, *density;
    struct {
        uint32_t length, closed, id, solid, bottom, top, density;
    } stride;
} segcast_paths;

/* Segments follow the points' order, so a counter-clockwise polygon faces outward. A path of one
 * point gives a zero-length segment. The lengths must add up to the number of points. `bad_index`
 * may be NULL; it receives a point's index for SEGCAST_BAD_POINT, and else a path's. */
SEGCAST_API segcast_status segcast_segments_from_paths(const segcast_points *points,
                                                       const segcast_paths *paths,
                                                       const segcast_segment_buffer *buffer,
                                                       size_t *count, size_t *bad_index);

#ifdef __cplusplus
}
#endif

#endif
