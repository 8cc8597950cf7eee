#include "io/doubt.h"

#include "io/number.h"

bool io_is_comment(io_text line, const io_layout *layout, io_record *record) {
    line = io_trim(line);
    if (!io_starts_with(line, "#")) {
        return io_starts_with(line, "```") || io_starts_with(line, "sep=");
    }
    io_record_try(record, line, layout->separator);
    bool has_value = false;
    for (size_t i = 1; i < record->count; i++) {
        has_value |= io_is_number(record->fields[i]) || io_starts_with(record->fields[i], "#");
    }
    io_text first = record->fields[0];
    while (io_take(&first, "#")) {
    }
    /* No label is a # before an x coordinate, so that row is commented out. */
    return !has_value || io_starts_with(line, "# ") || io_starts_with(line, "## ") ||
           ((layout->present & IO_BIT(0)) != 0 && layout->field_of[0] == 0 && io_is_number(first));
}

/* As a spreadsheet labels a row of its own: Total, Total (3 rows), Grand Total or East Average. */
static bool is_summary(io_text field) {
    static const char words[] = "total totals subtotal sum average avg mean median summe gesamt "
                                "gesamtergebnis ergebnis mittelwert totale totaal somme moyenne "
                                "suma soma promedio \xD0\x98\xD1\x82\xD0\xBE\xD0\xB3\xD0\xBE "
                                "\xE5\x90\x88\xE8\xAE\xA1 \xE5\x90\x88\xE8\xA8\x88";
    if (field.length < 3 || (unsigned char)field.start[0] < 'A') {
        return false;
    }
    field.length -= field.start[field.length - 1] == ':';
    size_t first_end = 0, last_start = field.length;
    while (first_end < field.length && field.start[first_end] != ' ') {
        first_end++;
    }
    while (last_start > 0 && field.start[last_start - 1] != ' ') {
        last_start--;
    }
    return io_is_one_of(io_skip(field, last_start), words) ||
           io_is((io_text){field.start, first_end}, "total");
}

const char *io_doubt_about_row(const io_record *row) {
    size_t dashes = 0;
    for (size_t i = 0; i < row->count; i++) {
        dashes += io_is(row->fields[i], "-");
        if (is_summary(row->fields[i])) {
            return "by its label, this row may be a total or an average and not data";
        }
    }
    return dashes > 0 && dashes == row->count
               ? "a row of dashes may be a rule, or values that are missing"
               : NULL;
}

/* pandas writes a mark in every float, and above its own index an empty name. */
bool io_pass_numbered_header(io_lines *lines, io_record *record, char separator) {
    io_doubt doubtful = lines->source->options->doubtful;
    io_record_try(record, lines->line, separator);
    size_t first = record->fields[0].length == 0, counted = first, line = lines->number;
    io_number number;
    while (counted < record->count && io_parse_number(record->fields[counted], &number) &&
           number.mark == 0 && number.finer == (double)(counted - first)) {
        counted++;
    }
    lines->repeat =
        counted < record->count || (first == 0 && (doubtful == IO_READ || io_is_last_line(lines)));
    if (lines->repeat || first == 1 || doubtful == IO_SKIP) {
        return true;
    }
    lines->repeat = io_lines_next(lines);
    io_record_try(record, lines->line, separator);
    bool has_floats = record->count > 0;
    for (size_t i = 0; i < record->count; i++) {
        has_floats = has_floats && io_parse_grouped(record->fields[i], &number) && number.mark != 0;
    }
    lines->number = has_floats ? lines->number : line;
    return has_floats ||
           io_refuse_doubtful(
               lines,
               "a first row that counts from 0 may be data, or a header as pandas writes it");
}

bool io_refuse_doubtful(io_lines *lines, const char *doubt) {
    return IO_FAIL_LINE(lines, 0, "%s; say which it is with --doubtful skip or --doubtful read",
                        doubt);
}
