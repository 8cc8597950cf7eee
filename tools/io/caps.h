/* The largest inputs that are read. docs/files.md states them. */
#ifndef SEGCAST_IO_CAPS_H
#define SEGCAST_IO_CAPS_H

enum {
    IO_MAX_WALLS = 10000000,
    IO_MAX_RAYS = 20000000,
    IO_MAX_AGENTS = 10000000,
    IO_MAX_LINES = 100000000, /* comments and empty ones included */
    IO_MAX_LINE_BYTES = 1 << 20,
    IO_MAX_FIELDS = 16384,
    IO_MAX_PREAMBLE_LINES = 100000, /* above the header or the first row */
    IO_MAX_GRID_SIDE = 16384,
    IO_MAX_WAD_BYTES = 512 << 20,
    IO_MAX_WAD_LUMPS = 1000000,
    IO_MAX_STARTS = 1 << 20 /* a level with more start points keeps an even sample */
};

#endif
