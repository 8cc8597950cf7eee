#include "cli/commands.h"

#include <string.h>

const command *const command_table[] = {
    &cast_command,     &sight_command, &view_command,  &scan_command,     &fog_command,
    &near_command,     &fly_command,   &draw_command,  &convert_command,  &info_command,
    &generate_command, &check_command, &bench_command, &backends_command, NULL};

const command *command_find(const char *name) {
    const command *const *known = command_table;
    while (*known != NULL && strcmp((*known)->name, name) != 0) {
        known++;
    }
    return *known;
}
