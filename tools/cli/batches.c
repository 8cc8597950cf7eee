#include "cli/batches.h"

#include "cli/progress.h"
#include "pool/clock.h"

#include <stdlib.h>

enum {
    FIRST_ROWS = 64,
    MOST_ROWS = 1 << 14,
    SKEW = 272 /* columns that are a power of two apart compete for the same cache sets */
};

static bool reserve(row_batch *b, size_t columns, size_t capacity) {
    free(b->entries);
    b->capacity = capacity + SKEW;
    b->entries = calloc(b->capacity, columns * sizeof *b->entries);
    return b->entries != NULL;
}

/* May settle for fewer rows. */
static segcast_status answer(const batch_job *job, void *user, row_batch *b) {
    segcast_status status = job->ask(user, b);
    while (status == SEGCAST_NO_ROOM) {
        if (b->rows.count > 1) {
            b->rows.count = rows_that_fit(b->rows.count, b->count);
        } else if (!reserve(b, job->columns, b->count + b->count / 2)) {
            return SEGCAST_NO_MEMORY;
        }
        status = job->ask(user, b);
    }
    return status;
}

bool batches_run(const batch_job *job, void *user, const io_table *table, double *seconds,
                 io_report *report) {
    row_batch b = {.offsets = calloc(MOST_ROWS + 1, sizeof(size_t))};
    bool ok = (b.offsets != NULL && reserve(&b, job->columns, AMPLE_LIST)) ||
              succeeded(SEGCAST_NO_MEMORY, report);
    for (size_t rows = FIRST_ROWS; ok && b.first < table->count; b.first += b.rows.count) {
        progress_show(job->work, (double)b.first, (double)table->count);
        b.rows = io_table_slice(table, b.first, rows < MOST_ROWS ? rows : MOST_ROWS);
        b.count = b.rows.count;
        double start = clock_seconds();
        ok = succeeded(answer(job, user, &b), report);
        *seconds += clock_seconds() - start;
        ok = ok && (job->take == NULL || job->take(user, &b));
        rows = rows_that_fit(b.rows.count, b.count);
    }
    free(b.offsets);
    free(b.entries);
    return ok;
}
