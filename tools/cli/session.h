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
    io_options reading;
    io_frame frame;
    world place;
    io_table rays; /* or bullets, or points */
    io_table agents;
    uint32_t mesh; /* as --mesh asks */
    segcast_scene *scene;
    pool *workers;
    query asked; /* as the options ask, with the back end settled */
    double build_seconds;
    output out;
} session;

#define MISUSE(s, ...) ((s)->misused = true, IO_FAIL(&(s)->report, __VA_ARGS__))

/* Fills `asked` and `reading`, and starts the threads. */
bool session_apply_options(session *s);
void session_free(session *s);
/* Which of `count` names is the option's value. If it is not given, *choice stays. */
bool session_choose(session *s, option_id id, const char *const *names, size_t count,
                    size_t *choice);

bool session_load_level(session *s, const char *path);
/* The level of the first operand, and then any rays and agents. Either path may be NULL. */
bool session_load(session *s, const char *rays, const char *agents);
/* The level, and the second operand as bullets or points. */
bool session_load_as(session *s, const io_schema *schema);
/* The box round the walls, with their radii, and round where the rays start and the agents stand.
 */
io_bounds session_bounds(const session *s);

/* Only sight, polygons, scans and fog gain by a mesh. */
typedef enum mesh_use { WITHOUT_MESH, WITH_MESH } mesh_use;

/* Indexes the level's walls, unless --flat is given. */
bool session_build(session *s, mesh_use use);
/* The same for other walls. */
bool session_build_from(session *s, const io_table *table, mesh_use use);

/* Prints the warnings so far. */
void session_warn(session *s);
/* With --stats, says how fast `count` things were answered. */
void session_stats(const session *s, double count, const char *noun, double seconds);

enum { MOST_BACKENDS = 16 };

/* Those that can run, the chosen one first. Returns how many. */
size_t session_backends(const session *s, segcast_backend backends[MOST_BACKENDS]);

#endif
