/* Tells rows from the lines of a CSV file that hold no data: comments and a row of units. */
#ifndef SEGCAST_IO_REMARK_H
#define SEGCAST_IO_REMARK_H

#include "io/layout.h"

/* Whether a line starts as a comment does, or the like. It may yet be a row: see below. */
bool io_is_remark(io_text line);

typedef enum io_remark {
    IO_COMMENT,
    /* The rest are shaped like rows, and differ in their first field. */
    IO_COMMENTED_ROW, /* a # before a value, as in #0.5 */
    IO_COMMENTED_ID,  /* the same in the id column, where #2 might be a label */
    IO_LABELLED_ROW,  /* it is in a column that is not read */
    IO_FAULTY_ROW     /* it is no value, but such as a spreadsheet's #NV or ######## */
} io_remark;

/* What a line for which io_is_remark holds is, in this layout. Overwrites the record. */
io_remark io_classify_remark(io_text line, const io_schema *schema, const io_layout *layout,
                             io_record *record);

/* Whether a row holds units in place of values. Warns if they would need converting, or are only
 * dashes. */
bool io_skip_units(const io_lines *lines, const io_schema *schema, const io_layout *layout,
                   const io_record *row);

#endif
