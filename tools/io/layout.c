#include "io/layout.h"

#include "io/units.h"

#include <string.h>

/* A name in lower case, without its spaces, hyphens and underscores, or a unit in brackets. */
typedef struct plain_name {
    char text[48];
    io_text unit;
} plain_name;

static plain_name plain_name_of(io_text field) {
    plain_name name = {.unit = field};
    for (size_t length = 0;
         name.unit.length > 0 && length + 1 < sizeof name.text && !io_is_bracketed(name.unit);
         name.unit = io_skip(name.unit, 1)) {
        if (strchr(" _-/", name.unit.start[0]) == NULL) {
            name.text[length++] = io_lower(name.unit.start[0]);
        }
    }
    return name;
}

/* What follows the first of a column's spellings that the name can be; NULL if there is none. Only
 * a unit may follow, as in range_cm. */
static const char *after_spelling(const io_column *column, const char *name) {
    plain_name own = plain_name_of(io_text_of(column->name));
    const char *const lists[] = {own.text, column->aliases != NULL ? column->aliases : ""};
    for (size_t i = 0; i < 2; i++) {
        io_text word;
        for (const char *list = lists[i]; io_next_word(&list, &word);) {
            if (strncmp(name, word.start, word.length) != 0) {
                continue;
            }
            const char *rest = name + word.length;
            rest += strncmp(rest, "in", 2) == 0 && io_is_unit(io_text_of(rest + 2)) ? 2 : 0;
            if (*rest == '\0' || (column->measure != IO_PLAIN && io_is_unit(io_text_of(rest)))) {
                return rest;
            }
        }
    }
    return NULL;
}

static bool counts_from_zero(const io_record *names) {
    static const io_column start = {.name = "x0", .measure = IO_LENGTH};
    bool found = false;
    for (size_t i = 0; i < names->count && !found; i++) {
        plain_name name = plain_name_of(names->fields[i]);
        found = after_spelling(&start, name.text) != NULL;
    }
    return found;
}

/* Beside x0, the name x1 stands for x2. */
static plain_name name_in(const io_record *names, size_t field, bool from_zero) {
    plain_name name = plain_name_of(names->fields[field]);
    if (from_zero && name.text[0] >= 'x' && (name.text[1] == '0' || name.text[1] == '1')) {
        name.text[1]++;
    }
    return name;
}

/* A bare name comes before one with a unit joined on, so x_px beside x is another column. */
io_layout io_layout_of(const io_schema *schema, const io_record *names, char separator) {
    io_layout layout = {.separator = separator, .width = names->count};
    unsigned bare = 0;
    bool from_zero = counts_from_zero(names);
    for (size_t i = 0; i < names->count; i++) {
        plain_name name = name_in(names, i, from_zero);
        for (size_t column = 0; column < schema->count && name.text[0] >= 'a'; column++) {
            const char *rest = after_spelling(&schema->columns[column], name.text);
            if (rest != NULL && ((*rest == '\0' ? bare : layout.present) & IO_BIT(column)) == 0) {
                bare |= *rest == '\0' ? IO_BIT(column) : 0;
                layout.present |= IO_BIT(column);
                layout.field_of[column] = i;
            }
        }
    }
    return layout;
}

static bool check_name(io_layout *layout, const io_schema *schema, const plain_name *name,
                       size_t field, io_lines *lines, bool *is_read) {
    for (size_t column = 0; column < schema->count; column++) {
        const char *rest = after_spelling(&schema->columns[column], name->text);
        if (rest != NULL && layout->field_of[column] == field) {
            io_text text = io_text_of(name->text);
            layout->has_bearing |= schema->columns[column].kind == IO_HEADING &&
                                   !io_take(&text, "heading") && !io_take(&text, "yaw") &&
                                   !io_take(&text, "theta");
            *is_read = true;
            return io_take_unit(layout, schema, column,
                                *rest != '\0' ? io_text_of(rest) : name->unit, lines);
        }
        if (rest != NULL && *rest == '\0') {
            return IO_FAIL_LINE(lines, field + 1, "a second column for %s",
                                schema->columns[column].name);
        }
    }
    return true;
}

bool io_layout_check(io_layout *layout, const io_schema *schema, const io_record *names,
                     io_lines *lines) {
    char unread[256] = "";
    bool from_zero = counts_from_zero(names);
    for (size_t i = 0; i < names->count; i++) {
        plain_name name = name_in(names, i, from_zero);
        bool is_read = false;
        if (!check_name(layout, schema, &name, i, lines, &is_read)) {
            return false;
        }
        if (!is_read && names->fields[i].length > 0) {
            size_t used = strlen(unread);
            io_excerpt shown = io_excerpt_of(names->fields[i]);
            snprintf(unread + used, sizeof unread - used, "%s'%s'", used > 0 ? ", " : "",
                     shown.text);
        }
    }
    if (unread[0] != '\0') {
        io_warn(lines->source->report, "%s: columns that %s do not have are ignored: %s",
                lines->source->name, schema->noun, unread);
    }
    unsigned clashes = schema->clashes != NULL ? schema->clashes(layout->present) : 0;
    size_t column = clashes != 0 ? io_first_column(clashes) : 0;
    return clashes == 0 ||
           IO_FAIL_LINE(lines, layout->field_of[column] + 1, "%s is one too many: %s need %s",
                        schema->columns[column].name, schema->noun, schema->needs);
}

void io_layout_shift(io_layout *layout) {
    layout->width++;
    for (size_t column = 0; column < IO_MAX_COLUMNS; column++) {
        layout->field_of[column]++;
    }
}
