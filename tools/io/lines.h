/* A source as lines of UTF-8, whatever its byte-order mark, its line ends or its use of UTF-16. */
#ifndef SEGCAST_IO_LINES_H
#define SEGCAST_IO_LINES_H

#include "io/source.h"
#include "io/text.h"

typedef enum io_encoding { IO_UTF8, IO_UTF16_LITTLE, IO_UTF16_BIG } io_encoding;

typedef struct io_lines {
    io_source *source;
    io_encoding encoding;
    io_text line;  /* the current one, without its end */
    size_t number; /* counted from 1 */
    bool repeat;   /* set this to be given the current line once more */
    bool failed;
    const char *foreign; /* from io_foreign_advice */
    char *buffer;
} io_lines;

bool io_lines_open(io_lines *lines, io_source *source);
void io_lines_close(io_lines *lines);

/* Moves to the next line. False at the end, or if reading has `failed`. */
bool io_lines_next(io_lines *lines);

/* Records a failure in the current line, and in a column unless that is 0. */
void io_line_error(io_lines *lines, size_t column, const char *format, ...) IO_PRINTF(3);
#define IO_FAIL_LINE(...) (io_line_error(__VA_ARGS__), false)

#endif
