#include "cli/commands.h"

static bool run(session *s) {
    if (!session_load(s, NULL, NULL)) {
        return false;
    }
    output_table(&s->out, &s->place.level.walls);
    return true;
}

const command convert_command = {
    .name = "convert",
    .operands = {"WALLS"},
    .options = EVERY_LEVEL,
    .summary = "Write a level of any format as plain CSV",
    .details = "Prints ax,ay,bx,by, and those of id,layers,radius,one_sided,move_x,move_y,solid,\n"
               "bottom,top,density that the level has. Row i is the segment that the other\n"
               "commands call i.",
    .example = "level.csv --output clean.csv",
    .run = run,
};
