/* Tables from CSV, as people and spreadsheets save it. docs/files.md says what is accepted. */
#ifndef SEGCAST_IO_CSV_H
#define SEGCAST_IO_CSV_H

#include "io/lines.h"
#include "io/table.h"

/* `names`, which may be NULL, lists the columns of a file with no header. After a failure the table
 * is empty. */
bool io_load_csv(const char *path, const io_options *options, const io_schema *schema,
                 const char *names, io_table *table, io_report *report);
bool io_read_csv(io_source *source, const io_schema *schema, const char *names, io_table *table);
bool io_read_csv_lines(io_lines *lines, const io_schema *schema, const char *names,
                       io_table *table);

#endif
