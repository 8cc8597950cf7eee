/* One row of CSV, split into fields. */
#ifndef SEGCAST_IO_RECORD_H
#define SEGCAST_IO_RECORD_H

#include "io/lines.h"

typedef struct io_record {
    io_text *fields; /* unquoted and trimmed */
    size_t count;    /* without the empty ones at the end */
    char *buffer;
    size_t used;
} io_record;

bool io_record_open(io_record *record, io_report *report);
void io_record_close(io_record *record);

/* Splits the current line, and the following ones while a quote is open. The separator ' ' stands
 * for any run of spaces and tabs. */
bool io_record_read(io_record *record, io_lines *lines, char separator);

/* Splits one line as far as it goes and refuses nothing, to try a separator out. */
void io_record_try(io_record *record, io_text line, char separator);

#endif
