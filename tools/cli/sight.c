#include "cli/commands.h"
#include "cli/sightings.h"

static bool write_pair(void *user, size_t observer, size_t target) {
    output *out = user;
    output_whole(out, observer, ',');
    output_whole(out, target, '\n');
    return !out->failed;
}

static bool run(session *s) {
    if (!session_load(s, NULL, s->args.operands[1]) || !session_build(s, WITH_MESH)) {
        return false;
    }
    output_text(&s->out, "observer,target\n");
    double seconds = 0;
    if (!sightings_visit(&s->asked, &s->agents, write_pair, &s->out, &seconds, &s->report)) {
        return false;
    }
    session_stats(s, (double)s->agents.count, "agents", seconds);
    return true;
}

const command sight_command = {
    .name = "sight",
    .operands = {"WALLS", "AGENTS"},
    .options = EVERY_QUERY | WITH(MESH),
    .summary = "List which agents see which others",
    .details = "AGENTS is CSV: x,y; optionally range,facing_x,facing_y,fov,id,mask, where fov\n"
               "is the cone's full angle in degrees. target_radius gives an agent a size, and it\n"
               "is seen only if its target_layers share a bit with the observer's target_mask.\n"
               "Prints observer,target for each agent that sees another, sorted. Both are row\n"
               "numbers, from 0.",
    .example = "level.csv agents.csv",
    .run = run,
};
