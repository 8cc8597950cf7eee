/* Lines that may or may not be data. They are refused, unless the user says what they are. */
#ifndef SEGCAST_IO_DOUBT_H
#define SEGCAST_IO_DOUBT_H

#include "io/layout.h"

/* Whether a line is surely no row of this layout. May split the line into the record. */
bool io_is_comment(io_text line, const io_layout *layout, io_record *record);

/* Why a row may be no data, or NULL. */
const char *io_doubt_about_row(const io_record *row);

/* At the first row of a file with no header: passes over it if it is pandas' numbering of the
 * columns, and else leaves it to be read again. Overwrites the record. */
bool io_pass_numbered_header(io_lines *lines, io_record *record, char separator);

/* Refuses the current line for this reason, and names the option that settles it. */
bool io_refuse_doubtful(io_lines *lines, const char *doubt);

#endif
