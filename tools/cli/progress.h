/* A line of progress on standard error, shown only on a terminal and only when work takes long. */
#ifndef SEGCAST_CLI_PROGRESS_H
#define SEGCAST_CLI_PROGRESS_H

#include <stdbool.h>
#include <stdio.h>

bool is_terminal(FILE *file);

void progress_start(void);
void progress_reading(const char *file, size_t rows);
void progress_show(const char *work, double done, double total);
/* Call this before anything else is written to the terminal. */
void progress_clear(void);

#endif
