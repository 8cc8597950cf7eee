#include "io/lines.h"

#include "io/caps.h"
#include "io/foreign.h"

#include <stdarg.h>
#include <string.h>

void io_line_error(io_lines *lines, size_t column, const char *format, ...) {
    char cause[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);

    char place[48] = "";
    if (column > 0) {
        snprintf(place, sizeof place, ", column %zu", column);
    }
    lines->failed = true;
    io_error(lines->source->report, "%s: line %zu%s: %s", lines->source->name, lines->number, place,
             cause);
}

io_lines io_lines_of(io_source *source) {
    if (io_source_fill(source, 3) && memcmp(source->bytes, "\xEF\xBB\xBF", 3) == 0) {
        io_source_take(source, 3);
    }
    return (io_lines){.source = source, .foreign = io_foreign_advice(source)};
}

/* Up to a line end or a zero byte, or just past the limit. */
static size_t measure_line(io_source *source) {
    size_t length = 0;
    while (length <= IO_MAX_LINE_BYTES &&
           (length < source->size || io_source_fill(source, length + 1))) {
        unsigned char c = source->bytes[length];
        if (c <= '\r' && (c == '\r' || c == '\n' || c == '\0')) {
            break;
        }
        length++;
    }
    return length;
}

bool io_lines_next(io_lines *lines) {
    io_source *source = lines->source;
    if (lines->repeat) {
        lines->repeat = false;
        return true;
    }
    size_t length = measure_line(source);
    io_source_fill(source, length + 3); /* the line's end, and a byte to show if it is the last */
    lines->line = (io_text){(const char *)source->bytes, length};
    lines->failed = lines->failed || source->failed;
    if (lines->failed || source->size == 0) {
        return false;
    }
    if (++lines->number > IO_MAX_LINES) {
        return IO_FAIL_LINE(lines, 0, "more than the limit of %d lines", IO_MAX_LINES);
    }
    if (length > IO_MAX_LINE_BYTES) {
        return IO_FAIL_LINE(lines, 0, "the line is longer than the limit of %d bytes",
                            IO_MAX_LINE_BYTES);
    }
    io_text end = {lines->line.start + length, source->size - length};
    if (end.length > 0 && end.start[0] == '\0') {
        return IO_FAIL_LINE(lines, 0,
                            "a zero byte, so this is not UTF-8 text; if it is UTF-16, save it as "
                            "CSV in UTF-8, or use iconv -f UTF-16 -t UTF-8");
    }
    io_source_take(source, length + (end.length > 0) + io_starts_with(end, "\r\n"));
    return true;
}
