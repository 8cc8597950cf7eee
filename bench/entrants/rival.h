/* Peers as entrants: one for each form of index and each mode of casting. */
#ifndef BENCH_RIVAL_H
#define BENCH_RIVAL_H

#include "entrants/own.h"
#include "peers/peer.h"

typedef struct rival {
    const peer *caster;
    const peer_mode *mode;
    void *index;
    peer_job job;
    size_t heat_rays;
    void *context; /* the case's own */
    size_t runs;   /* likewise; starts at 0 */
} rival;

/* The job that asks a peer what `cast` asks segcast. Its outputs are new. */
peer_job rival_job(cell *open, const own_cast *cast);
/* How many of the job's answers differ from those in `expected`. Closest contacts agree when both
 * hit or both miss, and their t are within a thousandth. */
size_t rival_differences(const peer_job *job, const own_cast *expected);

/* Enters every form of the peers that are named, separated by spaces, and take part. Each copies
 * `start` as its state, and the callbacks and the items of `pattern`. */
void rival_enter_as(cell *open, const char *names, const peer_world *world, const rival *start,
                    const entrant *pattern);
/* Enters them to do what `ours` does. Their heats take at most `heat_rays` of its rays. */
void rival_enter_slow(cell *open, const char *names, const peer_world *world, own_cast *ours,
                      size_t heat_rays);
/* The same with room for 131,072. */
void rival_enter(cell *open, const char *names, const peer_world *world, own_cast *ours);

#endif
