#include "cli/help.h"

static void write_overview(output *out) {
    output_text(out,
                "Exact batch ray casts, sight and proximity queries against 2D line segments.\n\n"
                "Usage: segcast COMMAND [ARGUMENTS] [OPTIONS]\n"
                "       segcast COMMAND --help\n"
                "       segcast --version\n\nCommands:\n");
    for (const command *const *known = command_table; *known != NULL; known++) {
        output_format(out, "  %-10s%s\n", (*known)->name, (*known)->summary);
    }
    output_text(out,
                "\nWALLS is CSV with the columns ax,ay,bx,by, a Moving AI .map grid, or a Doom\n"
                "level such as FILE.wad:MAP12. The file '-' is standard input.\n"
                "Exit status: 0 done, 1 bad data or a failed check, 2 bad usage.\n\nExample:\n"
                "  segcast generate dungeon --output level.csv\n"
                "  segcast generate rays level.csv --output rays.csv\n"
                "  segcast cast level.csv rays.csv\n");
}

static void write_option(output *out, const option *known) {
    char form[64];
    const char letter[] = {'-', known->letter, ',', ' ', '\0'};
    snprintf(form, sizeof form, "%s--%s %s", known->letter != 0 ? letter : "", known->name,
             known->value != NULL ? known->value : "");
    output_format(out, "  %-22s%s\n", form, known->help);
}

void help_write(output *out, const command *subject) {
    if (subject == NULL) {
        write_overview(out);
        return;
    }
    output_format(out, "Usage: segcast %s", subject->name);
    for (size_t i = 0; i < MOST_OPERANDS && subject->operands[i] != NULL; i++) {
        output_format(out, " %s", subject->operands[i]);
    }
    output_format(out, " [OPTIONS]\n\n%s.\n\n", subject->summary);
    output_text(out, subject->details);
    output_text(out, "\n\nOptions:\n");
    for (option_id id = 0; id < OPTIONS; id++) {
        if (((subject->options | EVERY_COMMAND) >> id & 1) != 0) {
            write_option(out, &option_table[id]);
        }
    }
    output_format(out, "\nExample:\n  segcast %s %s\n", subject->name, subject->example);
}
