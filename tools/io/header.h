/* Finds out how a CSV file is laid out, from its lines up to the first row. */
#ifndef SEGCAST_IO_HEADER_H
#define SEGCAST_IO_HEADER_H

#include "io/record.h"
#include "io/table.h"

typedef struct io_layout {
    char separator;
    size_t width;                    /* the most fields that a row may have */
    unsigned present;                /* the schema's columns that the file has */
    size_t field_of[IO_MAX_COLUMNS]; /* where each of those stands in a row */
} io_layout;

/* Leaves `lines` just before the first row. `names`, which may be NULL, stands in for a missing
 * header. */
bool io_read_header(io_lines *lines, io_record *record, const io_schema *schema, const char *names,
                    io_layout *layout);

/* Whether a line is a comment, or the like. */
bool io_is_remark(io_text line);

#endif
