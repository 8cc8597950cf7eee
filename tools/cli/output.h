/* Buffered results. After a failed write the rest do nothing, and output_close reports it. */
#ifndef SEGCAST_CLI_OUTPUT_H
#define SEGCAST_CLI_OUTPUT_H

#include "io/print.h"
#include "io/table.h"

#include <segcast/segcast.h>
#include <stdio.h>

typedef struct output {
    FILE *file;
    const char *name;
    io_report *report;
    io_origin origin; /* which coordinates get back */
    bool failed;
    size_t used;
    char buffer[1 << 16];
} output;

/* A path of NULL or "-" is standard output. */
bool output_open(output *out, const char *path, io_report *report);
/* Unless `keep` is set and every write succeeded, a named file is left as it was. */
bool output_close(output *out, bool keep);
void output_flush(output *out);

void output_text(output *out, const char *text);
/* For pieces of under 1,024 characters. */
void output_format(output *out, const char *format, ...) IO_PRINTF(2);
/* As CSV with a header. */
void output_table(output *out, const io_table *table);

static inline char *output_room(output *out, size_t size) {
    if (size > sizeof out->buffer - out->used) {
        output_flush(out);
    }
    return out->buffer + out->used;
}

static inline void output_char(output *out, char c) {
    *output_room(out, 1) = c;
    out->used++;
}

/* The comma that was just written becomes the line's end. */
static inline void output_end_row(output *out) {
    out->buffer[out->used - 1] = '\n';
}

/* These two write a number, and then the character `after`. */
static inline void output_whole(output *out, uint64_t value, char after) {
    size_t length = io_print_whole(output_room(out, IO_NUMBER_ROOM), value);
    out->used += length;
    output_char(out, after);
}

static inline void output_float(output *out, float value, char after) {
    size_t length = io_print_float(output_room(out, IO_NUMBER_ROOM), value);
    out->used += length;
    output_char(out, after);
}

/* Likewise, in the user's coordinates. The axis is 0 for x and 1 for y. */
static inline void output_coordinate(output *out, size_t axis, float value, char after) {
    size_t length = io_print_from(output_room(out, IO_NUMBER_ROOM), out->origin.at[axis], value);
    out->used += length;
    output_char(out, after);
}

static inline void output_point(output *out, float x, float y, char after) {
    output_coordinate(out, 0, x, ',');
    output_coordinate(out, 1, y, after);
}

/* A segment's number or id, with an empty field for SEGCAST_NONE. */
static inline void output_optional(output *out, uint32_t number, char after) {
    if (number != SEGCAST_NONE) {
        output_whole(out, number, after);
    } else {
        output_char(out, after);
    }
}

#endif
