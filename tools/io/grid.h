/* Levels from grids of cells, and the Moving AI .map format that holds them. */
#ifndef SEGCAST_IO_GRID_H
#define SEGCAST_IO_GRID_H

#include "io/level.h"
#include "io/lines.h"

bool io_is_grid(io_text first_line);
/* These two fill an empty level, which the caller frees in any case. */
bool io_read_grid(io_lines *lines, io_level *level);
/* Merged walls with a border, for packed cells of size 1 from the origin. */
bool io_level_from_cells(const uint8_t *solid, size_t width, size_t height, const char *name,
                         io_level *level, io_report *report);
/* Replaces the walls with the faces of these tiles. */
bool io_walls_from_tiles(const segcast_tiles *tiles, const char *name, io_table *walls,
                         io_report *report);

#endif
