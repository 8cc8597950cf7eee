/* The jobs that bench times and check compares, ready to run at any size on any back end. */
#ifndef SEGCAST_CLI_WORKLOAD_H
#define SEGCAST_CLI_WORKLOAD_H

#include "cli/answers.h"
#include "worlds/world.h"

typedef enum workload_job {
    WORKLOAD_RAYS,     /* the t and segment of long rays' closest contacts */
    WORKLOAD_BULLETS,  /* one frame, with ricochets */
    WORKLOAD_AGENTS,   /* who sees whom, with ranges and cones */
    WORKLOAD_POLYGONS, /* all round, with ranges */
    WORKLOAD_SCANS,    /* likewise: the distance and segment of each beam */
    WORKLOAD_FOG,      /* with ranges and cones, on free cells over the whole level */
    WORKLOAD_NEAREST,  /* the nearest wall, at any distance */
    WORKLOAD_EXPOSURE, /* of each agent's body to the agent before it */
    WORKLOAD_SOLIDS,   /* inside, and the nearest free place, for points all over a level with faces
                        */
    WORKLOAD_ENTERING, /* whether long rays enter solid at their closest contacts */
    WORKLOAD_JOBS,
    WORKLOAD_TIMED = WORKLOAD_FOG /* those before it are timed */
} workload_job;

enum { WORKLOAD_BEAMS = 360, WORKLOAD_FOG_SIDE = 32 };

extern const char *const workload_nouns[WORKLOAD_JOBS];

/* Starts zeroed. */
typedef struct workload {
    query asked;
    io_table rays, bullets, agents;
    io_bounds bounds;
    void *results;
    size_t room;        /* in bytes */
    size_t result_size; /* in bytes, of the last run */
} workload;

bool workload_open(workload *load, const world *place, const query *asked, io_report *report);
void workload_close(workload *load);

/* The most inputs that the job has. */
size_t workload_size(const workload *load, workload_job job);
/* Runs the job on its first `count` inputs. */
bool workload_run(workload *load, workload_job job, segcast_backend backend, size_t count,
                  io_report *report);

#endif
