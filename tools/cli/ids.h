/* Walls with no id column take their numbers as ids, which other files may use by accident. */
#ifndef SEGCAST_CLI_IDS_H
#define SEGCAST_CLI_IDS_H

#include "io/table.h"

/* Warns if a row of `table`, which may be empty, refers to such an id and so ignores a wall. */
void warn_of_colliding_ids(const io_table *walls, const io_table *table, io_report *report);

#endif
