/* Scans: fans of rays, most of which the wedge walk answers with no cast.
 *
 *   scan.c     the public call, and its jobs
 *   sensor.c   reads sensors and tables of beams
 *   walls.c    walks wedges, to find the wall that each beam heads for
 *   strip.c    makes a wave of rays, and writes their answers
 *   casts.c    finds their contacts with all else, and casts what is still unsure */
#ifndef SEGCAST_QUERY_VIEW_SCAN_SCAN_H
#define SEGCAST_QUERY_VIEW_SCAN_SCAN_H

#include "engine/scan.h"
#include "query/view/loose.h"

typedef struct sc_scan {
    sc_world world;
    const segcast_agents *observers;
    const segcast_beams *beams;
    const segcast_scans *scans;
    size_t first_bad;  /* observer, or SIZE_MAX */
    bool always_walks; /* for tests: whatever the estimate says */
} sc_scan;

/* The two halves of segcast_scan. */
segcast_status sc_scan_open(sc_scan *scan, const segcast_scene *scene,
                            const segcast_agents *observers, const segcast_beams *beams,
                            const segcast_scans *scans, const segcast_query_options *options);
segcast_status sc_scan_run(const sc_scan *scan);

enum {
    SC_BATCH_BEAMS = 8192 + 8 * SC_PAD, /* of the sensors that walk together */
    SC_LONG_RUN = 160,                  /* rays that repay a search for the segments near them */
    SC_LONG_RUNS = SC_BATCH_BEAMS / SC_LONG_RUN
};

/* One job: batches of consecutive sensors, for one fan after another. */
typedef struct sc_scan_job {
    sc_fan fan;
    const sc_scan *scan;
    sc_spacing spacing; /* that the fan was spread for */
    /* For a table of beams: their bearings in rising order, and unless it is in that order, each
     * beam's place among them. */
    float bearings[SC_FAN_BEAMS + SC_PAD];
    uint16_t rank[SC_FAN_BEAMS];
    size_t zero;            /* the beam that they start from */
    float step, unevenness; /* in turns: the mean step, and how far any beam is off */
    bool in_order;
    bool is_shuffled; /* it runs neither way round */
    bool is_even;     /* all but evenly spaced */

    bool is_crowded;     /* most sensors have had too many loose segments to list */
    size_t first, count; /* the batch */
    sc_sensor sensors[SC_WALK_OBSERVERS];
    const uint32_t *walls[SC_WALK_OBSERVERS]; /* each sensor's row; NULL if it has not walked */
    uint32_t rows[SC_BATCH_BEAMS];
    sc_beam_targets targets;
    sc_loose loose[SC_LONG_RUNS]; /* each sensor's that has walked, if the fan is a long run */
    size_t rest, patience; /* after a walk that did not pay: sensors to cast, now and next time */
} sc_scan_job;

/* The index of the first bad direction in a table, or SIZE_MAX. */
size_t sc_first_bad_beam(const segcast_beams *beams);
/* Reads into a sensor that is all zero or has been read before. */
void sc_read_sensor(sc_sensor *sensor, const sc_scan_job *job, size_t index);
/* Fills a fan from the caller's table. */
void sc_read_beams(sc_fan *fan, const sc_scan *scan);

/* Sorts the job's table of beams by bearing. */
void sc_sort_beams(sc_scan_job *job, sc_arena memory);
/* Sets the job's `walls`. */
void sc_find_beam_walls(sc_scan_job *job, sc_arena memory);
/* Writes the answers of the batch. */
void sc_answer_beams(sc_scan_job *job, sc_arena memory);

enum { SC_SPARE_WAVE = 256, SC_LISTED_OTHERS = 128 };

/* A wave of rays that are consecutive in the caller's columns. */
typedef struct sc_strip {
    const sc_scan_job *job;
    const sc_world *world;
    sc_wave *wave, *spare;
    size_t first; /* its first ray's element in the columns */
    bool has_bad, has_paths;
    bool bundled;          /* it is one long run, of a sensor that has walked */
    const sc_loose *loose; /* what its targets leave out; NULL if nothing */
    size_t run_count, unsure_count;
    sc_beam_run runs[SC_WALK_OBSERVERS];
    uint32_t unsure[SC_WAVE + SC_PAD]; /* of what the mesh's walls do, in rising order */
    uint32_t walls[SC_WAVE + SC_PAD];
    SC_ALIGNED float end_x[SC_WAVE + SC_PAD];
    float end_y[SC_WAVE + SC_PAD], values[SC_WAVE + SC_PAD];
    union {
        sc_surfaces surfaces;
        sc_segment others[SC_LISTED_OTHERS];
    } room;
} sc_strip;

/* Gives a wave the paths, filters and heights of some of a run's rays, from its place `to` on. */
void sc_load_beams(sc_wave *wave, size_t to, const sc_beam_run *run, size_t slot, size_t count);
/* The same for all of a strip, unless that is done. */
void sc_load_strip(sc_strip *rays);
/* Finds each ray's first contact, given those with its target. */
void sc_cast_strip(sc_strip *rays);

/* What each step of a job takes of `memory` at most. */
#define SC_SCAN_STEP_BYTES                                                                         \
    (SC_ROOM(sizeof(sc_strip)) + SC_WAVE_BYTES(SC_WAVE) + SC_WAVE_BYTES(SC_SPARE_WAVE) -           \
     SC_KERNEL_BYTES)

#endif
