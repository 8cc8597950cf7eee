/* Level formats that are recognised but not read. */
#ifndef SEGCAST_IO_FOREIGN_H
#define SEGCAST_IO_FOREIGN_H

#include "io/source.h"

/* Looks at the start of a source, and takes nothing from it. Returns NULL, or words that name its
 * format and say how to convert it. This is a guess, for use once the file has failed as CSV. */
const char *io_foreign_advice(io_source *source);

#endif
