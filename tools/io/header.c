#include "io/header.h"

#include "io/caps.h"
#include "io/number.h"
#include "io/remark.h"

#include <string.h>

/* In order of preference: a comma beside a tab or a semicolon is a decimal mark. */
static const char separators[] = {'\t', ';', ',', '|', ' '};

/* What a line holds, under the separator that makes the most sense of it. */
typedef struct reading {
    char separator;
    unsigned named; /* the columns that it names */
    size_t names, numbers, filled;
    size_t grouped; /* numbers only if thousands separators are allowed */
} reading;

typedef struct search {
    io_lines *lines;
    io_record *record;
    const io_schema *schema;
    const char *names; /* as given, or NULL */
    size_t commented_row;
    io_layout commented; /* from a header inside a comment; `present` is 0 if there is none */
    /* The skipped line that looks most like a faulty header or row, in case no header follows. */
    struct {
        size_t weight, line, column;
        char cause[256];
    } suspect;
} search;

/* Names match whatever their case, their spaces, hyphens and underscores, or a unit in brackets. */
static bool is_name(io_text field, const char *name) {
    for (size_t i = 0; i < field.length && field.start[i] != '(' && field.start[i] != '['; i++) {
        char c = io_lower(field.start[i]);
        if (c != ' ' && c != '_' && c != '-') {
            name += *name == '_';
            if (*name++ != c) {
                return false;
            }
        }
    }
    return *name == '\0';
}

/* The column that a field names, as a set. */
static unsigned column_named(const io_schema *schema, io_text field) {
    for (size_t column = 0; column < schema->count; column++) {
        const io_column *known = &schema->columns[column];
        bool matches = is_name(field, known->name);
        for (size_t i = 0; i < sizeof known->aliases / sizeof *known->aliases; i++) {
            matches = matches || (known->aliases[i] != NULL && is_name(field, known->aliases[i]));
        }
        if (matches) {
            return IO_BIT(column);
        }
    }
    return 0;
}

static reading read_with(const search *s, io_text line, char separator) {
    reading result = {.separator = separator};
    io_record_try(s->record, line, separator);
    for (size_t i = 0; i < s->record->count; i++) {
        io_number number;
        unsigned column = column_named(s->schema, s->record->fields[i]);
        result.named |= column;
        result.names += column != 0;
        if (io_parse_grouped(s->record->fields[i], &number)) {
            result.numbers += number.group == 0;
            result.grouped += number.group != 0;
        }
        result.filled += s->record->fields[i].length > 0;
    }
    return result;
}

static bool is_header(const search *s, reading line) {
    return s->schema->lacks(line.named) == 0;
}

static bool is_row(reading line) {
    return line.numbers >= 2 && line.numbers == line.filled;
}

static size_t sense(const search *s, reading line) {
    size_t fitting = is_header(s, line) || is_row(line) ? IO_MAX_FIELDS : 0;
    return fitting + line.names + (is_header(s, line) ? 0 : line.numbers);
}

/* Leaves the line's fields in the record. */
static reading best_reading(const search *s, io_text line) {
    reading best = read_with(s, line, separators[0]);
    for (size_t i = 1; i < sizeof separators; i++) {
        reading other = read_with(s, line, separators[i]);
        if (sense(s, other) > sense(s, best) || other.filled == 0) {
            best = other;
        }
    }
    return read_with(s, line, best.separator);
}

/* Fills the layout from the names in the record. */
static bool lay_out(const search *s, io_layout *layout) {
    io_lines *lines = s->lines;
    layout->present = 0;
    layout->width = s->record->count;
    for (size_t i = 0; i < s->record->count; i++) {
        unsigned column = column_named(s->schema, s->record->fields[i]);
        if ((layout->present & column) != 0) {
            return IO_FAIL_LINE(lines, i + 1, "a second column for %s",
                                s->schema->columns[io_first_column(column)].name);
        }
        if (column != 0) {
            layout->present |= column;
            layout->field_of[io_first_column(column)] = i;
        }
    }
    unsigned clashes = s->schema->clashes != NULL ? s->schema->clashes(layout->present) : 0;
    if (clashes != 0) {
        size_t column = io_first_column(clashes);
        return IO_FAIL_LINE(lines, layout->field_of[column] + 1, "%s is one too many: %s need %s",
                            s->schema->columns[column].name, s->schema->noun, s->schema->needs);
    }
    return true;
}

static void warn_of_unused_columns(const search *s) {
    char list[256] = "";
    for (size_t i = 0; i < s->record->count; i++) {
        io_text field = s->record->fields[i];
        size_t used = strlen(list);
        if (column_named(s->schema, field) == 0) {
            io_excerpt name = io_excerpt_of(field);
            snprintf(list + used, sizeof list - used, "%s'%s'", used > 0 ? ", " : "", name.text);
        }
    }
    if (list[0] != '\0') {
        io_warn(s->lines->source->report, "%s: columns that %s do not have are ignored: %s",
                s->lines->source->name, s->schema->noun, list);
    }
}

static bool use_header(search *s, char separator, io_layout *layout) {
    if (s->names != NULL) {
        io_warn(s->lines->source->report, "%s: the file has a header, so --columns is not used",
                s->lines->source->name);
    }
    layout->separator = separator;
    if (!io_record_read(s->record, s->lines, separator) || !lay_out(s, layout)) {
        return false;
    }
    warn_of_unused_columns(s);
    return true;
}

/* Some programs write the header as a comment. It counts if it holds nothing but names. */
static bool note_comment(search *s) {
    reading line = best_reading(s, io_skip(io_trim(s->lines->line), 1));
    return !is_header(s, line) || line.names < line.filled || lay_out(s, &s->commented);
}

static size_t first_non_number(const io_record *record) {
    io_number number;
    size_t field = 0;
    while (field + 1 < record->count && io_parse_grouped(record->fields[field], &number)) {
        field++;
    }
    return field;
}

/* A title is one run of words that could be neither a row nor four column names. */
static bool is_title(const search *s, reading line) {
    io_text text = io_trim(s->lines->line);
    size_t pieces = 0;
    for (size_t i = 0; i + 1 < sizeof separators; i++) {
        size_t filled = read_with(s, text, separators[i]).filled;
        pieces = filled > pieces ? filled : pieces;
    }
    bool starts_with_letter = io_lower(text.start[0]) >= 'a' && io_lower(text.start[0]) <= 'z';
    return starts_with_letter && pieces == 1 && line.names + line.numbers < 2 &&
           read_with(s, text, ' ').filled != 4;
}

static void note_skipped_line(search *s, reading line) {
    const io_schema *schema = s->schema;
    size_t weight = 1 + line.names * IO_MAX_FIELDS + (line.numbers > 0);
    size_t field = first_non_number(s->record);
    io_excerpt text = io_excerpt_of(s->record->fields[field]);
    if (weight <= s->suspect.weight || is_title(s, line)) {
        return;
    }
    s->suspect.weight = weight;
    s->suspect.line = s->lines->number;
    s->suspect.column = line.names > 0 ? 0 : field + 1;
    if (line.names > 0) {
        snprintf(s->suspect.cause, sizeof s->suspect.cause, "the header has no column %s",
                 schema->columns[io_first_column(schema->lacks(line.named))].name);
    } else if (line.numbers == line.filled) {
        snprintf(s->suspect.cause, sizeof s->suspect.cause, "'%s' is the only value", text.text);
    } else {
        snprintf(s->suspect.cause, sizeof s->suspect.cause,
                 "'%s' is neither a number nor a column's name", text.text);
    }
}

static bool fail_without_header(search *s) {
    const io_schema *schema = s->schema;
    if (s->suspect.weight == 0 && s->lines->number > IO_MAX_PREAMBLE_LINES + 1) {
        return IO_FAIL_LINE(s->lines, 0,
                            "neither a header nor a row within the limit of %d lines; %s need %s",
                            IO_MAX_PREAMBLE_LINES, schema->noun, schema->needs);
    }
    if (s->suspect.weight == 0) {
        return IO_FAIL(s->lines->source->report,
                       "%s: the file is empty, or has neither a header nor a row; %s need %s",
                       s->lines->source->name, schema->noun, schema->needs);
    }
    s->lines->number = s->suspect.line;
    return IO_FAIL_LINE(s->lines, s->suspect.column, "%s; %s need %s", s->suspect.cause,
                        schema->noun, schema->needs);
}

static bool use_given_names(search *s, const char *names, io_layout *layout) {
    reading given = best_reading(s, io_text_of(names));
    if (!is_header(s, given)) {
        return IO_FAIL(s->lines->source->report, "--columns %s is not enough: %s need %s", names,
                       s->schema->noun, s->schema->needs);
    }
    warn_of_unused_columns(s);
    return lay_out(s, layout);
}

static io_layout default_layout(const io_schema *schema) {
    io_layout layout = {.present = schema->unnamed};
    for (; (schema->unnamed & IO_BIT(layout.width)) != 0; layout.width++) {
        layout.field_of[layout.width] = layout.width;
    }
    return layout;
}

static bool use_default_names(search *s, io_layout *layout) {
    const io_schema *schema = s->schema;
    size_t width = s->record->count;
    if (schema->unnamed == 0 && width == 4) {
        return IO_FAIL_LINE(s->lines, 0,
                            "four unnamed columns are ambiguous: the last two may be a delta or an "
                            "end. Add a header, or pass --columns x,y,dx,dy or --columns "
                            "x,y,end_x,end_y");
    }
    if (width > IO_MAX_COLUMNS || schema->unnamed != IO_BIT(width) - 1) {
        return IO_FAIL_LINE(s->lines, 0, "%zu columns with no header to name them; %s need %s",
                            width, schema->noun, schema->needs);
    }
    *layout = default_layout(schema);
    return true;
}

/* The current line is a row of numbers, and no header came before it. */
static bool go_without_header(search *s, char separator, io_layout *layout) {
    if (s->suspect.weight > 0) {
        return fail_without_header(s);
    }
    *layout = s->commented;
    s->lines->repeat = true;
    bool ok = s->names != NULL ? use_given_names(s, s->names, layout)
                               : layout->present != 0 || use_default_names(s, layout);
    layout->separator = separator;
    return ok;
}

/* The columns that rows will have if no header comes. Overwrites the record. */
static io_layout presumed_layout(const search *s) {
    if (s->names == NULL) {
        return s->commented.present != 0 ? s->commented : default_layout(s->schema);
    }
    best_reading(s, io_text_of(s->names));
    io_layout layout = {.width = s->record->count};
    for (size_t i = 0; i < s->record->count; i++) {
        unsigned column = column_named(s->schema, s->record->fields[i]);
        if (column != 0) {
            layout.present |= column;
            layout.field_of[io_first_column(column)] = i;
        }
    }
    return layout;
}

/* Weighs a line that starts with # as the first row of a file with no header. Returns its
 * separator if it is one, or else 0. */
static char note_row_in_remark(search *s) {
    io_layout layout = presumed_layout(s);
    for (size_t i = 0; i < sizeof separators && s->schema->lacks(layout.present) == 0; i++) {
        layout.separator = separators[i];
        io_remark remark = io_classify_remark(s->lines->line, s->schema, &layout, s->record);
        if (remark == IO_COMMENT) {
            continue;
        }
        if (remark == IO_LABELLED_ROW) {
            return separators[i];
        }
        if (remark == IO_FAULTY_ROW) {
            note_skipped_line(s, read_with(s, s->lines->line, separators[i]));
        } else if (s->commented_row == 0) {
            s->commented_row = s->lines->number;
        }
        break;
    }
    return 0;
}

/* The separator under which the current line is a row, or 0. Thousands separators are the last
 * resort, since 1,5 100,5 is two plain numbers. Leaves the line's fields in the record. */
static char row_separator(const search *s, reading plain) {
    size_t width = presumed_layout(s).width;
    bool named = s->names != NULL || s->commented.present != 0;
    /* Once the columns are named, a first row may hold other things than numbers. */
    bool is_plain_row = is_row(plain) || (named && plain.numbers >= 2 && plain.separator != ' ');
    for (size_t i = 0; i < sizeof separators && (!is_plain_row || plain.filled > width); i++) {
        reading line = read_with(s, s->lines->line, separators[i]);
        size_t numbers = line.numbers + line.grouped;
        if (line.grouped > 0 && numbers >= 2 && line.filled <= (width > 0 ? width : numbers) &&
            (numbers == line.filled || (named && line.separator != ' '))) {
            return line.separator;
        }
    }
    read_with(s, s->lines->line, plain.separator);
    return (char)(is_plain_row ? plain.separator : 0);
}

bool io_read_header(io_lines *lines, io_record *record, const io_schema *schema, const char *names,
                    io_layout *layout, size_t *commented_row) {
    search s = {.lines = lines, .record = record, .schema = schema, .names = names};
    while (io_lines_next(lines) && lines->number <= IO_MAX_PREAMBLE_LINES + 1) {
        char separator = 0;
        if (io_is_remark(lines->line)) {
            if (!note_comment(&s)) {
                return false;
            }
            separator = note_row_in_remark(&s);
        } else {
            reading line = best_reading(&s, lines->line);
            if (is_header(&s, line)) {
                return use_header(&s, line.separator, layout);
            }
            separator = row_separator(&s, line);
            if (separator == 0 && line.filled > 0) {
                note_skipped_line(&s, line);
            }
        }
        if (separator != 0) {
            *commented_row = s.commented_row;
            return go_without_header(&s, separator, layout);
        }
    }
    return !lines->failed && fail_without_header(&s);
}
