/* A WAD's directory of lumps. */
#include "io/wad.h"

#include "io/caps.h"
#include "io/text.h"

#include <string.h>

enum {
    HEADER_SIZE = 12, /* magic, number of lumps, offset of the directory */
    ENTRY_SIZE = 16,  /* offset, size, name */
    NAME_SIZE = 8
};

static size_t unsigned32(const unsigned char *bytes) {
    return io_unsigned16(bytes) | io_unsigned16(bytes + 2) << 16;
}

bool io_is_wad(io_source *source) {
    return io_source_fill(source, 4) &&
           (memcmp(source->bytes, "IWAD", 4) == 0 || memcmp(source->bytes, "PWAD", 4) == 0);
}

static bool load(io_wad *file) {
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

static const unsigned char *entry(const io_wad *file, size_t lump) {
    return file->source->bytes + file->directory + lump * ENTRY_SIZE;
}

/* Empty past the last lump. */
static io_text lump_name(const io_wad *file, size_t lump) {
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
static bool choose_level(io_wad *file, const char *wanted) {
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
static size_t find_part(const io_wad *file, const char *name) {
    for (size_t lump = file->marker + 1; is_level_part(lump_name(file, lump)); lump++) {
        if (same_name(lump_name(file, lump), name)) {
            return lump;
        }
    }
    return 0;
}

bool io_wad_open(io_wad *file, io_source *source, const char *level) {
    *file = (io_wad){.source = source};
    return load(file) && choose_level(file, level);
}

bool io_wad_has(const io_wad *file, const char *name) {
    return find_part(file, name) != 0;
}

void io_wad_error(const io_wad *file, const char *part, const char *cause) {
    io_excerpt level = io_excerpt_of(lump_name(file, file->marker));
    io_error(file->source->report, "%s: level %s: %s %s", file->source->name, level.text, part,
             cause);
}

static bool fail(const io_wad *file, const char *part, const char *cause) {
    io_wad_error(file, part, cause);
    return false;
}

bool io_wad_lump(const io_wad *file, const char *name, size_t record_size, io_lump *found) {
    size_t lump = find_part(file, name);
    if (lump == 0) {
        return fail(file, name, "is missing");
    }
    size_t offset = unsigned32(entry(file, lump)), size = unsigned32(entry(file, lump) + 4);
    if (offset > file->source->size || size > file->source->size - offset) {
        return fail(file, name, "runs past the end of the file");
    }
    *found = (io_lump){name, file->source->bytes + offset, record_size, size / record_size};
    return size % record_size == 0 || fail(file, name, "ends in the middle of a record");
}
