/* One run of one command: what it was asked, and what it holds. */
#ifndef SEGCAST_CLI_SESSION_H
#define SEGCAST_CLI_SESSION_H

#include "cli/answers.h"
#include "cli/arguments.h"
#include "pool/pool.h"
#include "worlds/world.h"

/* Starts zeroed. */
typedef struct session {
    arguments args;
    io_report report;
    bool misused;      /* the failure is one of usage */
    bool keeps_output; /* though the command fails, what it wrote is whole */
    world place;
    io_table rays, agents;
    segcast_scene *scene;
    pool *workers;
    query asked; /* as the options ask, with the back end settled */
    double build_seconds;
    output out;
} session;

#define MISUSE(s, ...) ((s)->misused = true, IO_FAIL(&(s)->report, __VA_ARGS__))

/* Fills `asked`, and starts the threads. */
bool session_apply_options(session *s);
void session_free(session *s);

/* The level of the first operand, and then any rays and agents. Either path may be NULL. */
bool session_load(session *s, const char *rays, const char *agents);
/* Indexes the walls, unless --flat is given. */
bool session_build(session *s);

/* Prints the warnings so far. */
void session_warn(session *s);
/* With --stats, says how fast `count` things were answered. */
void session_stats(const session *s, double count, const char *noun, double seconds);

enum { MOST_BACKENDS = 16 };

/* Those that can run, the chosen one first. Returns how many. */
size_t session_backends(const session *s, segcast_backend backends[MOST_BACKENDS]);

#endif
