#include "io/level.h"

#include "io/csv.h"
#include "io/grid.h"
#include "io/wad.h"

#include <stdlib.h>
#include <string.h>

io_level io_empty_level(void) {
    return (io_level){.walls = io_table_of(&io_wall_schema, WALL_ENDS),
                      .starts = io_table_of(&io_agent_schema, AGENT_PLACE),
                      .floors = io_table_of(&io_floor_schema, IO_BIT(FLOOR_COLUMNS) - 1)};
}

void io_level_free(io_level *level) {
    io_table_free(&level->walls);
    io_table_free(&level->starts);
    io_table_free(&level->floors);
    free(level->grid.solid);
    level->grid = (io_grid){0};
}

static bool read_text(io_source *source, io_level *level) {
    io_lines lines = io_lines_of(source);
    bool more = io_lines_next(&lines);
    while (more && io_trim(lines.line).length == 0) {
        more = io_lines_next(&lines);
    }
    lines.repeat = more;
    return more && io_is_grid(lines.line)
               ? io_read_grid(&lines, level)
               : io_read_csv_lines(&lines, &io_wall_schema, NULL, &level->walls);
}

/* Grids and WADs have small whole coordinates, which need no origin. */
static bool check_options(const io_source *source, bool is_wad, const io_level *level) {
    io_frame *frame = source->options->frame;
    if (frame != NULL && (is_wad || level->grid.solid != NULL)) {
        if (frame->origin.at[0] != 0 || frame->origin.at[1] != 0) {
            return IO_FAIL(source->report, "%s: --origin is for CSV, not a grid or a WAD",
                           source->name);
        }
        frame->is_placed = true;
    }
    return !source->options->heights || io_has_heights(&level->walls) ||
           IO_FAIL(source->report, "%s: --heights needs a WAD, or the columns bottom and top",
                   source->name);
}

bool io_read_level(io_source *source, const char *wad_level, io_level *level) {
    *level = io_empty_level();
    bool is_wad = wad_level != NULL || io_is_wad(source);
    bool ok = is_wad ? io_read_wad(source, wad_level, level) : read_text(source, level);
    ok = ok && check_options(source, is_wad, level);
    if (!ok) {
        io_level_free(level);
    }
    return ok;
}

/* The colon of FILE.wad:LEVEL or -:LEVEL, if there is one. */
static char *level_colon(char *path) {
    char *colon = strrchr(path, ':');
    if (colon == NULL || strpbrk(colon, "/\\.") != NULL) {
        return NULL;
    }
    io_text file = {path, (size_t)(colon - path)};
    bool is_wad = file.length >= 4 && io_is(io_skip(file, file.length - 4), ".wad");
    return is_wad || io_is(file, "-") ? colon : NULL;
}

bool io_load_level(const char *path, const io_options *options, io_level *level,
                   io_report *report) {
    *level = io_empty_level();
    size_t size = strlen(path) + 1;
    char *file = malloc(size);
    if (file == NULL) {
        return IO_FAIL(report, "%s: out of memory", path);
    }
    char *colon = level_colon(memcpy(file, path, size));
    if (colon != NULL) {
        *colon = '\0';
    }
    io_source source;
    bool ok = io_source_open(&source, file, options, report) &&
              io_read_level(&source, colon != NULL ? colon + 1 : NULL, level);
    io_source_close(&source);
    free(file);
    return ok;
}
