/* Peers as candidates: one for each form of index and each mode of casting. */
#ifndef BENCH_PEER_CAST_H
#define BENCH_PEER_CAST_H

#include "candidates/own.h"
#include "peers/peer.h"

typedef struct peer_cast {
    const peer *caster;
    const peer_mode *mode;
    void *index;
    peer_job job;
    size_t calibration_rays;
    void *context; /* the case's own */
    size_t runs;   /* likewise; starts at 0 */
} peer_cast;

/* The job that asks a peer what `cast` asks segcast. Its outputs are new. */
peer_job peer_cast_job(cell *open, const own_cast *cast);
/* How many of the job's answers differ from those in `expected`. Closest contacts agree when both
 * hit or both miss, and their t are within a thousandth. */
size_t peer_cast_differences(const peer_job *job, const own_cast *expected);

/* Adds every form of the peers that are named, separated by spaces, and take part. Each copies
 * `start` as its state, and the callbacks and the items of `pattern`. */
void peer_cast_add_as(cell *open, const char *names, const peer_world *world,
                      const peer_cast *start, const candidate *pattern);
/* Adds them to do what `ours` does. Their calibration runs take at most `calibration_rays` of its
 * rays. */
void peer_cast_add_slow(cell *open, const char *names, const peer_world *world, own_cast *ours,
                        size_t calibration_rays);
/* The same with room for 131,072. */
void peer_cast_add(cell *open, const char *names, const peer_world *world, own_cast *ours);

#endif
