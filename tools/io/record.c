#include "io/record.h"

#include "io/caps.h"

#include <stdlib.h>
#include <string.h>

typedef struct splitter {
    io_record *record;
    io_lines *lines; /* NULL when only trying */
    io_text rest;
    char separator;
    size_t first_line;
} splitter;

bool io_record_open(io_record *record, io_report *report) {
    *record = (io_record){.fields = malloc(IO_MAX_FIELDS * sizeof(io_text)),
                          .buffer = malloc(IO_MAX_LINE_BYTES)};
    return (record->fields != NULL && record->buffer != NULL) || IO_FAIL(report, "out of memory");
}

void io_record_close(io_record *record) {
    free(record->fields);
    free(record->buffer);
    *record = (io_record){0};
}

static bool separates(const splitter *s, char c) {
    return c == s->separator || (c == '\t' && s->separator == ' ');
}

static bool at(const splitter *s, char c) {
    return s->rest.length > 0 && s->rest.start[0] == c;
}

static void skip_blanks(splitter *s) {
    while (at(s, ' ') || (at(s, '\t') && s->separator != '\t')) {
        s->rest = io_skip(s->rest, 1);
    }
}

static bool put(splitter *s, char c) {
    if (s->record->used == IO_MAX_LINE_BYTES) {
        return false;
    }
    s->record->buffer[s->record->used++] = c;
    return true;
}

static bool continue_on_next_line(splitter *s) {
    if (s->lines == NULL || !put(s, '\n') || !io_lines_next(s->lines)) {
        return false;
    }
    s->rest = s->lines->line;
    return true;
}

/* Copies up to the closing quote. False if there is none. */
static bool copy_quoted(splitter *s) {
    for (;;) {
        if (s->rest.length == 0) {
            if (!continue_on_next_line(s)) {
                return false;
            }
            continue;
        }
        char c = s->rest.start[0];
        s->rest = io_skip(s->rest, 1);
        if (c == '"') {
            if (!at(s, '"')) {
                return true;
            }
            s->rest = io_skip(s->rest, 1);
        }
        if (!put(s, c)) {
            return false;
        }
    }
}

/* Copies up to the separator. False if it does not fit. */
static bool copy_plain(splitter *s) {
    const io_text rest = s->rest;
    size_t length = 0;
    while (length < rest.length && !separates(s, rest.start[length])) {
        length++;
    }
    if (length > IO_MAX_LINE_BYTES - s->record->used) {
        return false;
    }
    memcpy(s->record->buffer + s->record->used, rest.start, length);
    s->record->used += length;
    s->rest = io_skip(rest, length);
    return true;
}

/* Returns what is wrong with the field, or NULL. */
static const char *copy_field(splitter *s) {
    if (at(s, '"')) {
        s->rest = io_skip(s->rest, 1);
        if (!copy_quoted(s)) {
            return "a quote is never closed";
        }
        size_t closed_at = s->record->used;
        bool fits = copy_plain(s);
        io_text after = {s->record->buffer + closed_at, s->record->used - closed_at};
        return fits && io_trim(after).length == 0 ? NULL : "text follows the closing quote";
    }
    return copy_plain(s) ? NULL : "the row is too long";
}

/* When only trying, the faulty field and all after it stand as one, so that no line seems empty. */
static bool give_up(splitter *s, size_t field, io_text rest, const char *fault) {
    if (s->lines != NULL) {
        s->lines->number = s->first_line;
        return IO_FAIL_LINE(s->lines, field + 1, "%s", fault);
    }
    s->record->count = field < IO_MAX_FIELDS ? field + 1 : IO_MAX_FIELDS;
    s->record->fields[s->record->count - 1] = rest;
    return false;
}

static bool split(splitter *s) {
    io_record *record = s->record;
    record->count = record->used = 0;
    for (size_t field = 0;; field++) {
        skip_blanks(s);
        io_text rest = s->rest;
        size_t start = record->used;
        const char *fault = field < IO_MAX_FIELDS ? copy_field(s) : "too many columns";
        if (fault != NULL) {
            return give_up(s, field, rest, fault);
        }
        record->fields[field] = io_trim((io_text){record->buffer + start, record->used - start});
        if (record->fields[field].length > 0) {
            record->count = field + 1;
        }
        if (s->rest.length <= 1) {
            return true;
        }
        s->rest = io_skip(s->rest, 1);
    }
}

bool io_record_read(io_record *record, io_lines *lines, char separator) {
    return split(&(splitter){record, lines, lines->line, separator, lines->number});
}

void io_record_try(io_record *record, io_text line, char separator) {
    split(&(splitter){record, NULL, line, separator, 0});
}
