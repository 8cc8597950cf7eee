#include "cli/measure.h"

#include "cli/compare.h"
#include "pool/clock.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    REFERENCE_TESTS = 4000000,
    CROWD_PROBES = 16,
    RAYS_PER_POLYGON = 64,
    RAYS_PER_FAN = WORKLOAD_BEAMS / 2
};

/* How many inputs cost the reference about as much as the rays that it can afford. */
static size_t sample_size(const workload *load, workload_job job) {
    size_t rays = affordable_rays(load->asked.walls, REFERENCE_TESTS);
    switch (job) {
    case WORKLOAD_AGENTS:
        return (size_t)(2 * sqrt((double)rays));
    case WORKLOAD_POLYGONS:
    case WORKLOAD_ENTERING:
        return rays / RAYS_PER_POLYGON + 1;
    case WORKLOAD_SCANS:
    case WORKLOAD_FOG:
    case WORKLOAD_EXPOSURE:
    case WORKLOAD_SOLIDS:
        return rays / RAYS_PER_FAN + 1;
    default:
        return rays;
    }
}

/* *differing is left alone if all agree. */
static bool check_job(workload *load, workload_job job, const segcast_backend *backends,
                      size_t count, segcast_backend *differing, io_report *report) {
    size_t sample = sample_size(load, job);
    if (!workload_run(load, job, SEGCAST_BACKEND_SCALAR, sample, report)) {
        return false;
    }
    size_t size = load->result_size;
    void *expected = malloc(size + 1);
    if (expected == NULL) {
        return IO_FAIL(report, "out of memory");
    }
    memcpy(expected, load->results, size);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++) {
        if (backends[i] != SEGCAST_BACKEND_SCALAR) {
            memset(load->results, 0xA5, size);
            ok = workload_run(load, job, backends[i], sample, report);
            if (ok && (load->result_size != size || memcmp(expected, load->results, size) != 0)) {
                *differing = backends[i];
                break;
            }
        }
    }
    free(expected);
    return ok;
}

bool measure_check(workload *load, workload_job first, workload_job end,
                   const segcast_backend *backends, size_t count, const char *advice,
                   io_report *report) {
    for (workload_job job = first; job < end; job++) {
        segcast_backend differing = SEGCAST_BACKEND_AUTO;
        if (!check_job(load, job, backends, count, &differing, report)) {
            return false;
        }
        if (differing != SEGCAST_BACKEND_AUTO) {
            return IO_FAIL(report, "%s differs from the reference on %s%s",
                           segcast_backend_name(differing), workload_nouns[job], advice);
        }
    }
    return true;
}

typedef struct stopwatch {
    workload *load;
    workload_job job;
    segcast_backend backend;
    io_report *report;
    bool failed;
} stopwatch;

/* The fastest of the runs that fit in `seconds`, of which there is at least one. */
static double fastest_run(stopwatch *w, size_t count, double seconds) {
    double start = clock_seconds(), deadline = start + seconds, best = INFINITY;
    do {
        w->failed = w->failed || !workload_run(w->load, w->job, w->backend, count, w->report);
        double end = clock_seconds();
        best = fmin(best, end - start);
        start = end;
    } while (start + best < deadline && !w->failed);
    return fmax(best, 1e-9);
}

/* From the whole batch, or from as much of it as a slow back end can repeat in the time. */
static double batch_rate(stopwatch *w, double seconds) {
    size_t count = 1, most = workload_size(w->load, w->job);
    while (count < most && fastest_run(w, count, 0) < seconds / 16) {
        count *= 2;
    }
    return (double)count / (1000 * fastest_run(w, count, seconds * 0.9));
}

/* Pairs grow faster than agents, so no rate will do: this searches for the largest crowd. */
static double largest_crowd(stopwatch *w, double seconds) {
    size_t fits = 0, too_many = workload_size(w->load, w->job) + 1;
    while (too_many - fits > 1 + fits / 64) {
        size_t middle = (fits + too_many) / 2;
        size_t count = 2 * fits + 4 < middle ? 2 * fits + 4 : middle;
        if (fastest_run(w, count, seconds / CROWD_PROBES) <= 1e-3) {
            fits = count;
        } else {
            too_many = count;
        }
    }
    return (double)fits;
}

bool measure_speed(workload *load, workload_job job, segcast_backend backend, double seconds,
                   double *per_millisecond, io_report *report) {
    stopwatch w = {.load = load, .job = job, .backend = backend, .report = report};
    *per_millisecond =
        job == WORKLOAD_AGENTS ? largest_crowd(&w, seconds) : batch_rate(&w, seconds);
    return !w.failed;
}
