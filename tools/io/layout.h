/* Where the rows of a CSV file hold each column, and in which units. */
#ifndef SEGCAST_IO_LAYOUT_H
#define SEGCAST_IO_LAYOUT_H

#include "io/record.h"
#include "io/table.h"

typedef struct io_layout {
    char separator;
    bool has_header;
    size_t width;                    /* the most fields that a row may have */
    unsigned present;                /* the schema's columns that the file has */
    size_t field_of[IO_MAX_COLUMNS]; /* where each of those stands in a row */
    unsigned degrees, radians;       /* the angles that are said to be in these units */
    bool has_bearing;                /* a heading whose name does not say which way it turns */
    char length_unit[48];
} io_layout;

/* The layout that these names give, whether or not it is whole. */
io_layout io_layout_of(const io_schema *schema, const io_record *names, char separator);
/* Takes the units from the same names, and refuses names that contradict each other. */
bool io_layout_check(io_layout *layout, const io_schema *schema, const io_record *names,
                     io_lines *lines);
/* Makes room for a first field that only labels the row. */
void io_layout_shift(io_layout *layout);

/* A row's text for a column; empty if the file lacks the column, or the row ends before it. */
static inline io_text io_field_of(const io_layout *layout, const io_record *row, size_t column) {
    bool held = (layout->present & IO_BIT(column)) != 0 && layout->field_of[column] < row->count;
    return held ? row->fields[layout->field_of[column]] : io_text_of("");
}

#endif
