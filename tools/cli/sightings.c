#include "cli/sightings.h"

#include "cli/progress.h"
#include "pool/clock.h"

#include <stdlib.h>

enum {
    LEAST_OBSERVERS = 4096,
    BATCHES = 16, /* each looks through all the targets, so their number must not grow with them */
    QUEUED = 1 << 18,
    FIRST_ENTRIES = 1 << 20,
    AMPLE_ENTRIES = 1 << 24
};

typedef struct batch {
    size_t first, observers;
    segcast_sightings lists;
    segcast_query_options options;
} batch;

static bool reserve(batch *b, size_t entries) {
    free(b->lists.target);
    b->lists.capacity = entries;
    b->lists.target = calloc(entries, sizeof(uint32_t));
    return b->lists.target != NULL;
}

/* May settle for fewer observers. */
static segcast_status look(batch *b, const segcast_scene *scene, const io_table *crowd) {
    segcast_agents everyone = io_crowd(crowd);
    for (;;) {
        io_table slice = io_table_slice(crowd, b->first, b->observers);
        segcast_agents observers = io_crowd(&slice);
        b->observers = slice.count;
        size_t count = 0;
        segcast_status status =
            segcast_sight_lists(scene, &observers, slice.count == crowd->count ? NULL : &everyone,
                                &b->lists, &count, &b->options);
        if (status != SEGCAST_NO_ROOM) {
            return status;
        }
        while (b->observers > 1 && b->lists.offsets[b->observers] > AMPLE_ENTRIES) {
            b->observers /= 2;
        }
        size_t needed = b->lists.offsets[b->observers] + b->observers;
        if (needed > b->lists.capacity && !reserve(b, needed + needed / 4)) {
            return SEGCAST_NO_MEMORY;
        }
    }
}

/* Pairs on their way to the visitor. */
typedef struct queue {
    const query *asked;
    const io_table *crowd;
    sighting_visitor visit;
    void *user;
    io_report *report;
    double seconds;
    size_t count;
    uint32_t observer[QUEUED], target[QUEUED];
    float exposure[QUEUED];
} queue;

static bool flush(queue *q) {
    const segcast_agents crowd = io_crowd(q->crowd);
    const segcast_pairs pairs = {.count = q->count, .observer = q->observer, .target = q->target};
    double start = clock_seconds();
    bool ok =
        !q->asked->exposure || succeeded(segcast_exposure(q->asked->scene, &crowd, NULL, &pairs,
                                                          q->exposure, &q->asked->options),
                                         q->report);
    q->seconds += clock_seconds() - start;
    for (size_t i = 0; ok && i < pairs.count; i++) {
        ok = q->visit(q->user, q->observer[i], q->target[i],
                      q->asked->exposure ? q->exposure[i] : 1);
    }
    q->count = 0;
    return ok;
}

/* A part of the crowd that looks at the whole finds each observer among the targets too. */
static bool visit_batch(const batch *b, queue *q) {
    for (size_t i = 0; i < b->observers; i++) {
        for (size_t entry = b->lists.offsets[i]; entry < b->lists.offsets[i + 1]; entry++) {
            q->observer[q->count] = (uint32_t)(b->first + i);
            q->target[q->count] = b->lists.target[entry];
            q->count += q->observer[q->count] != q->target[q->count];
            if (q->count == QUEUED && !flush(q)) {
                return false;
            }
        }
    }
    return flush(q);
}

bool sightings_visit(const query *q, const io_table *crowd, sighting_visitor visit, void *user,
                     double *seconds, io_report *report) {
    batch b = {.observers = crowd->count / BATCHES + LEAST_OBSERVERS, .options = q->options};
    b.lists.offsets = calloc(b.observers + 1, sizeof(size_t));
    queue *pairs = calloc(1, sizeof *pairs);
    if (pairs != NULL) {
        pairs->asked = q;
        pairs->crowd = crowd;
        pairs->visit = visit;
        pairs->user = user;
        pairs->report = report;
    }
    bool ok = (pairs != NULL && b.lists.offsets != NULL && reserve(&b, FIRST_ENTRIES)) ||
              IO_FAIL(report, "out of memory for %zu agents", crowd->count);
    for (; ok && b.first < crowd->count; b.first += b.observers) {
        progress_show("looking", (double)b.first, (double)crowd->count);
        double start = clock_seconds();
        ok = succeeded(look(&b, q->scene, crowd), report);
        *seconds += clock_seconds() - start;
        ok = ok && visit_batch(&b, pairs);
    }
    *seconds += ok ? pairs->seconds : 0;
    free(pairs);
    free(b.lists.offsets);
    free(b.lists.target);
    return ok;
}
