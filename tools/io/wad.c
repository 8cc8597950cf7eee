#include "io/wad.h"

#include "io/caps.h"
#include "io/text.h"

#include <string.h>

enum {
    HEADER_SIZE = 12, /* magic, number of lumps, offset of the directory */
    ENTRY_SIZE = 16,  /* offset, size, name */
    NAME_SIZE = 8,
    VERTEX_SIZE = 4,
    NO_SIDE = 0xFFFF,
    THING_SPREAD = 15 /* a player's radius is 16 */
};

/* The sizes of records, and the offsets of the fields that differ. */
typedef struct dialect {
    size_t line_size, back_side, thing_size, thing_x;
} dialect;

static const dialect doom = {14, 12, 10, 0}, hexen = {16, 14, 20, 2};

typedef struct wad {
    io_source *source;
    size_t directory, lumps;
    size_t marker; /* the lump that names the chosen level */
} wad;

typedef struct records {
    const unsigned char *bytes;
    size_t count;
} records;

static size_t unsigned16(const unsigned char *bytes) {
    return (size_t)bytes[0] | (size_t)bytes[1] << 8;
}

static size_t unsigned32(const unsigned char *bytes) {
    return unsigned16(bytes) | unsigned16(bytes + 2) << 16;
}

static float signed16(const unsigned char *bytes) {
    return (float)(unsigned16(bytes) ^ 0x8000) - 0x8000;
}

bool io_is_wad(io_source *source) {
    return io_source_fill(source, 4) &&
           (memcmp(source->bytes, "IWAD", 4) == 0 || memcmp(source->bytes, "PWAD", 4) == 0);
}

static bool load(wad *file) {
    io_source *source = file->source;
    if (!io_is_wad(source) || !io_source_fill(source, HEADER_SIZE)) {
        return IO_FAIL(source->report, "%s: not a WAD file: it has no IWAD or PWAD header",
                       source->name);
    }
    file->lumps = unsigned32(source->bytes + 4);
    file->directory = unsigned32(source->bytes + 8);
    if (file->lumps > IO_MAX_WAD_LUMPS) {
        return IO_FAIL(source->report, "%s: the directory has %zu lumps, over the limit of %d",
                       source->name, file->lumps, IO_MAX_WAD_LUMPS);
    }
    if (io_source_fill(source, (size_t)IO_MAX_WAD_BYTES + 1)) {
        return IO_FAIL(source->report, "%s: larger than the limit of %d MiB for a WAD",
                       source->name, IO_MAX_WAD_BYTES >> 20);
    }
    if (file->directory > source->size ||
        file->lumps > (source->size - file->directory) / ENTRY_SIZE) {
        return IO_FAIL(source->report, "%s: the directory runs past the end: the file is cut short",
                       source->name);
    }
    return !source->failed;
}

static const unsigned char *entry(const wad *file, size_t lump) {
    return file->source->bytes + file->directory + lump * ENTRY_SIZE;
}

/* Empty past the last lump. */
static io_text lump_name(const wad *file, size_t lump) {
    if (lump >= file->lumps) {
        return io_text_of("");
    }
    const char *name = (const char *)entry(file, lump) + ENTRY_SIZE - NAME_SIZE;
    const char *end = memchr(name, '\0', NAME_SIZE);
    return (io_text){name, end != NULL ? (size_t)(end - name) : NAME_SIZE};
}

static bool is_level_part(io_text name) {
    static const char *const parts[] = {"things", "linedefs", "sidedefs", "vertexes",
                                        "segs",   "ssectors", "nodes",    "sectors",
                                        "reject", "blockmap", "behavior", "textmap"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; i++) {
        if (io_is(name, parts[i])) {
            return true;
        }
    }
    return false;
}

static bool same_name(io_text name, const char *wanted) {
    size_t i = 0;
    while (i < name.length && io_lower(name.start[i]) == io_lower(wanted[i])) {
        i++;
    }
    return i == name.length && wanted[i] == '\0';
}

/* As in the game, the last level of a name is the one that counts. */
static bool choose_level(wad *file, const char *wanted) {
    const io_source *source = file->source;
    char list[512] = "";
    size_t matches = 0;
    for (size_t lump = 0; lump < file->lumps; lump++) {
        io_text name = lump_name(file, lump);
        if (is_level_part(lump_name(file, lump + 1)) && !is_level_part(name)) {
            size_t used = strlen(list);
            io_excerpt shown = io_excerpt_of(name);
            snprintf(list + used, sizeof list - used, " %s", shown.text);
            if (wanted == NULL || same_name(name, wanted)) {
                file->marker = lump;
                matches++;
            }
        }
    }
    if (list[0] == '\0') {
        return IO_FAIL(source->report, "%s: the WAD holds no level", source->name);
    }
    if (matches == 0) {
        return IO_FAIL(source->report, "%s: no level '%s'; it has%s", source->name, wanted, list);
    }
    return wanted != NULL || matches == 1 ||
           IO_FAIL(source->report, "%s: name a level, as in FILE.wad:LEVEL; it has%s", source->name,
                   list);
}

/* The chosen level's lump of that name, or 0. */
static size_t find_part(const wad *file, const char *name) {
    for (size_t lump = file->marker + 1; is_level_part(lump_name(file, lump)); lump++) {
        if (same_name(lump_name(file, lump), name)) {
            return lump;
        }
    }
    return 0;
}

static bool fail_in_level(const wad *file, const char *part, const char *cause) {
    io_excerpt level = io_excerpt_of(lump_name(file, file->marker));
    return IO_FAIL(file->source->report, "%s: level %s: %s %s", file->source->name, level.text,
                   part, cause);
}

static bool find_records(const wad *file, const char *name, size_t record_size, records *found) {
    size_t lump = find_part(file, name);
    if (lump == 0) {
        return fail_in_level(file, name, "is missing");
    }
    size_t offset = unsigned32(entry(file, lump)), size = unsigned32(entry(file, lump) + 4);
    if (offset > file->source->size || size > file->source->size - offset) {
        return fail_in_level(file, name, "runs past the end of the file");
    }
    *found = (records){file->source->bytes + offset, size / record_size};
    return size % record_size == 0 || fail_in_level(file, name, "ends in the middle of a record");
}

static bool read_walls(const wad *file, const dialect *format, io_table *walls) {
    const io_source *source = file->source;
    records lines = {0}, vertices = {0};
    if (!find_records(file, "LINEDEFS", format->line_size, &lines) ||
        !find_records(file, "VERTEXES", VERTEX_SIZE, &vertices) ||
        !io_table_resize(walls, 0, source->name, source->report)) {
        return false;
    }
    for (size_t i = 0; i < lines.count; i++) {
        const unsigned char *line = lines.bytes + i * format->line_size;
        size_t from = unsigned16(line), to = unsigned16(line + 2);
        if (from >= vertices.count || to >= vertices.count) {
            char cause[128];
            snprintf(cause, sizeof cause, "record %zu names vertex %zu, but there are only %zu", i,
                     from > to ? from : to, vertices.count);
            return fail_in_level(file, "LINEDEFS", cause);
        }
        if (unsigned16(line + format->back_side) != NO_SIDE) {
            continue;
        }
        if (!io_table_resize(walls, walls->count + 1, source->name, source->report)) {
            return false;
        }
        const unsigned char *a = vertices.bytes + from * VERTEX_SIZE;
        const unsigned char *b = vertices.bytes + to * VERTEX_SIZE;
        io_set_row(walls, walls->count - 1, signed16(a), signed16(a + 2), signed16(b),
                   signed16(b + 2));
    }
    return true;
}

static bool read_things(const wad *file, const dialect *format, io_table *starts) {
    records things = {0};
    if (find_part(file, "THINGS") != 0 &&
        !find_records(file, "THINGS", format->thing_size, &things)) {
        return false;
    }
    size_t step = things.count / IO_MAX_STARTS + 1, kept = things.count / step;
    if (!io_table_resize(starts, kept, file->source->name, file->source->report)) {
        return false;
    }
    for (size_t i = 0; i < kept; i++) {
        const unsigned char *place = things.bytes + i * step * format->thing_size + format->thing_x;
        io_floats(starts, AGENT_X)[i] = signed16(place);
        io_floats(starts, AGENT_Y)[i] = signed16(place + 2);
    }
    return true;
}

bool io_read_wad(io_source *source, const char *name, io_level *level) {
    wad file = {.source = source};
    if (!load(&file) || !choose_level(&file, name)) {
        return false;
    }
    if (find_part(&file, "TEXTMAP") != 0) {
        return fail_in_level(&file, "TEXTMAP",
                             "is UDMF; only binary Doom and Hexen levels are read");
    }
    const dialect *format = find_part(&file, "BEHAVIOR") != 0 ? &hexen : &doom;
    level->start_spread = THING_SPREAD;
    return read_walls(&file, format, &level->walls) && read_things(&file, format, &level->starts);
}
