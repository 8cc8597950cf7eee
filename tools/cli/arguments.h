/* The command line. */
#ifndef SEGCAST_CLI_ARGUMENTS_H
#define SEGCAST_CLI_ARGUMENTS_H

#include "io/report.h"

#include <stdint.h>

typedef enum option_id {
    OPTION_RAYS,
    OPTION_AGENTS,
    OPTION_SHOW,
    OPTION_FRAMES,
    OPTION_FLAGS,
    OPTION_BEAMS,
    OPTION_CELL,
    OPTION_Z,
    OPTION_TOLERANCE,
    OPTION_RADIUS,
    OPTION_ALL,
    OPTION_INSIDE,
    OPTION_FREE,
    OPTION_EXPOSURE,
    OPTION_MODE,
    OPTION_ENTERING,
    OPTION_MAX_PER_RAY,
    OPTION_ONE_PER_COLLIDABLE,
    OPTION_SKIP_START,
    OPTION_SKIP_END,
    OPTION_SKIP_LEAVING,
    OPTION_COLUMNS,
    OPTION_HEADING,
    OPTION_HEIGHTS,
    OPTION_DECIMAL,
    OPTION_DOUBTFUL,
    OPTION_ORIGIN,
    OPTION_COUNT,
    OPTION_SEED,
    OPTION_SECONDS,
    OPTION_JSON,
    OPTION_FLAT,
    OPTION_MESH,
    OPTION_BACKEND,
    OPTION_THREADS,
    OPTION_STATS,
    OPTION_OUTPUT,
    OPTION_HELP,
    OPTIONS
} option_id;

/* A set of options has one bit for each. */
typedef uint64_t option_set;
#define WITH(name) ((option_set)1 << OPTION_##name)
_Static_assert(OPTIONS <= 64, "an option_set has a bit for each option");

typedef struct option {
    const char *name;
    const char *value; /* how help calls it; NULL for a switch */
    const char *help;
    uint32_t least, most; /* of a whole number; `most` is 0 for any other value */
    bool is_real;         /* its value is a number from 0 to 2^40, which may have a fraction */
    bool is_signed;       /* and may be negative */
    char letter;          /* the short form, if any */
} option;

extern const option option_table[OPTIONS];

enum { MOST_OPERANDS = 2 };

typedef struct arguments {
    const char *operands[MOST_OPERANDS]; /* NULL where not given */
    const char *text[OPTIONS];           /* likewise */
    uint32_t number[OPTIONS];
    float real[OPTIONS];
    double finer[OPTIONS]; /* the same, not yet rounded to floats */
} arguments;

/* `words` ends with NULL. Stops early at --help. */
bool arguments_parse(char **words, option_set allowed, size_t most_operands, arguments *args,
                     io_report *report);

static inline bool given(const arguments *args, option_id id) {
    return args->text[id] != NULL;
}

static inline uint32_t number_or(const arguments *args, option_id id, uint32_t fallback) {
    return given(args, id) ? args->number[id] : fallback;
}

#endif
