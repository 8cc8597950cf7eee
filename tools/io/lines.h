/* A source as lines of UTF-8, which end with LF, CRLF or CR. */
#ifndef SEGCAST_IO_LINES_H
#define SEGCAST_IO_LINES_H

#include "io/source.h"
#include "io/text.h"

typedef struct io_lines {
    io_source *source;
    io_text line;  /* the current one, without its end */
    size_t number; /* counted from 1 */
    bool repeat;   /* set this to be given the current line once more */
    bool failed;
    const char *foreign; /* from io_foreign_advice */
} io_lines;

io_lines io_lines_of(io_source *source);

/* Moves to the next line. False at the end, or if reading has `failed`. */
bool io_lines_next(io_lines *lines);

static inline bool io_is_last_line(const io_lines *lines) {
    return lines->source->size == 0;
}

/* Records a failure in the current line, and in a column unless that is 0. */
void io_line_error(io_lines *lines, size_t column, const char *format, ...) IO_PRINTF(3);
#define IO_FAIL_LINE(...) (io_line_error(__VA_ARGS__), false)

#endif
