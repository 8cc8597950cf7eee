#include "cli/commands.h"

static bool run(session *s) {
    segcast_backend backends[MOST_BACKENDS];
    for (size_t i = 0, count = session_backends(s, backends); i < count; i++) {
        output_format(&s->out, "%s\n", segcast_backend_name(backends[i]));
    }
    return true;
}

const command backends_command = {
    .name = "backends",
    .summary = "List the back ends that this CPU can run",
    .details = "Prints one name a line, the chosen one first. That is the fastest, unless the\n"
               "environment variable SEGCAST_BACKEND names another. All give the same answers.",
    .example = "--output backends.txt",
    .run = run,
};
