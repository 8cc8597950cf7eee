#include "io/source.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

enum { FIRST_CAPACITY = 1 << 16 };

io_source io_source_of(const char *name, const void *bytes, size_t size, io_report *report) {
    static const io_options defaults = {0};
    return (io_source){
        .name = name, .report = report, .options = &defaults, .bytes = bytes, .size = size};
}

bool io_source_open(io_source *source, const char *path, const io_options *options,
                    io_report *report) {
    *source = io_source_of(path, "", 0, report);
    source->options = options;
    if (strcmp(path, "-") == 0) {
#ifdef _WIN32
        _setmode(_fileno(stdin), _O_BINARY);
#endif
        source->name = "standard input";
        source->file = stdin;
        return true;
    }
    source->file = fopen(path, "rb");
    return source->file != NULL || IO_FAIL(report, "%s: cannot open: %s", path, strerror(errno));
}

void io_source_close(io_source *source) {
    if (source->file != NULL && source->file != stdin) {
        fclose(source->file);
    }
    free(source->buffer);
    *source = (io_source){0};
}

static bool fail(io_source *source, const char *cause) {
    source->failed = true;
    return IO_FAIL(source->report, "%s: cannot read: %s", source->name, cause);
}

/* Moves what is unread to the front of the buffer, and leaves room behind it. */
static bool make_room(io_source *source) {
    if (source->size > 0) {
        memmove(source->buffer, source->bytes, source->size);
    }
    if (source->size == source->capacity) {
        size_t capacity = source->capacity + source->capacity / 2 + FIRST_CAPACITY;
        unsigned char *buffer = realloc(source->buffer, capacity);
        if (buffer == NULL) {
            return fail(source, "out of memory");
        }
        source->buffer = buffer;
        source->capacity = capacity;
    }
    source->bytes = source->buffer;
    return true;
}

bool io_source_fill(io_source *source, size_t wanted) {
    while (source->size < wanted) {
        if (source->file == NULL || source->failed || feof(source->file) || !make_room(source)) {
            return false;
        }
        size_t room = source->capacity - source->size;
        source->size += fread(source->buffer + source->size, 1, room, source->file);
        if (ferror(source->file)) {
            return fail(source, strerror(errno));
        }
    }
    return true;
}
