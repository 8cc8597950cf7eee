/* Every batch call of the API behind one signature, with a valid set of arguments to spoil. */
#ifndef SEGCAST_TESTS_CALLS_H
#define SEGCAST_TESTS_CALLS_H

#include "support/harness.h"

/* A bit for each kind of argument. */
enum {
    ARG_SCENE = 1 << 0,
    ARG_SEGMENTS = 1 << 1, /* walls to cast at or to store */
    ARG_LINES = 1 << 2,    /* the same struct, where only coordinates are read */
    ARG_CHANGES = 1 << 3,  /* the same struct, where every column is optional */
    ARG_RAYS = 1 << 4,
    ARG_HITS = 1 << 5,
    ARG_CONTACTS = 1 << 6,
    ARG_BULLETS = 1 << 7,
    ARG_FLIGHT = 1 << 8,
    ARG_IMPACTS = 1 << 9,
    ARG_AGENTS = 1 << 10,
    ARG_TARGETS = 1 << 11,
    ARG_SIGHTINGS = 1 << 12,
    ARG_PAIRS = 1 << 13,
    ARG_POINTS = 1 << 14,
    ARG_OTHERS = 1 << 15, /* a predicate's second batch of segments */
    ARG_TILES = 1 << 16,
    ARG_PATHS = 1 << 17,
    ARG_BUFFER = 1 << 18,
    ARG_OPTIONS = 1 << 19,
    ARG_SCENE_OPTIONS = 1 << 20,
    ARG_RESULT = 1 << 21,  /* a bare result, or a count that is required */
    ARG_STRIDED = 1 << 22, /* not an argument: the call heeds `result_stride` */
    ARG_EXTRA = 1 << 23    /* not an argument: the call heeds `extra` */
};

enum { ELEMENTS = 3, ROOM = 64 };

typedef struct arguments {
    unsigned nulls; /* the arguments to pass as NULL */
    segcast_scene *scene;
    segcast_segments segments, others, extra;
    segcast_rays rays;
    segcast_hits hits;
    segcast_contacts contacts;
    segcast_bullets bullets;
    segcast_flight flight;
    segcast_impacts impacts;
    segcast_agents agents, targets;
    segcast_sightings sightings;
    segcast_pairs pairs;
    segcast_points points;
    segcast_tiles tiles;
    segcast_paths paths;
    segcast_segment_buffer buffer;
    segcast_query_options options;
    segcast_scene_options scene_options;
    size_t count, bad_index;
    uint64_t outputs[48][ROOM]; /* every output column; it starts UNWRITTEN */
} arguments;

typedef struct api_call {
    const char *name;
    unsigned takes;
    segcast_status (*make)(arguments *with);
} api_call;

extern const api_call api_calls[];
extern const size_t api_call_count;

/* Batches of ELEMENTS, and a scene with as many static and as many moving segments. */
arguments *valid_arguments(void);

#endif
