/* The units of columns. Angles are converted, and all lengths must share one unit. */
#ifndef SEGCAST_IO_UNITS_H
#define SEGCAST_IO_UNITS_H

#include "io/layout.h"

bool io_is_unit(io_text text);
bool io_is_bracketed(io_text text);
/* Whether a row has units, or a rule such as ---, in place of values. */
bool io_is_row_of_units(const io_layout *layout, const io_record *row);
/* Notes a column's unit, which may be empty or in brackets, or refuses it. */
bool io_take_unit(io_layout *layout, const io_schema *schema, size_t column, io_text unit,
                  io_lines *lines);

#endif
