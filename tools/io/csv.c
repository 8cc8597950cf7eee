#include "io/csv.h"

#include "io/cell.h"
#include "io/doubt.h"
#include "io/header.h"
#include "io/units.h"

enum { ROWS_PER_PROGRESS = 1 << 16 };

typedef struct reader {
    io_lines *lines;
    const io_schema *schema;
    io_record record;
    io_layout layout;
    io_cells cells;
    bool is_counted; /* each row starts with its number, for which the header has no name */
} reader;

static bool take_units(reader *r) {
    bool ok = true;
    for (size_t column = 0; ok && column < r->schema->count; column++) {
        ok = io_take_unit(&r->layout, r->schema, column,
                          io_field_of(&r->layout, &r->record, column), r->lines);
    }
    return ok;
}

/* An angle's unit may be in the file, or for a heading in an option, but it is never guessed. */
static bool settle_heading(reader *r) {
    io_layout *layout = &r->layout;
    io_angles given = r->lines->source->options->heading;
    unsigned settled = layout->has_bearing ? 0 : layout->degrees | layout->radians;
    for (size_t column = 0; column < r->schema->count; column++) {
        unsigned bit = r->schema->columns[column].kind == IO_HEADING ? IO_BIT(column) : 0;
        layout->radians |= given == IO_RADIANS ? bit & ~layout->degrees : 0;
        if (given == IO_UNSAID && (layout->present & bit & ~settled) != 0) {
            return IO_FAIL_LINE(r->lines, layout->field_of[column] + 1,
                                "say how this heading is measured: --heading degrees or --heading "
                                "radians, counter-clockwise from the x axis, or --heading compass");
        }
    }
    return true;
}

/* R writes a name before each row, and none for those in the header: a word, a number in quotes,
 * or the rows' own numbers from 1. */
static void note_row_names(reader *r, bool is_quoted) {
    uint32_t number = 0;
    io_text first = r->record.fields[0];
    bool is_whole = io_parse_whole(first, &number);
    r->is_counted = !is_quoted && is_whole && number == 1 && !io_is_last_line(r->lines);
    if (r->is_counted || (is_quoted && is_whole) || !io_is_number(first)) {
        io_layout_shift(&r->layout);
    }
}

static bool store_row(reader *r) {
    uint32_t number = 0;
    size_t width = r->layout.width, count = r->record.count;
    if (r->is_counted &&
        (!io_parse_whole(r->record.fields[0], &number) || number != r->cells.table->count + 1)) {
        return IO_FAIL_LINE(r->lines, 1,
                            "the first row has a field more than the header, and that is not the "
                            "row's number here; name every column");
    }
    return count <= width
               ? io_cells_store(&r->cells, &r->record)
               : IO_FAIL_LINE(
                     r->lines, width + 1, "%zu fields, where %zu are expected%s", count, width,
                     r->layout.separator == ',' ? "; are some commas inside numbers?" : "");
}

static bool read_row(reader *r) {
    io_text line = io_trim(r->lines->line);
    io_doubt doubtful = r->lines->source->options->doubtful;
    bool is_quoted = io_starts_with(line, "\"");
    bool is_hashed = io_starts_with(line, "#");
    if (!io_record_read(&r->record, r->lines, r->layout.separator)) {
        return false;
    }
    const char *doubt = is_hashed ? "a line that starts with # and no space may be a comment, a "
                                    "row or a spreadsheet's error"
                                  : io_doubt_about_row(&r->record);
    if (r->record.count == 0 || (doubt != NULL && doubtful != IO_READ)) {
        return doubt == NULL || doubtful == IO_SKIP || io_refuse_doubtful(r->lines, doubt);
    }
    if (r->cells.table->count > 0) {
        return store_row(r);
    }
    if (io_is_row_of_units(&r->layout, &r->record)) {
        return take_units(r);
    }
    if (r->layout.has_header && r->record.count == r->layout.width + 1) {
        note_row_names(r, is_quoted);
    }
    return settle_heading(r) && io_cells_look_ahead(&r->cells, &r->record) && store_row(r);
}

static bool read_rows(reader *r) {
    const io_source *source = r->lines->source;
    while (io_lines_next(r->lines)) {
        if (!io_is_comment(r->lines->line, &r->layout, &r->record) && !read_row(r)) {
            return false;
        }
        if (r->lines->number % ROWS_PER_PROGRESS == 0 && source->report->progress != NULL) {
            source->report->progress(source->name, r->cells.table->count);
        }
    }
    return !r->lines->failed;
}

bool io_read_csv_lines(io_lines *lines, const io_schema *schema, const char *names,
                       io_table *table) {
    const io_source *source = lines->source;
    reader r = {.lines = lines, .schema = schema};
    r.cells = (io_cells){.lines = lines,
                         .layout = &r.layout,
                         .table = table,
                         .rounding.frame = source->options->frame};
    bool ok = io_record_open(&r.record, source->report) &&
              io_read_header(lines, &r.record, schema, names, &r.layout);
    /* For a file in another known format, that fact replaces what went wrong in its first lines. */
    if (!ok && lines->foreign != NULL && !source->failed) {
        source->report->error[0] = '\0';
        io_error(source->report, "%s: %s", source->name, lines->foreign);
    }
    *table = io_table_of(schema, r.layout.present);
    ok = ok && io_table_resize(table, 0, source->name, source->report) && read_rows(&r) &&
         io_rounding_finish(&r.cells.rounding, table, source) &&
         (schema->finish == NULL || schema->finish(table, source));
    io_rounding_free(&r.cells.rounding);
    io_record_close(&r.record);
    if (!ok) {
        io_table_free(table);
    }
    return ok;
}

bool io_read_csv(io_source *source, const io_schema *schema, const char *names, io_table *table) {
    io_lines lines = io_lines_of(source);
    return io_read_csv_lines(&lines, schema, names, table);
}

bool io_load_csv(const char *path, const io_options *options, const io_schema *schema,
                 const char *names, io_table *table, io_report *report) {
    *table = (io_table){0};
    io_source source;
    bool ok = io_source_open(&source, path, options, report) &&
              io_read_csv(&source, schema, names, table);
    io_source_close(&source);
    return ok;
}
