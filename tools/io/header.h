/* Finds out how a CSV file is laid out, from its lines up to the first row. */
#ifndef SEGCAST_IO_HEADER_H
#define SEGCAST_IO_HEADER_H

#include "io/layout.h"

/* Leaves `lines` just before the first row. `names`, which may be NULL, stands in for a missing
 * header. */
bool io_read_header(io_lines *lines, io_record *record, const io_schema *schema, const char *names,
                    io_layout *layout);

#endif
