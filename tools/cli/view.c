#include "cli/commands.h"
#include "cli/views.h"

typedef struct viewing {
    session *s;
    size_t blind, first_blind; /* agents with no polygon */
} viewing;

static segcast_status ask(void *user, row_batch *b) {
    const session *s = ((viewing *)user)->s;
    return ask_polygons(&s->asked, s->args.real[OPTION_TOLERANCE], b);
}

static bool write_polygons(void *user, const row_batch *b) {
    viewing *v = user;
    output *out = &v->s->out;
    segcast_polygons polygons = polygons_in(b);
    for (size_t row = 0; row < b->rows.count; row++) {
        if (b->offsets[row] == b->offsets[row + 1] && v->blind++ == 0) {
            v->first_blind = b->first + row;
        }
        for (size_t i = b->offsets[row]; i < b->offsets[row + 1]; i++) {
            output_whole(out, b->first + row, ',');
            output_point(out, polygons.x[i], polygons.y[i], ',');
            output_optional(out, polygons.segment[i], '\n');
        }
    }
    return !out->failed;
}

static bool run(session *s) {
    static const batch_job job = {"looking", POLYGON_COLUMNS, ask, write_polygons};
    float tolerance = s->args.real[OPTION_TOLERANCE];
    if (given(&s->args, OPTION_TOLERANCE) && (tolerance == 0 || tolerance > 1)) {
        return MISUSE(s, "--tolerance is a share of the radius, above 0 and at most 1, not '%s'",
                      s->args.text[OPTION_TOLERANCE]);
    }
    if (!session_load(s, NULL, s->args.operands[1]) || !session_build(s, WITH_MESH)) {
        return false;
    }
    output_text(&s->out, "observer,x,y,segment\n");
    viewing v = {.s = s};
    double seconds = 0;
    if (!batches_run(&job, &v, &s->agents, &seconds, &s->report)) {
        return false;
    }
    if (v.blind > 0) {
        io_warn(&s->report,
                "agent %zu has no polygon (such agents: %zu): it is in a body or on a plain wall, "
                "which --skip-start would ignore, or its range or fov is 0",
                v.first_blind, v.blind);
    }
    session_stats(s, (double)s->agents.count, "polygons", seconds);
    return true;
}

const command view_command = {
    .name = "view",
    .operands = {"WALLS", "AGENTS"},
    .options = EVERY_VIEW | WITH(TOLERANCE),
    .summary = "List the polygon that each agent sees",
    .details =
        AGENT_HELP "Prints observer,x,y,segment for each polygon's vertices, counter-clockwise.\n"
                   "segment is the wall that the edge to the next vertex lies on, if any.",
    .example = "level.csv agents.csv",
    .run = run,
};
