#include "cli/commands.h"
#include "cli/sightings.h"

static bool write_pair(void *user, size_t observer, size_t target, float exposure) {
    session *s = user;
    output_whole(&s->out, observer, ',');
    output_whole(&s->out, target, ',');
    if (s->asked.exposure) {
        output_float(&s->out, exposure, ',');
    }
    output_end_row(&s->out);
    return !s->out.failed;
}

static bool run(session *s) {
    if (!session_load(s, NULL, s->args.operands[1]) || !session_build(s, WITH_MESH)) {
        return false;
    }
    output_text(&s->out, s->asked.exposure ? "observer,target,exposure\n" : "observer,target\n");
    double seconds = 0;
    if (!sightings_visit(&s->asked, &s->agents, write_pair, s, &seconds, &s->report)) {
        return false;
    }
    session_stats(s, (double)s->agents.count, "agents", seconds);
    return true;
}

const command sight_command = {
    .name = "sight",
    .operands = {"WALLS", "AGENTS"},
    .options = EVERY_VIEW | WITH(SKIP_END) | WITH(EXPOSURE),
    .summary = "List which agents see which others",
    .details = AGENT_HELP
    "target_radius gives an agent a body, of which any part may be seen. It is seen\n"
    "only if its target_layers share a bit with the observer's target_mask.\n"
    "Prints observer,target for each agent that sees another, sorted. Both are row\n"
    "numbers, from 0.",
    .example = "level.csv agents.csv",
    .run = run,
};
