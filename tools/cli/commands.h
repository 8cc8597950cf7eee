/* The commands. Each has a file of its own, which holds its help. */
#ifndef SEGCAST_CLI_COMMANDS_H
#define SEGCAST_CLI_COMMANDS_H

#include "cli/session.h"

typedef struct command {
    const char *name;
    const char *operands[MOST_OPERANDS]; /* as help shows them; optional ones are in brackets */
    option_set options;                  /* besides --output and --help */
    const char *summary, *details, *example;
    bool (*run)(session *s);
} command;

#define EVERY_COMMAND (WITH(OUTPUT) | WITH(HELP))
#define EVERY_LEVEL (WITH(HEIGHTS) | WITH(DECIMAL) | WITH(DOUBTFUL) | WITH(ORIGIN))
#define EVERY_QUERY (EVERY_LEVEL | WITH(COLUMNS) | WITH(BACKEND) | WITH(THREADS) | WITH(STATS))
#define EVERY_VIEW (EVERY_QUERY | WITH(HEADING) | WITH(SKIP_START) | WITH(MESH))
#define SKIP_OPTIONS (WITH(SKIP_START) | WITH(SKIP_END))
#define MODE_OPTIONS (WITH(MODE) | WITH(MAX_PER_RAY) | WITH(ONE_PER_COLLIDABLE))

#define AGENT_HELP                                                                                 \
    "AGENTS is CSV: x,y; optionally z,range,id,mask, and facing_x,facing_y or heading,\n"          \
    "with fov: the cone's full angle in degrees.\n"

extern const command cast_command, sight_command, view_command, scan_command, fog_command,
    near_command, fly_command, draw_command, convert_command, info_command, generate_command,
    check_command, bench_command, backends_command;

/* Ends with NULL. */
extern const command *const command_table[];

/* NULL if there is none of that name. */
const command *command_find(const char *name);

#endif
