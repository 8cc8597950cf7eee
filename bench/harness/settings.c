#include "harness/settings.h"

#include "harness/support.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char usage[] =
    "Usage: segcast_bench [WORKLOAD...] [OPTION...]\n"
    "Times segcast beside its peers, and prints tables of ratios. With no workload, runs all.\n"
    "\n"
    "  --list            name the workloads, and stop\n"
    "  --scene NAMES     only the rows with these scenes, separated by commas\n"
    "  --load NAMES      only the rows with these loads\n"
    "  --peer NAMES      only these peers: embree, box2d, chipmunk, cgal, grid, plain\n"
    "  --no-peers        time segcast alone\n"
    "  --backend NAME    the back end to time; default: the library's choice\n"
    "  --maps DIR        the folder with GDC3.vectormap.txt and Berlin_1_256.map\n"
    "  --generated       use the generated stand-ins even where Freedoom is installed\n"
    "  --level FILE      use this level in place of the standard scenes; may be repeated\n"
    "  --length L        the length of a long ray there; default: half its longer side\n"
    "  --quick           fewer and shorter rounds of the same work\n"
    "  --rounds N        exactly N rounds\n"
    "  --json FILE       also write the results as JSON\n"
    "  --save-loads FILE write the maps' standard loads for web/bench, and stop\n"
    "  --verbose         print the time of every form of every peer\n"
    "\n"
    "Example: segcast_bench standard --scene soup --load long,step --peer embree\n";

bool name_matches(const char *wanted, const char *name) {
    for (; *wanted != '\0'; wanted++, name++) {
        if (tolower((unsigned char)*wanted) != tolower((unsigned char)*name)) {
            return false;
        }
    }
    return *name == '\0' || *name == '-';
}

bool name_selected(const name_list *list, const char *name) {
    for (size_t i = 0; i < list->count; i++) {
        if (name_matches(list->name[i], name)) {
            return true;
        }
    }
    return list->count == 0;
}

static void add_name(name_list *list, const char *name) {
    if (list->count == MAX_NAMES) {
        fail(EXIT_USAGE, "'%s' is one name too many: a list holds %d", name, MAX_NAMES);
    }
    list->name[list->count++] = name;
}

static void add_names(name_list *list, char *names) {
    for (char *name = strtok(names, ","); name != NULL; name = strtok(NULL, ",")) {
        add_name(list, name);
    }
}

static size_t parse_rounds(const char *text) {
    char *end = NULL;
    long rounds = strtol(text, &end, 10);
    if (*end != '\0' || rounds < 1 || rounds > MAX_ROUNDS) {
        fail(EXIT_USAGE, "--rounds takes a whole number from 1 to %d, not '%s'", MAX_ROUNDS, text);
    }
    return (size_t)rounds;
}

static float parse_length(const char *text) {
    char *end = NULL;
    float length = strtof(text, &end);
    if (*end != '\0' || !(length > 0 && length <= SEGCAST_MAX_COORDINATE)) {
        fail(EXIT_USAGE, "--length takes a number above 0 and at most 2^40, not '%s'", text);
    }
    return length;
}

static segcast_backend parse_backend(const char *name) {
    segcast_backend backend = SEGCAST_BACKEND_AUTO;
    segcast_status status = segcast_backend_find(name, &backend);
    if (status != SEGCAST_OK) {
        fail(EXIT_USAGE, "--backend %s: %s", name, segcast_status_message(status));
    }
    return backend;
}

static bool take_switch(settings *chosen, const char *option) {
    const struct {
        const char *name;
        bool *value;
    } switches[] = {{"--list", &chosen->list},
                    {"--no-peers", &chosen->no_peers},
                    {"--generated", &chosen->generated},
                    {"--quick", &chosen->quick},
                    {"--verbose", &chosen->verbose}};
    for (size_t i = 0; i < COUNT_OF(switches); i++) {
        if (strcmp(option, switches[i].name) == 0) {
            *switches[i].value = true;
            return true;
        }
    }
    return false;
}

/* `words` starts at an option. */
static char *value_of(char **words) {
    if (words[1] == NULL || words[1][0] == '\0') {
        fail(EXIT_USAGE, "%s needs a value", words[0]);
    }
    return words[1];
}

static void take_option(settings *chosen, char **words) {
    const char *option = words[0];
    if (strcmp(option, "--scene") == 0) {
        add_names(&chosen->scenes, value_of(words));
    } else if (strcmp(option, "--load") == 0) {
        add_names(&chosen->loads, value_of(words));
    } else if (strcmp(option, "--peer") == 0) {
        add_names(&chosen->peers, value_of(words));
    } else if (strcmp(option, "--level") == 0) {
        add_name(&chosen->levels, value_of(words));
    } else if (strcmp(option, "--maps") == 0) {
        chosen->maps = value_of(words);
    } else if (strcmp(option, "--json") == 0) {
        chosen->json = value_of(words);
    } else if (strcmp(option, "--save-loads") == 0) {
        chosen->saved_loads = value_of(words);
    } else if (strcmp(option, "--length") == 0) {
        chosen->length = parse_length(value_of(words));
    } else if (strcmp(option, "--rounds") == 0) {
        chosen->rounds = parse_rounds(value_of(words));
    } else if (strcmp(option, "--backend") == 0) {
        chosen->backend = parse_backend(value_of(words));
    } else {
        fail(EXIT_USAGE, "unknown option '%s'; --help lists the options", option);
    }
}

settings settings_parse(int argc, char **argv) {
    settings chosen = {0};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(usage, stdout);
            exit(EXIT_SUCCESS);
        }
        if (argv[i][0] != '-') {
            add_names(&chosen.workloads, argv[i]);
        } else if (!take_switch(&chosen, argv[i])) {
            take_option(&chosen, &argv[i++]);
        }
    }
    if (chosen.length > 0 && chosen.levels.count == 0) {
        fail(EXIT_USAGE, "--length applies only to a --level");
    }
    if (chosen.backend == SEGCAST_BACKEND_AUTO) {
        require(segcast_backend_chosen(&chosen.backend));
    }
    return chosen;
}
