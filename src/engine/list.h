/* Writing a list whose length is not known beforehand, from one job or from many.
 *
 * A job cannot know where its entries go until those before it have finished. So each first writes
 * to a share of the room, and counts what does not fit. The shares are then moved together; or if
 * one was too small, the jobs run again, each from its final place. */
#ifndef SEGCAST_ENGINE_LIST_H
#define SEGCAST_ENGINE_LIST_H

#include "engine/jobs.h"

/* A job's place in a list. It counts every entry, and writes those below `end`. */
typedef struct sc_cursor {
    size_t next, end;
} sc_cursor;

/* Writes the entries of elements `first` up to `end`, and after each element calls sc_list_mark.
 * Returns the index of the first bad one, or SIZE_MAX. */
typedef size_t (*sc_lister)(void *work, sc_cursor *cursor, size_t first, size_t end,
                            sc_arena memory);

typedef struct sc_list {
    size_t capacity;
    sc_output offsets; /* optional */
    /* All the columns, which have 4 bytes to an entry. Without them nothing can be moved, so jobs
     * only count at first, and the room beyond the list is left as it is. */
    const sc_output *columns;
    size_t column_count;
    size_t elements, grain;
    sc_lister lister;
    void *work;
    segcast_status if_bad;
} sc_list;

/* A whole query: opens a workspace, writes the list and its length, and gives the status. */
segcast_status sc_write_list(const segcast_query_options *options, const sc_list *list,
                             size_t *count);

/* Notes where an element's entries end. */
static inline void sc_list_mark(sc_output offsets, size_t element, size_t end) {
    sc_put_size(offsets, element + 1, end);
}

/* How many of the next `count` entries may be written. */
static inline size_t sc_cursor_room(const sc_cursor *cursor, size_t count) {
    return cursor->next < cursor->end ? sc_minz(count, cursor->end - cursor->next) : 0;
}

/* A count that would wrap round stays above any capacity. */
static inline void sc_cursor_advance(sc_cursor *cursor, size_t count) {
    cursor->next += sc_minz(count, SIZE_MAX - cursor->next);
}

/* Turns each job's count into the sum of those before it. Returns the total. */
static inline size_t sc_job_offsets(size_t counts[SC_MAX_JOBS]) {
    sc_cursor total = {0, 0};
    for (size_t job = 0; job < SC_MAX_JOBS; job++) {
        const size_t count = counts[job];
        counts[job] = total.next;
        sc_cursor_advance(&total, count);
    }
    return total.next;
}

#endif
