/* Doom WAD files, with levels in the binary Doom and Hexen formats. */
#ifndef SEGCAST_IO_WAD_H
#define SEGCAST_IO_WAD_H

#include "io/level.h"

/* Layers. The second has the two-sided lines with no opening, and the first has all else. */
enum { IO_WAD_WALLS = 1, IO_WAD_DOORS = 2 };

/* Takes nothing from the source. */
bool io_is_wad(io_source *source);

/* Fills an empty level, which the caller frees in any case. `name` may be NULL if the file holds
 * one level. */
bool io_read_wad(io_source *source, const char *name, io_level *level);

/* The directory, with one level chosen. */
typedef struct io_wad {
    io_source *source;
    size_t directory, lumps;
    size_t marker; /* the lump that names the level */
} io_wad;

/* A part of that level. */
typedef struct io_lump {
    const char *name;
    const unsigned char *bytes;
    size_t record_size, count;
} io_lump;

bool io_wad_open(io_wad *file, io_source *source, const char *level);
bool io_wad_has(const io_wad *file, const char *name);
/* Fails unless the level has that part, whole. */
bool io_wad_lump(const io_wad *file, const char *name, size_t record_size, io_lump *found);
void io_wad_error(const io_wad *file, const char *part, const char *cause);

static inline size_t io_unsigned16(const unsigned char *bytes) {
    return (size_t)bytes[0] | (size_t)bytes[1] << 8;
}

#endif
