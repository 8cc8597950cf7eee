#include "cli/commands.h"
#include "cli/views.h"

static segcast_status ask(void *user, row_batch *b) {
    const session *s = user;
    return ask_scans(&s->asked, s->args.number[OPTION_BEAMS], b);
}

static bool write_scans(void *user, const row_batch *b) {
    session *s = user;
    size_t beams = s->args.number[OPTION_BEAMS];
    segcast_scans scans = scans_in(b);
    for (size_t i = 0; i < b->count; i++) {
        output_whole(&s->out, b->first + i / beams, ',');
        output_whole(&s->out, i % beams, ',');
        output_point(&s->out, scans.end_x[i], scans.end_y[i], ',');
        output_float(&s->out, scans.hits.t[i], ',');
        output_float(&s->out, scans.distance[i], ',');
        output_optional(&s->out, scans.hits.segment[i], '\n');
    }
    return !s->out.failed;
}

static bool run(session *s) {
    static const batch_job job = {"scanning", SCAN_COLUMNS, ask, write_scans};
    if (!given(&s->args, OPTION_BEAMS)) {
        return MISUSE(s, "--beams N is missing");
    }
    if (!session_load(s, NULL, s->args.operands[1]) || !session_build(s, WITH_MESH)) {
        return false;
    }
    output_text(&s->out, "observer,beam,end_x,end_y,t,distance,segment\n");
    double seconds = 0;
    if (!batches_run(&job, s, &s->agents, &seconds, &s->report)) {
        return false;
    }
    session_stats(s, (double)s->agents.count * s->args.number[OPTION_BEAMS], "rays", seconds);
    return true;
}

const command scan_command = {
    .name = "scan",
    .operands = {"WALLS", "AGENTS"},
    .options = EVERY_VIEW | WITH(BEAMS),
    .summary = "Cast a fan of rays from each agent, as a lidar does",
    .details = AGENT_HELP
    "The --beams rays (required) are level, as long as the range, and evenly spaced\n"
    "over the cone, counter-clockwise.\n"
    "Prints observer,beam,end_x,end_y,t,distance,segment. A miss has t = 1, the range\n"
    "as its distance, and no segment.",
    .example = "level.csv agents.csv --beams 360",
    .run = run,
};
