/* Where agents look. */
#ifndef SEGCAST_IO_FACING_H
#define SEGCAST_IO_FACING_H

#include "io/source.h"
#include "io/table.h"

/* Turns headings into facings, and refuses a cone that has neither. */
bool io_finish_agents(io_table *agents, const io_source *source);

#endif
