#include "io/grid.h"

#include "io/caps.h"
#include "io/number.h"

#include <stdlib.h>
#include <string.h>

bool io_walls_from_tiles(const segcast_tiles *tiles, const char *name, io_table *walls,
                         io_report *report) {
    io_table_free(walls);
    *walls = io_table_of(&io_wall_schema,
                         WALL_ENDS | IO_BIT(WALL_SOLID) |
                             (tiles->material_layers != NULL ? IO_BIT(WALL_LAYERS) : 0));
    size_t count = 0;
    segcast_status status = segcast_segments_from_tiles(tiles, NULL, &count);
    if (status == SEGCAST_OK || status == SEGCAST_NO_ROOM || status == SEGCAST_TOO_MANY) {
        if (!io_table_resize(walls, status == SEGCAST_TOO_MANY ? SIZE_MAX : count, name, report)) {
            return false;
        }
        segcast_segment_buffer buffer = {.capacity = count,
                                         .ax = io_floats(walls, WALL_AX),
                                         .ay = io_floats(walls, WALL_AY),
                                         .bx = io_floats(walls, WALL_BX),
                                         .by = io_floats(walls, WALL_BY),
                                         .layers = io_wholes(walls, WALL_LAYERS),
                                         .solid = io_sides(walls, WALL_SOLID)};
        status = segcast_segments_from_tiles(tiles, &buffer, &count);
    }
    return status == SEGCAST_OK || IO_FAIL(report, "%s: %s", name, segcast_status_message(status));
}

static bool make_starts(const segcast_tiles *tiles, const char *name, io_table *starts,
                        io_report *report) {
    size_t cells = tiles->width * tiles->height, free_cells = 0;
    for (size_t cell = 0; cell < cells; cell++) {
        free_cells += tiles->solid[cell] == 0;
    }
    size_t step = free_cells / IO_MAX_STARTS + 1;
    if (!io_table_resize(starts, (free_cells + step - 1) / step, name, report)) {
        return false;
    }
    for (size_t cell = 0, seen = 0; cell < cells; cell++) {
        if (tiles->solid[cell] == 0 && seen++ % step == 0) {
            size_t row = cell / tiles->width, start = (seen - 1) / step;
            io_floats(starts, AGENT_X)[start] = (float)(cell % tiles->width) + 0.5F;
            io_floats(starts, AGENT_Y)[start] = (float)row + 0.5F;
        }
    }
    return true;
}

bool io_level_from_cells(const uint8_t *solid, size_t width, size_t height, const char *name,
                         io_level *level, io_report *report) {
    segcast_tiles tiles = {.width = width, .height = height, .solid = solid, .solid_outside = 1};
    return io_walls_from_tiles(&tiles, name, &level->walls, report) &&
           make_starts(&tiles, name, &level->starts, report);
}

bool io_is_grid(io_text first_line) {
    io_text line = io_trim(first_line);
    return io_starts_with(line, "type") && io_starts_with(io_trim(io_skip(line, 4)), "octile");
}

static bool read_side(io_lines *lines, io_text line, const char *keyword, uint32_t *side) {
    io_text value = io_trim(io_skip(line, strlen(keyword)));
    if (!io_parse_whole(value, side) || *side == 0 || *side > IO_MAX_GRID_SIDE) {
        io_excerpt text = io_excerpt_of(value);
        return IO_FAIL_LINE(lines, 0, "%s '%s' is not a whole number from 1 to the limit of %d",
                            keyword, text.text, IO_MAX_GRID_SIDE);
    }
    return true;
}

static bool read_sides(io_lines *lines, io_grid *map) {
    bool ok = true;
    while (ok && io_lines_next(lines)) {
        io_text line = io_trim(lines->line);
        if (io_starts_with(line, "height")) {
            ok = read_side(lines, line, "height", &map->height);
        } else if (io_starts_with(line, "width")) {
            ok = read_side(lines, line, "width", &map->width);
        } else if (io_is(line, "map") && map->width > 0 && map->height > 0) {
            return true;
        } else {
            ok = line.length == 0 || io_is_grid(line);
        }
    }
    return IO_FAIL_LINE(lines, 0, "a grid starts with 'type octile', 'height N', 'width N', 'map'");
}

static bool read_row(io_lines *lines, size_t width, uint8_t *solid) {
    io_text line = io_trim(lines->line);
    for (size_t x = 0; x < line.length && x < width; x++) {
        char c = line.start[x];
        solid[x] = c == '@' || c == 'O' || c == 'T' || c == 'W';
        if (!solid[x] && c != '.' && c != 'G' && c != 'S') {
            io_excerpt text = io_excerpt_of((io_text){line.start + x, 1});
            return IO_FAIL_LINE(lines, x + 1, "'%s' is neither free (. G S) nor solid (@ O T W)",
                                text.text);
        }
    }
    return line.length == width ||
           IO_FAIL_LINE(lines, 1 + (line.length < width ? line.length : width),
                        "the row has %zu cells, but the width is %zu", line.length, width);
}

static bool read_rows(io_lines *lines, const io_grid *map) {
    for (size_t y = 0; y < map->height; y++) {
        if (!io_lines_next(lines)) {
            return IO_FAIL_LINE(lines, 0, "the grid ends after %zu rows, but the height is %zu", y,
                                (size_t)map->height);
        }
        if (!read_row(lines, map->width, map->solid + y * map->width)) {
            return false;
        }
    }
    while (io_lines_next(lines)) {
        if (io_trim(lines->line).length > 0) {
            return IO_FAIL_LINE(lines, 0, "more rows than the height of %zu", (size_t)map->height);
        }
    }
    return !lines->failed;
}

bool io_read_grid(io_lines *lines, io_level *level) {
    const io_source *source = lines->source;
    io_grid *map = &level->grid;
    level->y_down = true;
    if (!read_sides(lines, map)) {
        return false;
    }
    map->solid = calloc(map->height, map->width);
    if (map->solid == NULL) {
        return IO_FAIL(source->report, "%s: out of memory", source->name);
    }
    return read_rows(lines, map) && io_level_from_cells(map->solid, map->width, map->height,
                                                        source->name, level, source->report);
}
