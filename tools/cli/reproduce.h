#ifndef SEGCAST_CLI_REPRODUCE_H
#define SEGCAST_CLI_REPRODUCE_H

#include "cli/compare.h"

/* Shrinks a difference to few walls and rays, and writes it as a shell script that shows it. */
bool reproduce_difference(output *out, const comparison *found, io_report *report);

#endif
