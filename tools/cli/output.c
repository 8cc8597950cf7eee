#include "cli/output.h"

#include "cli/progress.h"
#include "cli/replace.h"

#include <errno.h>
#include <stdarg.h>
#include <string.h>

enum { LONGEST_PIECE = 1024, ROWS_PER_PROGRESS = 1 << 16 };

static bool fail(output *out) {
    out->failed = true;
    return IO_FAIL(out->report, "%s: cannot write: %s", out->name, strerror(errno));
}

bool output_open(output *out, const char *path, io_report *report) {
    bool named = path != NULL && strcmp(path, "-") != 0;
    out->name = named ? path : "standard output";
    out->report = report;
    out->failed = false;
    out->used = 0;
    out->file = named ? replace_open(path) : stdout;
    return out->file != NULL || fail(out);
}

void output_flush(output *out) {
    if (!out->failed) {
        if (is_terminal(out->file)) {
            progress_clear();
        }
        if (fwrite(out->buffer, 1, out->used, out->file) != out->used || fflush(out->file) != 0) {
            fail(out);
        }
    }
    out->used = 0;
}

bool output_close(output *out, bool keep) {
    if (keep) {
        output_flush(out);
    }
    if (out->file != NULL && fclose(out->file) != 0) {
        fail(out);
    }
    if (keep && !out->failed && !replace_commit()) {
        fail(out);
    }
    replace_abandon();
    return keep && !out->failed;
}

void output_text(output *out, const char *text) {
    for (; *text != '\0'; text++) {
        output_char(out, *text);
    }
}

void output_format(output *out, const char *format, ...) {
    char piece[LONGEST_PIECE];
    va_list values;
    va_start(values, format);
    vsnprintf(piece, sizeof piece, format, values);
    va_end(values);
    output_text(out, piece);
}

static char after_column(const io_table *table, size_t column) {
    return table->present >> column == 1 ? '\n' : ',';
}

static void output_cell(output *out, const io_table *table, size_t column, size_t row) {
    io_kind kind = table->schema->columns[column].kind;
    char after = after_column(table, column);
    if (kind <= IO_Y) {
        output_coordinate(out, column % 2, io_floats(table, column)[row], after);
    } else if (io_is_float(kind)) {
        output_float(out, io_floats(table, column)[row], after);
    } else if (kind == IO_SIDE) {
        output_float(out, io_sides(table, column)[row], after);
    } else if (kind == IO_FLAG) {
        output_whole(out, io_flags(table, column)[row], after);
    } else {
        output_whole(out, io_wholes(table, column)[row], after);
    }
}

void output_table(output *out, const io_table *table) {
    for (size_t column = 0; column < table->schema->count; column++) {
        if (io_has(table, column)) {
            output_text(out, table->schema->columns[column].name);
            output_char(out, after_column(table, column));
        }
    }
    for (size_t row = 0; row < table->count && !out->failed; row++) {
        for (size_t column = 0; column < table->schema->count; column++) {
            if (io_has(table, column)) {
                output_cell(out, table, column, row);
            }
        }
        if (row % ROWS_PER_PROGRESS == 0) {
            progress_show("writing", (double)row, (double)table->count);
        }
    }
}
