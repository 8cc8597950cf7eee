/* A Doom level's lumps as walls, floors and start points. */
#include "io/caps.h"
#include "io/wad.h"

#include <math.h>

enum {
    VERTEX_SIZE = 4,
    SIDEDEF_SIZE = 30,
    SIDEDEF_SECTOR = 28,
    SECTOR_SIZE = 26, /* it starts with the heights of the floor and the ceiling */
    NO_SIDE = 0xFFFF,
    THING_SPREAD = 15 /* a player's radius is 16 */
};

/* The sizes of records, and the offsets of the fields that differ. */
typedef struct dialect {
    size_t line_size, sides, thing_size, thing_x;
} dialect;

static const dialect doom = {14, 10, 10, 0}, hexen = {16, 12, 20, 2};

typedef struct map {
    const io_wad *file;
    const dialect *format;
    io_lump lines, vertices, sides, sectors;
} map;

/* Side 0 is the front: the right of the line, as for a segment. */
typedef struct linedef {
    float ends[4];
    bool has_side[2];
    float floor[2], ceiling[2];
} linedef;

static float signed16(const unsigned char *bytes) {
    return (float)(io_unsigned16(bytes) ^ 0x8000) - 0x8000;
}

/* The record of `to` whose number stands at an offset in a record of `from`, or NULL. */
static const unsigned char *follow(const map *m, const io_lump *from, size_t record, size_t offset,
                                   const io_lump *to, const char *noun) {
    size_t number = io_unsigned16(from->bytes + record * from->record_size + offset);
    if (number < to->count) {
        return to->bytes + number * to->record_size;
    }
    char cause[128];
    snprintf(cause, sizeof cause, "record %zu names %s %zu, but there are only %zu", record, noun,
             number, to->count);
    io_wad_error(m->file, from->name, cause);
    return NULL;
}

static bool read_side(const map *m, size_t record, size_t side, linedef *line) {
    const unsigned char *sidedef =
        follow(m, &m->lines, record, m->format->sides + 2 * side, &m->sides, "sidedef");
    const unsigned char *sector =
        sidedef == NULL ? NULL
                        : follow(m, &m->sides, (size_t)(sidedef - m->sides.bytes) / SIDEDEF_SIZE,
                                 SIDEDEF_SECTOR, &m->sectors, "sector");
    if (sector != NULL) {
        line->floor[side] = signed16(sector);
        line->ceiling[side] = signed16(sector + 2);
    }
    return sector != NULL;
}

/* In a level with no sectors, each side is endlessly high. */
static bool read_linedef(const map *m, size_t record, linedef *line) {
    const unsigned char *sides = m->lines.bytes + record * m->lines.record_size + m->format->sides;
    *line = (linedef){.floor = {-INFINITY, -INFINITY}, .ceiling = {INFINITY, INFINITY}};
    for (size_t i = 0; i < 2; i++) {
        const unsigned char *vertex = follow(m, &m->lines, record, 2 * i, &m->vertices, "vertex");
        if (vertex == NULL) {
            return false;
        }
        line->ends[2 * i] = signed16(vertex);
        line->ends[2 * i + 1] = signed16(vertex + 2);
        line->has_side[i] = io_unsigned16(sides + 2 * i) != NO_SIDE;
    }
    bool needs_sectors = m->file->source->options->heights ||
                         (line->has_side[0] && line->has_side[1] && m->sectors.count > 0);
    return !needs_sectors || ((!line->has_side[0] || read_side(m, record, 0, line)) &&
                              (!line->has_side[1] || read_side(m, record, 1, line)));
}

static bool add_line(const map *m, const linedef *line, io_table *table) {
    const io_source *source = m->file->source;
    if (!io_table_resize(table, table->count + 1, source->name, source->report)) {
        return false;
    }
    io_set_row(table, table->count - 1, line->ends[0], line->ends[1], line->ends[2], line->ends[3]);
    return true;
}

static bool add_wall(const map *m, const linedef *line, uint32_t layers, const float span[2],
                     io_table *walls) {
    if (!add_line(m, line, walls)) {
        return false;
    }
    size_t row = walls->count - 1;
    io_wholes(walls, WALL_LAYERS)[row] = layers;
    io_sides(walls, WALL_SOLID)[row] = (int8_t)(line->has_side[0] - line->has_side[1]);
    if (io_has(walls, WALL_BOTTOM)) {
        io_floats(walls, WALL_BOTTOM)[row] = fminf(span[0], span[1]);
        io_floats(walls, WALL_TOP)[row] = fmaxf(span[0], span[1]);
    }
    return true;
}

static const float endless[2] = {-INFINITY, INFINITY};

static bool is_two_sided(const linedef *line) {
    return line->has_side[0] && line->has_side[1];
}

static bool is_shut(const linedef *line) {
    return fminf(line->ceiling[0], line->ceiling[1]) <= fmaxf(line->floor[0], line->floor[1]);
}

static bool add_face(const map *m, const linedef *line, io_level *level) {
    return is_two_sided(line) || add_wall(m, line, IO_WAD_WALLS, endless, &level->walls);
}

static bool add_door(const map *m, const linedef *line, io_level *level) {
    return !is_two_sided(line) || !is_shut(line) ||
           add_wall(m, line, IO_WAD_DOORS, endless, &level->walls);
}

static bool add_step_and_lintel(const map *m, const linedef *line, io_level *level) {
    return !is_two_sided(line) || is_shut(line) ||
           ((line->floor[0] == line->floor[1] ||
             add_wall(m, line, IO_WAD_WALLS, line->floor, &level->walls)) &&
            (line->ceiling[0] == line->ceiling[1] ||
             add_wall(m, line, IO_WAD_WALLS, line->ceiling, &level->walls)));
}

static bool add_floor_edge(const map *m, const linedef *line, io_level *level) {
    if (line->floor[0] == line->floor[1]) {
        return true;
    }
    if (!add_line(m, line, &level->floors)) {
        return false;
    }
    for (size_t side = 0; side < 2; side++) {
        io_floats(&level->floors, FLOOR_FRONT + side)[level->floors.count - 1] =
            line->floor[line->has_side[side] ? side : 1 - side];
    }
    return true;
}

static bool for_each_line(const map *m, bool (*add)(const map *, const linedef *, io_level *),
                          io_level *level) {
    for (size_t i = 0; i < m->lines.count; i++) {
        linedef line;
        if (!read_linedef(m, i, &line) || !add(m, &line, level)) {
            return false;
        }
    }
    return true;
}

/* Faces come first, so that no option changes their numbers. */
static bool read_walls(map *m, io_level *level) {
    const io_wad *file = m->file;
    const io_options *options = file->source->options;
    level->walls.present |=
        IO_BIT(WALL_LAYERS) | IO_BIT(WALL_SOLID) | (options->heights ? WALL_SPAN : 0U);
    bool has_sectors = options->heights || io_wad_has(file, "SECTORS");
    return io_wad_lump(file, "LINEDEFS", m->format->line_size, &m->lines) &&
           io_wad_lump(file, "VERTEXES", VERTEX_SIZE, &m->vertices) &&
           (!has_sectors || (io_wad_lump(file, "SECTORS", SECTOR_SIZE, &m->sectors) &&
                             io_wad_lump(file, "SIDEDEFS", SIDEDEF_SIZE, &m->sides))) &&
           io_table_resize(&level->walls, 0, file->source->name, file->source->report) &&
           for_each_line(m, add_face, level) &&
           (options->open_doors || for_each_line(m, add_door, level)) &&
           (!options->heights || (for_each_line(m, add_step_and_lintel, level) &&
                                  for_each_line(m, add_floor_edge, level)));
}

static bool read_things(const map *m, io_table *starts) {
    const io_wad *file = m->file;
    io_lump things = {0};
    if (io_wad_has(file, "THINGS") &&
        !io_wad_lump(file, "THINGS", m->format->thing_size, &things)) {
        return false;
    }
    size_t step = things.count / IO_MAX_STARTS + 1, kept = things.count / step;
    if (!io_table_resize(starts, kept, file->source->name, file->source->report)) {
        return false;
    }
    for (size_t i = 0; i < kept; i++) {
        const unsigned char *thing = things.bytes + i * step * things.record_size;
        io_floats(starts, AGENT_X)[i] = signed16(thing + m->format->thing_x);
        io_floats(starts, AGENT_Y)[i] = signed16(thing + m->format->thing_x + 2);
    }
    return true;
}

bool io_read_wad(io_source *source, const char *name, io_level *level) {
    io_wad file;
    if (!io_wad_open(&file, source, name)) {
        return false;
    }
    if (io_wad_has(&file, "TEXTMAP")) {
        io_wad_error(&file, "TEXTMAP", "is UDMF; only binary Doom and Hexen levels are read");
        return false;
    }
    map m = {.file = &file, .format = io_wad_has(&file, "BEHAVIOR") ? &hexen : &doom};
    level->start_spread = THING_SPREAD;
    return read_walls(&m, level) && read_things(&m, &level->starts);
}
