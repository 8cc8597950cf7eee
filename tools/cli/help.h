#ifndef SEGCAST_CLI_HELP_H
#define SEGCAST_CLI_HELP_H

#include "cli/commands.h"

/* The help of one command, or with NULL the list of them all. */
void help_write(output *out, const command *subject);

#endif
