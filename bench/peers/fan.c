#include "peers/fan.h"

#include <math.h>
#include <stdbool.h>

#define INLINE static inline __attribute__((always_inline))
/* Or a compiler would unroll the beams first, and then fail to vectorise them. */
#define EACH_BEAM _Pragma("GCC unroll 4") for (size_t k = 0; k < FAN_BLOCK; k++)

typedef struct block {
    float dx[FAN_BLOCK], dy[FAN_BLOCK], t[FAN_BLOCK];
} block;

INLINE void meet_walls(const fan_job *job, size_t body, block *beams) {
    for (size_t i = 0; i < job->wall_count; i++) {
        const float wx = job->ax[i] - job->x[body], wy = job->ay[i] - job->y[body];
        const float sx = job->bx[i] - job->ax[i], sy = job->by[i] - job->ay[i];
        const float over = wx * sy - wy * sx;
        EACH_BEAM {
            const float scale = 1 / (beams->dx[k] * sy - beams->dy[k] * sx);
            const float t = over * scale, u = (wx * beams->dy[k] - wy * beams->dx[k]) * scale;
            beams->t[k] = ((t >= 0) & (t < beams->t[k]) & (u >= 0) & (u <= 1)) ? t : beams->t[k];
        }
    }
}

INLINE void find_terms(const fan_job *job, size_t body, float *restrict first,
                       float *restrict second, float *restrict third, float *restrict fourth) {
    const float x = job->x[body], y = job->y[body];
    for (size_t i = 0; i < job->wall_count; i++) {
        const float ax = job->ax[i] - x, ay = job->ay[i] - y, bx = job->bx[i] - x,
                    by = job->by[i] - y, scale = 1 / (ax * by - ay * bx);
        first[i] = ax * scale, second[i] = ay * scale, third[i] = bx * scale,
        fourth[i] = by * scale;
    }
}

/* A beam is a sum of the ways to a wall's two ends. It meets the wall if neither weight is
 * negative, and together they are 1 / t. */
INLINE void meet_walls_by_terms(const fan_job *job, block *beams) {
    const size_t count = job->wall_count;
    const float *terms = job->terms;
    EACH_BEAM {
        beams->t[k] = 1 / job->range;
    }
    for (size_t i = 0; i < count; i++) {
        EACH_BEAM {
            const float of_b = terms[i] * beams->dy[k] - terms[count + i] * beams->dx[k];
            const float of_a =
                terms[3 * count + i] * beams->dx[k] - terms[2 * count + i] * beams->dy[k];
            beams->t[k] = fmaxf(beams->t[k], fminf(of_a, of_b) >= 0 ? of_a + of_b : 0);
        }
    }
    EACH_BEAM {
        beams->t[k] = 1 / beams->t[k];
    }
}

INLINE void meet_body(float wx, float wy, float radius, block *beams) {
    const float outside = wx * wx + wy * wy - radius * radius;
    EACH_BEAM {
        const float along = wx * beams->dx[k] + wy * beams->dy[k], room = along * along - outside;
        const float t = fmaxf(along - sqrtf(fmaxf(room, 0)), 0);
        const bool met = (outside <= 0) | ((room >= 0) & (along > 0));
        beams->t[k] = fminf(beams->t[k], met ? t : beams->t[k]);
    }
}

INLINE void scan(const fan_job *given, bool tuned) {
    const fan_job job = *given;
    for (size_t body = 0; body < job.body_count; body++) {
        const float cosine = job.facing_x[body], sine = job.facing_y[body];
        if (tuned) {
            find_terms(&job, body, job.terms, job.terms + job.wall_count,
                       job.terms + 2 * job.wall_count, job.terms + 3 * job.wall_count);
        }
        for (size_t first = 0; first < job.beam_count; first += FAN_BLOCK) {
            block beams;
            EACH_BEAM {
                beams.dx[k] = cosine * job.beam_x[first + k] - sine * job.beam_y[first + k];
                beams.dy[k] = sine * job.beam_x[first + k] + cosine * job.beam_y[first + k];
                beams.t[k] = job.range;
            }
            if (tuned) {
                meet_walls_by_terms(&job, &beams);
            } else {
                meet_walls(&job, body, &beams);
            }
            for (size_t other = 0; other < job.body_count; other++) {
                if (other != body) {
                    meet_body(job.x[other] - job.x[body], job.y[other] - job.y[body], job.radius,
                              &beams);
                }
            }
            EACH_BEAM {
                job.distance[body * job.beam_count + first + k] = beams.t[k];
            }
        }
    }
}

#ifdef __x86_64__
__attribute__((target("avx2,fma"))) static void scan_widely(const fan_job *job, bool tuned) {
    if (tuned) {
        scan(job, true);
    } else {
        scan(job, false);
    }
}
#endif

static void scan_fastest(const fan_job *job, bool tuned) {
#ifdef __x86_64__
    if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma")) {
        scan_widely(job, tuned);
        return;
    }
#endif
    scan(job, tuned);
}

void fan_scan(const fan_job *job) {
    scan_fastest(job, false);
}

void fan_scan_tuned(const fan_job *job) {
    scan_fastest(job, true);
}
