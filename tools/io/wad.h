/* Levels from Doom WAD files, in the binary Doom and Hexen formats. */
#ifndef SEGCAST_IO_WAD_H
#define SEGCAST_IO_WAD_H

#include "io/level.h"

/* Takes nothing from the source. */
bool io_is_wad(io_source *source);

/* Fills an empty level, which the caller frees in any case. `name` may be NULL if the file holds
 * one level. */
bool io_read_wad(io_source *source, const char *name, io_level *level);

#endif
