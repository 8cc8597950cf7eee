/* Writes a file under a temporary name beside it, which takes its place only when all is well. */
#ifndef SEGCAST_CLI_REPLACE_H
#define SEGCAST_CLI_REPLACE_H

#include <stdbool.h>
#include <stdio.h>

/* Makes a closed pipe or a file-size limit fail the write instead of ending the process, and
 * standard output binary. */
void replace_prepare_process(void);

/* One file at a time. A device or a pipe is opened as it is, and the result may be stdout. NULL on
 * failure, with errno set. */
FILE *replace_open(const char *path);
/* Call one of these once the file is closed. The first sets errno if it fails. */
bool replace_commit(void);
void replace_abandon(void);

#endif
