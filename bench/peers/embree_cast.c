/* The ways to hand rays to Embree: singly, in packets and, in Embree 3, in streams. */
#include "peers/embree.h"

#if defined(__SSE2__)
#include <pmmintrin.h>
#endif

/* Each mode gets its own copy of the loop, in which the sizes are constants. */
#define SPECIALISED static inline __attribute__((always_inline))

#define RAY(member) EMBREE_LANE(RTCRay, packet, width, member, lane)
#define HIT(member) EMBREE_LANE(RTCRayHit, packet, width, hit.member, lane)

enum { WIDEST_PACKET = 16, LONGEST_STREAM = 256 };
enum { RAY_HIT_WORDS = sizeof(struct RTCRayHit) / sizeof(embree_word) };

#if BENCH_EMBREE_MAJOR >= 4
typedef struct hints {
    struct RTCIntersectArguments closest;
    struct RTCOccludedArguments blocked;
} hints;

static hints make_hints(bool coherent) {
    hints made;
    rtcInitIntersectArguments(&made.closest);
    rtcInitOccludedArguments(&made.blocked);
    made.closest.flags = coherent ? RTC_RAY_QUERY_FLAG_COHERENT : RTC_RAY_QUERY_FLAG_INCOHERENT;
    made.blocked.flags = made.closest.flags;
    return made;
}

#define CLOSEST_ARGUMENTS scene, rays, &given->closest
#define BLOCKED_ARGUMENTS scene, rays, &given->blocked
#else
typedef struct RTCIntersectContext hints;

static hints make_hints(bool coherent) {
    hints made;
    rtcInitIntersectContext(&made);
    made.flags =
        coherent ? RTC_INTERSECT_CONTEXT_FLAG_COHERENT : RTC_INTERSECT_CONTEXT_FLAG_INCOHERENT;
    return made;
}

#define CLOSEST_ARGUMENTS scene, given, rays
#define BLOCKED_ARGUMENTS scene, given, rays
#endif

/* A call takes one packet of `width` rays, or a stream of single rays. */
typedef struct call_shape {
    size_t width;
    bool stream, coherent;
} call_shape;

SPECIALISED void trace(RTCScene scene, hints *given, void *rays, const int *valid, size_t count,
                       call_shape shape, bool closest) {
#if BENCH_EMBREE_MAJOR < 4
    if (shape.stream) {
        closest ? rtcIntersect1M(CLOSEST_ARGUMENTS, (unsigned)count, sizeof(struct RTCRayHit))
                : rtcOccluded1M(BLOCKED_ARGUMENTS, (unsigned)count, sizeof(struct RTCRayHit));
        return;
    }
#endif
    (void)count;
    switch (shape.width) {
    case 1:
        closest ? rtcIntersect1(CLOSEST_ARGUMENTS) : rtcOccluded1(BLOCKED_ARGUMENTS);
        break;
    case 4:
        closest ? rtcIntersect4(valid, CLOSEST_ARGUMENTS) : rtcOccluded4(valid, BLOCKED_ARGUMENTS);
        break;
    case 8:
        closest ? rtcIntersect8(valid, CLOSEST_ARGUMENTS) : rtcOccluded8(valid, BLOCKED_ARGUMENTS);
        break;
    default:
        closest ? rtcIntersect16(valid, CLOSEST_ARGUMENTS)
                : rtcOccluded16(valid, BLOCKED_ARGUMENTS);
    }
}

SPECIALISED void load(const peer_job *job, size_t ray, embree_word *packet, size_t width,
                      size_t lane) {
    RAY(org_x).real = job->x[ray];
    RAY(org_y).real = job->y[ray];
    RAY(org_z).real = job->z != NULL ? job->z[ray] : 0;
    RAY(tnear).real = 0;
    RAY(dir_x).real = job->end_x[ray] - job->x[ray];
    RAY(dir_y).real = job->end_y[ray] - job->y[ray];
    RAY(dir_z).real = job->z != NULL ? job->end_z[ray] - job->z[ray] : 0;
    RAY(time).real = 0;
    RAY(tfar).real = 1;
    RAY(mask).whole = ~0U;
    RAY(id).whole = (unsigned)ray;
    RAY(flags).whole = 0;
    HIT(geomID).whole = RTC_INVALID_GEOMETRY_ID;
}

SPECIALISED void store(const embree_index *index, const peer_job *job, size_t ray,
                       embree_word *packet, size_t width, size_t lane) {
    if (job->blocked != NULL) {
        job->blocked[ray] = (uint8_t)(RAY(tfar).real < 0);
        return;
    }
    unsigned geometry = HIT(geomID).whole;
    uint32_t segment = geometry == RTC_INVALID_GEOMETRY_ID
                           ? SEGCAST_NONE
                           : index->first_number[geometry] + HIT(primID).whole;
    peer_answer(job, ray, segment, RAY(tfar).real, HIT(Ng_x).real, HIT(Ng_y).real);
}

SPECIALISED void cast_group(const embree_index *index, const peer_job *job, hints *given,
                            embree_word *words, size_t first, size_t count, call_shape shape) {
    _Alignas(64) int valid[WIDEST_PACKET];
    for (size_t lane = 0; lane < shape.width; lane++) {
        valid[lane] = lane < count ? -1 : 0;
    }
    size_t stride = shape.stream ? RAY_HIT_WORDS : 0;
    for (size_t i = 0; i < count; i++) {
        load(job, first + i, words + i * stride, shape.width, shape.stream ? 0 : i);
    }
    trace(index->scene, given, words, valid, count, shape, job->blocked == NULL);
    if (index->body_scene != NULL) {
        /* The walls have shortened the rays, and Embree skips those already blocked. */
        trace(index->body_scene, given, words, valid, count, shape, job->blocked == NULL);
    }
    for (size_t i = 0; i < count; i++) {
        store(index, job, first + i, words + i * stride, shape.width, shape.stream ? 0 : i);
    }
}

SPECIALISED void cast(embree_index *index, const peer_job *shared_job, call_shape shape) {
#if defined(__SSE2__)
    /* Embree's manual asks for subnormal numbers to be flushed. */
    unsigned control = _mm_getcsr();
    _mm_setcsr(control | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
#endif
    static _Alignas(64) embree_word words[LONGEST_STREAM * RAY_HIT_WORDS];
    const peer_job job = *shared_job;
    hints given = make_hints(shape.coherent);
    size_t stream_length = job.batch < LONGEST_STREAM ? job.batch : LONGEST_STREAM;
    size_t group = shape.stream ? stream_length : shape.width, first = 0;
    index->job = shared_job;
    for (; first + group <= job.count; first += group) {
        cast_group(index, &job, &given, words, first, group, shape);
    }
    if (first < job.count) {
        cast_group(index, &job, &given, words, first, job.count - first, shape);
    }
#if defined(__SSE2__)
    _mm_setcsr(control);
#endif
}

#define MODE(name, width, stream, coherent)                                                        \
    static void name(void *index, const peer_job *job) {                                           \
        cast(index, job, (call_shape){width, stream, coherent});                                   \
    }

MODE(cast_singly, 1, false, false)
MODE(cast_by_4, 4, false, false)
MODE(cast_by_8, 8, false, false)
MODE(cast_by_16, 16, false, false)
MODE(cast_coherent_8, 8, false, true)
MODE(cast_coherent_16, 16, false, true)
#if BENCH_EMBREE_MAJOR < 4
MODE(cast_stream, 1, true, false)
MODE(cast_coherent_stream, 1, true, true)
#endif

const peer_mode embree_modes[] = {{"single rays", 1, cast_singly},
                                  {"packets of 4", 4, cast_by_4},
                                  {"packets of 8", 8, cast_by_8},
                                  {"packets of 16", 16, cast_by_16},
                                  {"coherent packets of 8", 8, cast_coherent_8},
                                  {"coherent packets of 16", 16, cast_coherent_16},
#if BENCH_EMBREE_MAJOR < 4
                                  {"streams", 2, cast_stream},
                                  {"coherent streams", 2, cast_coherent_stream},
#endif
                                  {NULL, 0, NULL}};
