/* Where the rows of a CSV file hold each column. */
#ifndef SEGCAST_IO_LAYOUT_H
#define SEGCAST_IO_LAYOUT_H

#include "io/record.h"
#include "io/table.h"

typedef struct io_layout {
    char separator;
    size_t width;                    /* the most fields that a row may have */
    unsigned present;                /* the schema's columns that the file has */
    size_t field_of[IO_MAX_COLUMNS]; /* where each of those stands in a row */
} io_layout;

/* A row's text for a column; empty if the file lacks the column, or the row ends before it. */
static inline io_text io_field_of(const io_layout *layout, const io_record *row, size_t column) {
    bool held = (layout->present & IO_BIT(column)) != 0 && layout->field_of[column] < row->count;
    return held ? row->fields[layout->field_of[column]] : io_text_of("");
}

#endif
