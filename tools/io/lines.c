#include "io/lines.h"

#include "io/caps.h"
#include "io/foreign.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

enum { END = -1, LONGEST_CHARACTER = 4 };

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

/* Without a mark, UTF-16 shows by the zero half of its first character. */
static io_encoding detect_encoding(io_source *source) {
    if (io_source_fill(source, 3) && memcmp(source->bytes, "\xEF\xBB\xBF", 3) == 0) {
        io_source_take(source, 3);
        return IO_UTF8;
    }
    if (source->size < 2) {
        return IO_UTF8;
    }
    unsigned first = source->bytes[0], second = source->bytes[1];
    if ((first == 0xFF && second == 0xFE) || (first == 0xFE && second == 0xFF)) {
        io_source_take(source, 2);
        return first == 0xFF ? IO_UTF16_LITTLE : IO_UTF16_BIG;
    }
    if ((first == 0) == (second == 0)) {
        return IO_UTF8;
    }
    return second == 0 ? IO_UTF16_LITTLE : IO_UTF16_BIG;
}

bool io_lines_open(io_lines *lines, io_source *source) {
    *lines = (io_lines){.source = source, .encoding = detect_encoding(source)};
    lines->foreign = io_foreign_advice(source);
    lines->buffer = malloc(IO_MAX_LINE_BYTES + LONGEST_CHARACTER);
    return lines->buffer != NULL || IO_FAIL(source->report, "%s: out of memory", source->name);
}

void io_lines_close(io_lines *lines) {
    free(lines->buffer);
    lines->buffer = NULL;
}

static size_t unit_size(const io_lines *lines) {
    return lines->encoding == IO_UTF8 ? 1 : 2;
}

/* The next byte, or the next 16 bits of UTF-16, without taking it. */
static int32_t peek(io_lines *lines) {
    io_source *source = lines->source;
    if (source->size < 2 && !io_source_fill(source, unit_size(lines))) {
        return END;
    }
    if (lines->encoding == IO_UTF8) {
        return source->bytes[0];
    }
    int low = lines->encoding == IO_UTF16_BIG;
    return source->bytes[low] | source->bytes[1 - low] << 8;
}

static int32_t take(io_lines *lines) {
    int32_t unit = peek(lines);
    if (unit != END) {
        io_source_take(lines->source, unit_size(lines));
    }
    return unit;
}

/* Surrogates become U+FFFD: no number or column name holds one. */
static size_t put_utf8(char *out, int32_t unit) {
    if (unit < 0x800) {
        out[0] = (char)(0xC0 | unit >> 6);
        out[1] = (char)(0x80 | (unit & 0x3F));
        return 2;
    }
    int32_t code = unit >= 0xD800 && unit <= 0xDFFF ? 0xFFFD : unit;
    out[0] = (char)(0xE0 | code >> 12);
    out[1] = (char)(0x80 | (code >> 6 & 0x3F));
    out[2] = (char)(0x80 | (code & 0x3F));
    return 3;
}

/* The fast path: takes the bytes at hand up to the first control character. */
static size_t take_plain_run(io_source *source, char *out, size_t room) {
    size_t most = source->size < room ? source->size : room;
    size_t count = 0;
    while (count < most && source->bytes[count] > '\r') {
        count++;
    }
    memcpy(out, source->bytes, count);
    io_source_take(source, count);
    return count;
}

static bool read_line(io_lines *lines) {
    size_t length = 0;
    while (length <= IO_MAX_LINE_BYTES) {
        if (lines->encoding == IO_UTF8) {
            length +=
                take_plain_run(lines->source, lines->buffer + length, IO_MAX_LINE_BYTES - length);
        }
        int32_t unit = take(lines);
        if (unit == '\r' && peek(lines) == '\n') {
            take(lines);
        }
        if (unit == '\r' || unit == '\n' || unit == END) {
            lines->line = (io_text){lines->buffer, length};
            return true;
        }
        if (unit == 0) {
            return IO_FAIL_LINE(lines, 0, "a zero byte: this is not a text file");
        }
        if (unit < 0x80 || lines->encoding == IO_UTF8) {
            lines->buffer[length++] = (char)unit;
        } else {
            length += put_utf8(lines->buffer + length, unit);
        }
    }
    return IO_FAIL_LINE(lines, 0, "the line is longer than the limit of %d bytes",
                        IO_MAX_LINE_BYTES);
}

bool io_lines_next(io_lines *lines) {
    if (lines->repeat) {
        lines->repeat = false;
        return true;
    }
    bool more = !lines->failed && peek(lines) != END;
    if (more && ++lines->number > IO_MAX_LINES) {
        return IO_FAIL_LINE(lines, 0, "more than the limit of %d lines", IO_MAX_LINES);
    }
    if (!more && lines->source->size > 0) {
        return IO_FAIL_LINE(lines, 0, "the file ends in the middle of a UTF-16 character");
    }
    more = more && read_line(lines);
    lines->failed = lines->failed || lines->source->failed;
    return more && !lines->failed;
}
