#include "cli/cells.h"
#include "cli/commands.h"

static void write_signed(output *out, int64_t value, char after) {
    if (value < 0) {
        output_char(out, '-');
    }
    output_whole(out, (uint64_t)(value < 0 ? -value : value), after);
}

static void write_lit(output *out, const cells *c) {
    size_t width = c->tiles.width;
    output_text(out, "column,row\n");
    for (size_t tile = 0; tile < width * c->tiles.height && !out->failed; tile++) {
        if (cell_is_lit(c, tile)) {
            write_signed(out, c->first_column + (int64_t)(tile % width), ',');
            write_signed(out, c->first_row + (int64_t)(tile / width), '\n');
        }
    }
}

static bool run(session *s) {
    cells fog = {0};
    double seconds = 0;
    bool ok = session_load(s, NULL, s->args.operands[1]) && cells_open(&fog, s) &&
              session_build(s, WITH_MESH) && cells_light(&fog, s, &seconds);
    if (ok) {
        write_lit(&s->out, &fog);
        session_stats(s, (double)s->agents.count, "agents", seconds);
    }
    cells_free(&fog);
    return ok;
}

const command fog_command = {
    .name = "fog",
    .operands = {"WALLS", "AGENTS"},
    .options = EVERY_VIEW | WITH(CELL) | WITH(Z),
    .summary = "List the cells that any agent sees: fog of war",
    .details =
        AGENT_HELP "Prints column,row for each lit cell, row by row. A grid brings its own cells,\n"
                   "solid ones included. Other levels need --cell: cells then cover the walls and\n"
                   "the agents, and each starts at (column * SIZE, row * SIZE).",
    .example = "level.csv agents.csv --cell 16",
    .run = run,
};
