/* The header is the first line that names every needed column. If a row of numbers comes first,
 * the names are those that the user gave, or those in a comment, or else the schema's. */
#include "io/header.h"

#include "io/caps.h"
#include "io/doubt.h"
#include "io/number.h"

#include <string.h>

/* A line that was passed over, and is a fault if no header follows. */
typedef struct suspect {
    size_t line; /* 0 for none */
    enum { OTHER_WORDS = 1, FAULTY_ROW, SHORT_HEADER } kind;
    char cause[160];
} suspect;

typedef struct search {
    io_lines *lines;
    io_record *record;
    const io_schema *schema;
    const char *given, *names; /* `names` is for rows with no header; either may be NULL */
    io_layout presumed;        /* from `names` */
    char commented[1024];
    suspect passed, comment;
    size_t numbers; /* among the record's fields */
} search;

/* 3 if all the record's fields are numbers or names, 2 if two are, and 1 if it has two at all. */
static int rank_fields(search *s, const io_layout *layout) {
    const io_record *row = s->record;
    bool is_spaced = false; /* 1,5 100,5 is two numbers rather than three */
    s->numbers = 0;
    for (size_t i = 0; i < row->count; i++) {
        s->numbers += io_is_number(row->fields[i]);
        is_spaced |= layout->separator == ',' &&
                     memchr(row->fields[i].start, ' ', row->fields[i].length) != NULL;
    }
    size_t known = s->numbers;
    for (unsigned named = layout->present; named != 0; named &= named - 1) {
        known++;
    }
    return (row->count >= 2) + (known >= 2) + (known >= 2 && known == row->count && !is_spaced);
}

/* Splits a line into the record, by the first separator that ranks highest. */
static io_layout survey(search *s, io_text line) {
    char best = ' ';
    int most = 0;
    for (const char *separator = "\t;|, "; *separator != '\0'; separator++) {
        io_record_try(s->record, line, *separator);
        io_layout layout = io_layout_of(s->schema, s->record, *separator);
        int rank = rank_fields(s, &layout);
        if (rank > most || s->record->count == 0) {
            best = *separator;
            most = s->record->count == 0 ? 3 : rank;
        }
    }
    io_record_try(s->record, line, best);
    io_layout layout = io_layout_of(s->schema, s->record, best);
    rank_fields(s, &layout);
    return layout;
}

static void presume(search *s, const char *names) {
    s->names = names;
    s->presumed = survey(s, io_text_of(names != NULL ? names : ""));
}

/* Some programs write the header as a comment, perhaps after a label such as "columns:". */
static void note_comment(search *s, io_text line) {
    const char *colon = memchr(line.start, ':', line.length);
    line = io_trim(io_skip(line, colon != NULL ? (size_t)(colon - line.start) + 1 : 1));
    io_layout named = survey(s, line);
    bool is_whole = s->schema->lacks(named.present) == 0 && line.length < sizeof s->commented;
    if (is_whole ||
        (s->commented[0] == '\0' && s->numbers == 0 && named.width == s->presumed.width)) {
        io_excerpt shown = io_excerpt_of(line);
        s->comment = (suspect){.line = s->lines->number, .kind = OTHER_WORDS};
        snprintf(s->comment.cause, sizeof s->comment.cause,
                 "the comment '%s' may name other columns", shown.text);
    }
    if (is_whole) {
        snprintf(s->commented, sizeof s->commented, "%.*s", (int)line.length, line.start);
        presume(s, s->commented);
    }
}

static void note_passed_line(search *s, io_text line, const io_layout *named) {
    suspect found = {.line = s->lines->number,
                     .kind = s->numbers >= 2 && line.start[0] != '#' ? FAULTY_ROW : OTHER_WORDS};
    size_t field = 0;
    while (field + 1 < named->width && io_is_number(s->record->fields[field])) {
        field++;
    }
    io_excerpt shown = io_excerpt_of(s->record->fields[field]);
    snprintf(found.cause, sizeof found.cause, "'%s' is %s", shown.text,
             s->numbers == named->width ? "the only value"
                                        : "neither a number nor a column's name");
    if ((named->present & (IO_BIT(0) | IO_BIT(1))) != 0 && s->given == NULL) {
        found.kind = SHORT_HEADER;
        snprintf(found.cause, sizeof found.cause, "the header has no column %s",
                 s->schema->columns[io_first_column(s->schema->lacks(named->present))].name);
    }
    s->passed = found.kind > s->passed.kind ? found : s->passed;
}

static bool refuse(const search *s, const suspect *found, const char *advice) {
    s->lines->number = found->line;
    return IO_FAIL_LINE(s->lines, 0, "%s; %s need %s%s", found->cause, s->schema->noun,
                        s->schema->needs, found->kind == OTHER_WORDS ? advice : "");
}

/* Once the columns are named, a row may hold other things than numbers. */
static bool is_row(const search *s) {
    const io_record *row = s->record;
    return s->numbers >= 2 &&
           (s->numbers + (row->fields[0].length == 0) == row->count ||
            (s->names != s->schema->unnamed && io_is_number(io_field_of(&s->presumed, row, 0))));
}

static bool go_without_header(search *s, char separator, io_layout *layout) {
    const io_schema *schema = s->schema;
    size_t width = s->record->count;
    bool starts_empty = s->record->fields[0].length == 0;
    bool is_named = s->names == s->commented && s->presumed.width == width;
    const suspect *doubt = s->passed.line == 0 && !is_named ? &s->comment : &s->passed;
    if (doubt->kind > (s->lines->source->options->doubtful == IO_SKIP ? OTHER_WORDS : 0)) {
        return refuse(s, doubt, ". --doubtful skip passes over that line");
    }
    presume(s, is_named || s->given != NULL ? s->names : schema->unnamed);
    size_t has_index = starts_empty && width > s->presumed.width;
    if (s->names == schema->unnamed && width - has_index != s->presumed.width) {
        return IO_FAIL_LINE(
            s->lines, 0, "%zu columns with no header to name them; %s need %s%s", width - has_index,
            schema->noun, schema->needs,
            s->names == NULL
                ? ". Add a header, or pass --columns x,y,dx,dy or --columns x,y,end_x,end_y"
                : "");
    }
    *layout = s->presumed;
    layout->separator = separator;
    bool ok = io_layout_check(layout, schema, s->record, s->lines);
    if (has_index) {
        io_layout_shift(layout);
    }
    return ok && io_pass_numbered_header(s->lines, s->record, separator);
}

static bool use_header(const search *s, char separator, io_layout *layout) {
    if (!io_record_read(s->record, s->lines, separator)) {
        return false;
    }
    *layout = io_layout_of(s->schema, s->record, separator);
    layout->has_header = true;
    if (s->given != NULL &&
        (layout->present != s->presumed.present ||
         memcmp(layout->field_of, s->presumed.field_of, sizeof layout->field_of) != 0)) {
        return IO_FAIL_LINE(s->lines, 0, "the header differs from --columns %s; leave that out",
                            s->given);
    }
    return io_layout_check(layout, s->schema, s->record, s->lines);
}

bool io_read_header(io_lines *lines, io_record *record, const io_schema *schema, const char *names,
                    io_layout *layout) {
    search s = {.lines = lines, .record = record, .schema = schema, .given = names};
    presume(&s, names != NULL ? names : schema->unnamed);
    if (names != NULL && schema->lacks(s.presumed.present) != 0) {
        return IO_FAIL(lines->source->report, "--columns %s is not enough: %s need %s", names,
                       schema->noun, schema->needs);
    }
    while (io_lines_next(lines) && lines->number <= IO_MAX_PREAMBLE_LINES + 1) {
        io_text line = io_trim(lines->line);
        io_layout named = survey(&s, lines->line);
        s.presumed.separator = named.separator;
        if (record->count == 0 || io_is_comment(line, &s.presumed, record)) {
            if (names == NULL && io_starts_with(line, "#")) {
                note_comment(&s, line);
            }
        } else if (schema->lacks(named.present) == 0) {
            return use_header(&s, named.separator, layout);
        } else if (is_row(&s)) {
            return go_without_header(&s, named.separator, layout);
        } else {
            note_passed_line(&s, line, &named);
        }
    }
    return s.passed.line > 0
               ? refuse(&s, &s.passed, "")
               : IO_FAIL(lines->source->report,
                         "%s: the file is empty, or has neither a header nor a row within the "
                         "limit of %d lines; %s need %s",
                         lines->source->name, IO_MAX_PREAMBLE_LINES, schema->noun, schema->needs);
}
