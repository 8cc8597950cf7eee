/* Puts a query to a table's rows a batch at a time, so that memory stays bounded however long their
 * answers are. */
#ifndef SEGCAST_CLI_BATCHES_H
#define SEGCAST_CLI_BATCHES_H

#include "cli/answers.h"

typedef struct row_batch {
    io_table rows;
    size_t first;           /* where they start in the whole table */
    size_t count, capacity; /* of entries; there is always room for one a row */
    size_t *offsets;        /* rows + 1 */
    uint32_t *entries;      /* see batch_column */
} row_batch;

typedef struct batch_job {
    const char *work; /* what progress calls it */
    size_t columns;   /* of the entries */
    /* Answers the rows, and sets `count` unless each has one entry. After SEGCAST_NO_ROOM it is
     * asked again. */
    segcast_status (*ask)(void *user, row_batch *b);
    /* Is given each answered batch, in order. Returns false to stop. Optional. */
    bool (*take)(void *user, const row_batch *b);
} batch_job;

/* False on failure or if stopped. *seconds grows by the time that `ask` took. */
bool batches_run(const batch_job *job, void *user, const io_table *table, double *seconds,
                 io_report *report);

/* Room for `capacity` values of 4 bytes. */
static inline void *batch_column(const row_batch *b, size_t column) {
    return b->entries + column * b->capacity;
}

#endif
