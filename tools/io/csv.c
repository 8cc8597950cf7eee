#include "io/csv.h"

#include "io/cell.h"
#include "io/header.h"
#include "io/remark.h"

enum { ROWS_PER_PROGRESS = 1 << 16 };

typedef struct reader {
    io_lines *lines;
    io_record record;
    io_layout layout;
    io_cell_notes notes;
    io_table *table;
    /* The first line of each kind that starts with # and is shaped like a row, or 0. */
    size_t commented_row, commented_id, labelled_row;
} reader;

static bool fail_in_cell(reader *r, size_t column, const char *cause) {
    size_t field = r->layout.field_of[column];
    const char *name = r->table->schema->columns[column].name;
    if (field >= r->record.count || r->record.fields[field].length == 0) {
        return IO_FAIL_LINE(r->lines, field + 1, "%s %s", name, cause);
    }
    io_excerpt text = io_excerpt_of(r->record.fields[field]);
    bool like_comment = field == 0 && text.text[0] == '#';
    return IO_FAIL_LINE(r->lines, field + 1, "%s '%s' %s%s", name, text.text, cause,
                        like_comment ? "; if the line is a comment, put a space after its #" : "");
}

static bool store_row(reader *r) {
    io_table *table = r->table;
    const io_source *source = r->lines->source;
    if (r->record.count > r->layout.width) {
        return IO_FAIL_LINE(r->lines, r->layout.width + 1, "%zu fields, where %zu are expected%s",
                            r->record.count, r->layout.width,
                            r->layout.separator == ',' ? "; are some commas inside numbers?" : "");
    }
    if (!io_table_resize(table, table->count + 1, source->name, source->report)) {
        return false;
    }
    for (size_t column = 0; column < table->schema->count; column++) {
        if (io_has(table, column)) {
            io_text text = io_field_of(&r->layout, &r->record, column);
            const char *fault = io_store_cell(table, column, text, r->lines->number, &r->notes);
            if (fault != NULL) {
                return fail_in_cell(r, column, fault);
            }
        }
    }
    unsigned overflows =
        table->schema->overflows != NULL ? table->schema->overflows(table, table->count - 1) : 0;
    return overflows == 0 || fail_in_cell(r, io_first_column(overflows),
                                          "puts the end out of range: the limit is 2^40");
}

static void note_first(size_t *first, size_t line) {
    *first = *first == 0 ? line : *first;
}

static bool is_skipped_remark(reader *r) {
    if (!io_is_remark(r->lines->line)) {
        return false;
    }
    io_remark remark = io_classify_remark(r->lines->line, r->table->schema, &r->layout, &r->record);
    if (remark == IO_COMMENTED_ROW || remark == IO_COMMENTED_ID) {
        note_first(&r->commented_row, r->lines->number);
    }
    if (remark == IO_COMMENTED_ID) {
        note_first(&r->commented_id, r->lines->number);
    }
    if (remark == IO_LABELLED_ROW) {
        note_first(&r->labelled_row, r->lines->number);
    }
    return remark != IO_LABELLED_ROW && remark != IO_FAULTY_ROW;
}

static bool read_rows(reader *r) {
    const io_source *source = r->lines->source;
    bool is_first = true;
    while (io_lines_next(r->lines)) {
        if (is_skipped_remark(r)) {
            continue;
        }
        if (!io_record_read(&r->record, r->lines, r->layout.separator)) {
            return false;
        }
        if (r->record.count > 0) {
            bool units =
                is_first && io_skip_units(r->lines, r->table->schema, &r->layout, &r->record);
            is_first = false;
            if (!units && !store_row(r)) {
                return false;
            }
        }
        if (r->lines->number % ROWS_PER_PROGRESS == 0 && source->report->progress != NULL) {
            source->report->progress(source->name, r->table->count);
        }
    }
    return !r->lines->failed;
}

/* Says what became of the lines that could be either rows or comments. */
static bool check_remarks(reader *r) {
    const io_source *source = r->lines->source;
    if (r->commented_id > 0 && r->table->count == 0) {
        r->lines->number = r->commented_id;
        return IO_FAIL_LINE(r->lines, 1,
                            "every row's id starts with #; write ids as plain numbers");
    }
    if (r->commented_row > 0) {
        io_warn(source->report,
                "%s: line %zu: a row that starts with # is skipped as a comment, as are any like "
                "it; a space after the # says that this is meant",
                source->name, r->commented_row);
    }
    if (r->labelled_row > 0) {
        io_warn(source->report,
                "%s: line %zu: a row whose label starts with # is read, as are any like it; a "
                "space after the # makes it a comment",
                source->name, r->labelled_row);
    }
    return true;
}

/* For a file in another known format, that fact replaces what went wrong in its first lines. */
static bool read_header(reader *r, const io_schema *schema, const char *names) {
    const io_source *source = r->lines->source;
    if (io_read_header(r->lines, &r->record, schema, names, &r->layout, &r->commented_row)) {
        return true;
    }
    if (r->lines->foreign != NULL && !source->failed) {
        source->report->error[0] = '\0';
        io_error(source->report, "%s: %s", source->name, r->lines->foreign);
    }
    return false;
}

/* A move is visible if it is large beside the whole, or is a hundredth of a unit and far more than
 * it would be near the origin. */
static void warn_of_rounding(const reader *r) {
    const io_source *source = r->lines->source;
    io_bounds bounds = io_table_bounds(r->table);
    double extent = io_extent(bounds), moved = r->notes.moved;
    if ((extent > 0 && moved > 1e-4 * extent) || (moved > 0.01 && moved > 1e-6 * extent)) {
        io_warn(source->report,
                "%s: line %zu: rounding to 32-bit floats moves a coordinate by %.2g; recentre all "
                "your files on the origin, by subtracting about (%.7g, %.7g)",
                source->name, r->notes.moved_line, moved, (bounds.low_x + bounds.high_x) / 2,
                (bounds.low_y + bounds.high_y) / 2);
    }
    if (r->notes.vanished_line > 0) {
        io_warn(source->report, "%s: line %zu: a number too small for a 32-bit float is read as 0",
                source->name, r->notes.vanished_line);
    }
}

bool io_read_csv_lines(io_lines *lines, const io_schema *schema, const char *names,
                       io_table *table) {
    const io_source *source = lines->source;
    reader r = {.lines = lines, .table = table};
    bool ok = io_record_open(&r.record, source->report) && read_header(&r, schema, names);
    *table = io_table_of(schema, r.layout.present);
    ok = ok && io_table_resize(table, 0, source->name, source->report) && read_rows(&r) &&
         check_remarks(&r) && io_marks_settle(&r.notes.marks, lines, &r.layout, table);
    io_marks_free(&r.notes.marks);
    io_record_close(&r.record);
    if (ok) {
        warn_of_rounding(&r);
    } else {
        io_table_free(table);
    }
    return ok;
}

bool io_read_csv(io_source *source, const io_schema *schema, const char *names, io_table *table) {
    *table = (io_table){0};
    io_lines lines;
    bool ok = io_lines_open(&lines, source) && io_read_csv_lines(&lines, schema, names, table);
    io_lines_close(&lines);
    return ok;
}

bool io_load_csv(const char *path, const io_schema *schema, const char *names, io_table *table,
                 io_report *report) {
    *table = (io_table){0};
    io_source source;
    bool ok = io_source_open(&source, path, report) && io_read_csv(&source, schema, names, table);
    io_source_close(&source);
    return ok;
}
