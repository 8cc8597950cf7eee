#include "cli/arguments.h"

#include "io/caps.h"
#include "io/number.h"
#include "pool/pool.h"

#include <segcast/segcast.h>
#include <string.h>

const option option_table[OPTIONS] = {
    [OPTION_RAYS] = {"rays", "RAYS", .help = "draw these rays, with contacts and normals"},
    [OPTION_AGENTS] = {"agents", "AGENTS", .help = "draw these agents, with what they see"},
    [OPTION_SHOW] = {"show", "WHAT",
                     .help = "with --agents: sight (the default), view, scan or fog"},
    [OPTION_FRAMES] = {"frames", "N", .help = "how many frames to fly (required)",
                       .most = UINT32_MAX},
    [OPTION_FLAGS] = {"flags", .help = "also print stopped,capped,in_contact,crushed"},
    [OPTION_BEAMS] = {"beams", "N", .help = "how many rays a scan has", .least = 1,
                      .most = 1000000},
    [OPTION_CELL] = {"cell", "SIZE", .help = "the side of a cell of fog; a grid has its own",
                     .is_real = true},
    [OPTION_Z] = {"z", "HEIGHT", .help = "the height of the cells of fog (default: each agent's z)",
                  .is_real = true, .is_signed = true},
    [OPTION_TOLERANCE] = {"tolerance", "SHARE",
                          .help = "how far chords may be from arcs (default 0.01 radii)",
                          .is_real = true},
    [OPTION_RADIUS] = {"radius", "R", .help = "the radius of points that have no such column",
                       .is_real = true},
    [OPTION_ALL] = {"all", .help = "list every wall within each point's radius"},
    [OPTION_INSIDE] = {"inside", .help = "say whether each point is in solid"},
    [OPTION_FREE] = {"free", .help = "find the nearest place that is clear of solids and walls"},
    [OPTION_EXPOSURE] = {"exposure", .help = "also print the share of each target that is seen"},
    [OPTION_MODE] = {"mode", "MODE", .help = "closest (the default), any, all or absorption"},
    [OPTION_ENTERING] = {"entering",
                         .help = "also print 1 where a ray enters solid, -1 where it leaves"},
    [OPTION_MAX_PER_RAY] = {"max-per-ray", "N",
                            .help = "with --mode all: keep each ray's first N contacts", .least = 1,
                            .most = UINT32_MAX},
    [OPTION_ONE_PER_COLLIDABLE] = {"one-per-collidable",
                                   .help =
                                       "with --mode all: keep a ray's first contact with each id"},
    [OPTION_SKIP_START] = {"skip-start", .help = "ignore the walls that a ray's start touches"},
    [OPTION_SKIP_END] = {"skip-end", .help = "ignore the walls that a ray's end touches"},
    [OPTION_SKIP_LEAVING] = {"skip-leaving",
                             .help = "with a radius, count only contacts that head inward"},
    [OPTION_COLUMNS] = {"columns", "NAMES",
                        .help = "columns of a file with no header, as in x,y,dx,dy"},
    [OPTION_HEADING] = {"heading", "UNIT",
                        .help = "of the heading column: degrees, radians or compass"},
    [OPTION_HEIGHTS] = {"heights", .help = "give a WAD its steps and lintels"},
    [OPTION_DECIMAL] = {"decimal", "MARK",
                        .help = "point or comma, for numbers such as 1.200 and 1,200"},
    [OPTION_DOUBTFUL] = {"doubtful", "WHAT",
                         .help = "read or skip the lines that may or may not be data"},
    [OPTION_ORIGIN] = {"origin", "X,Y",
                       .help = "where floats are finest (default: chosen to suit)"},
    [OPTION_COUNT] = {"count", "N", .help = "how many, as described above", .least = 1,
                      .most = IO_MAX_RAYS},
    [OPTION_SEED] = {"seed", "N", .help = "another seed gives other random numbers (default 1)",
                     .most = UINT32_MAX},
    [OPTION_SECONDS] = {"seconds", "N", .help = "about how long to measure (default 10)",
                        .least = 1, .most = 3600},
    [OPTION_JSON] = {"json", .help = "print JSON instead of CSV"},
    [OPTION_FLAT] = {"flat", .help = "test every wall, with no index"},
    [OPTION_MESH] = {"mesh", "WHEN",
                     .help = "build the mesh: auto, on or off; answers do not change"},
    [OPTION_BACKEND] = {"backend", "NAME", .help = "one of those that 'segcast backends' lists"},
    [OPTION_THREADS] = {"threads", "N", .help = "use N threads (default 1); results do not change",
                        .least = 1, .most = POOL_MAX_THREADS},
    [OPTION_STATS] = {"stats", .help = "print the back end and its speed on standard error"},
    [OPTION_OUTPUT] = {"output", "FILE", .help = "write to FILE, wholly or not at all",
                       .letter = 'o'},
    [OPTION_HELP] = {"help", .help = "show this help", .letter = 'h'},
};

/* `length` leaves out any "=value". OPTIONS if there is none. */
static option_id find_option(const char *word, size_t length) {
    for (option_id id = 0; id < OPTIONS; id++) {
        const option *known = &option_table[id];
        if ((length == 2 && word[1] == known->letter) ||
            (length == 2 + strlen(known->name) && word[1] == '-' &&
             memcmp(word + 2, known->name, length - 2) == 0)) {
            return id;
        }
    }
    return OPTIONS;
}

static bool set_real(option_id id, const char *value, arguments *args, io_report *report) {
    io_number number;
    bool is_signed = option_table[id].is_signed;
    if (!io_parse_number(io_text_of(value), &number) || strchr(value, ',') != NULL ||
        number.value < (is_signed ? -SEGCAST_MAX_COORDINATE : 0) ||
        number.value > SEGCAST_MAX_COORDINATE) {
        return IO_FAIL(report, "--%s takes a number such as 0.5, from %s to 2^40, not '%s'",
                       option_table[id].name, is_signed ? "-2^40" : "0", value);
    }
    args->real[id] = number.value;
    args->finer[id] = number.finer;
    return true;
}

static bool set_value(option_id id, const char *value, arguments *args, io_report *report) {
    const option *known = &option_table[id];
    if (value == NULL || value[0] == '\0' || strncmp(value, "--", 2) == 0) {
        return IO_FAIL(report, "--%s needs a value: %s", known->name, known->value);
    }
    if (given(args, id)) {
        return IO_FAIL(report, "--%s is given twice", known->name);
    }
    args->text[id] = value;
    if (known->is_real) {
        return set_real(id, value, args, report);
    }
    uint32_t *number = &args->number[id];
    if (known->most != 0 && (!io_parse_whole(io_text_of(value), number) || *number < known->least ||
                             *number > known->most)) {
        return IO_FAIL(report, "--%s takes a whole number from %zu to %zu, not '%s'", known->name,
                       (size_t)known->least, (size_t)known->most, value);
    }
    return true;
}

/* Leaves *words at the last word that it used. */
static bool take_option(char ***words, option_set allowed, arguments *args, io_report *report) {
    const char *word = **words;
    size_t length = strcspn(word, "=");
    option_id id = find_option(word, length);
    if (id == OPTIONS || (allowed >> id & 1) == 0) {
        return IO_FAIL(report, "this command has no option %.*s", (int)length, word);
    }
    if (option_table[id].value != NULL) {
        return set_value(id, word[length] == '=' ? word + length + 1 : *++*words, args, report);
    }
    args->text[id] = word;
    args->number[id] = 1;
    return word[length] == '\0' || IO_FAIL(report, "--%s takes no value", option_table[id].name);
}

bool arguments_parse(char **words, option_set allowed, size_t most_operands, arguments *args,
                     io_report *report) {
    size_t operands = 0;
    bool options_ended = false;
    for (; *words != NULL && !given(args, OPTION_HELP); words++) {
        const char *word = *words;
        if (options_ended || word[0] != '-' || word[1] == '\0' || word[1] == ':') {
            if (operands == most_operands) {
                return IO_FAIL(report, "one argument too many: '%s'", word);
            }
            args->operands[operands++] = word;
        } else if (strcmp(word, "--") == 0) {
            options_ended = true;
        } else if (!take_option(&words, allowed, args, report)) {
            return false;
        }
    }
    return true;
}
