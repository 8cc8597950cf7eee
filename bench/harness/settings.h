/* The command line. */
#ifndef BENCH_SETTINGS_H
#define BENCH_SETTINGS_H

#include <segcast/segcast.h>

#include <stdbool.h>

enum { MAX_NAMES = 32, MAX_ROUNDS = 100000 };

typedef struct name_list {
    size_t count;
    const char *name[MAX_NAMES];
} name_list;

typedef struct settings {
    name_list workloads, scenes, loads, peers; /* an empty list selects everything */
    name_list levels;                          /* in place of the standard scenes */
    const char *maps, *json;
    float length;  /* L for `levels`; 0: from their bounds */
    size_t rounds; /* 0: as many as the time allows */
    segcast_backend backend;
    bool no_peers, generated, quick, verbose, list;
    const char *saved_loads;
} settings;

/* Exits on bad usage, and after --help. Keeps pointers into `argv`. */
settings settings_parse(int argc, char **argv);

/* Whether `name` is `wanted`, or `wanted` and a dash and more, in any letter case. */
bool name_matches(const char *wanted, const char *name);
/* Whether the list is empty, or one of its names matches. */
bool name_selected(const name_list *list, const char *name);

#endif
