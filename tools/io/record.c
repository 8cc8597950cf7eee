#include "io/record.h"

#include "io/caps.h"

#include <stdlib.h>
#include <string.h>

bool io_record_open(io_record *record, io_report *report) {
    /* A row may take one more line while it is within the limit. */
    *record = (io_record){.fields = malloc(IO_MAX_FIELDS * sizeof(io_text)),
                          .buffer = malloc(2 * (size_t)IO_MAX_LINE_BYTES + 1)};
    return (record->fields != NULL && record->buffer != NULL) || IO_FAIL(report, "out of memory");
}

void io_record_close(io_record *record) {
    free(record->fields);
    free(record->buffer);
}

static bool separates(char separator, char c) {
    return c == separator || (c == '\t' && separator == ' ');
}

static void copy(io_record *record, io_text *rest, size_t count) {
    memcpy(record->buffer + record->used, rest->start, count);
    record->used += count;
    *rest = io_skip(*rest, count);
}

/* Copies up to the closing quote, through further lines unless `lines` is NULL. */
static bool copy_quoted(io_record *record, io_text *rest, io_lines *lines) {
    while (!io_take(rest, "\"") || io_starts_with(*rest, "\"")) {
        if (rest->length > 0) {
            copy(record, rest, 1);
        } else if (lines != NULL && record->used < IO_MAX_LINE_BYTES && io_lines_next(lines)) {
            record->buffer[record->used++] = '\n';
            *rest = lines->line;
        } else {
            return false;
        }
    }
    return true;
}

/* Returns what is wrong with the field after the record's last, or NULL. */
static const char *split(io_record *record, io_text rest, char separator, io_lines *lines) {
    record->count = record->used = 0;
    for (size_t field = 0; field < IO_MAX_FIELDS; field++, rest = io_skip(rest, 1)) {
        while (io_take(&rest, " ") || (separator != '\t' && io_take(&rest, "\t"))) {
        }
        size_t start = record->used;
        bool is_quoted = io_take(&rest, "\""),
             is_closed = !is_quoted || copy_quoted(record, &rest, lines);
        io_text plain = {rest.start, 0};
        while (plain.length < rest.length && !separates(separator, rest.start[plain.length])) {
            plain.length++;
        }
        copy(record, &rest, plain.length);
        if (!is_closed || (is_quoted && io_trim(plain).length > 0)) {
            record->fields[field] = io_text_of("\""); /* so that no faulty line seems empty */
            record->count = field + 1;
            return is_closed ? "text follows the closing quote" : "a quote is never closed";
        }
        record->fields[field] = io_trim((io_text){record->buffer + start, record->used - start});
        record->count = record->fields[field].length > 0 ? field + 1 : record->count;
        if (rest.length <= 1) {
            return NULL;
        }
    }
    return "too many columns";
}

bool io_record_read(io_record *record, io_lines *lines, char separator) {
    size_t first_line = lines->number;
    const char *fault = split(record, lines->line, separator, lines);
    lines->number = fault != NULL ? first_line : lines->number;
    return fault == NULL || IO_FAIL_LINE(lines, record->count, "%s", fault);
}

void io_record_try(io_record *record, io_text line, char separator) {
    split(record, line, separator, NULL);
}
