#include "engine/list.h"

typedef struct share {
    size_t start, count;
    uint32_t end; /* of its job's elements */
    bool overflowed;
} share;

typedef struct writing {
    const sc_list *list;
    bool is_spread, placed;
    share shares[SC_MAX_JOBS];
} writing;

static size_t share_start(const writing *all, size_t element) {
    const sc_list *list = all->list;
    if (all->is_spread && !list->columns) {
        return 0;
    }
    return element == list->elements ? list->capacity : list->capacity / list->elements * element;
}

static size_t write_share(void *work, size_t job, size_t first, size_t end, sc_arena memory) {
    writing *all = work;
    share *own = &all->shares[job];
    const size_t start = all->placed ? own->start : first > 0 ? share_start(all, first) : 0;
    sc_cursor cursor = {start, all->placed ? sc_minz(start + own->count, all->list->capacity)
                                           : share_start(all, end)};
    const size_t first_bad = all->list->lister(all->list->work, &cursor, first, end, memory);
    *own = (share){start, cursor.next - start, (uint32_t)end, cursor.next > cursor.end};
    return first_bad;
}

static void move_entries(const sc_list *list, size_t to, size_t from, size_t count) {
    for (const sc_output *column = list->columns; column < list->columns + list->column_count;
         column++) {
        for (size_t i = 0; column->base && i < count; i++) {
            sc_put_u32(*column, to + i, sc_get_u32(sc_written(*column), from + i));
        }
    }
}

/* Gives each job its final place and offsets, and with `move`, moves its entries there. Returns the
 * list's length. */
static size_t close_gaps(writing *all, size_t jobs, bool move) {
    const sc_output offsets = all->list->offsets;
    sc_cursor total = {all->shares[0].count, 0};
    for (share *own = all->shares + 1; own < all->shares + jobs; own++) {
        for (size_t i = (size_t)own[-1].end + 1; offsets.base && i <= own->end; i++) {
            sc_put_size(offsets, i, sc_get_size(sc_written(offsets), i) - own->start + total.next);
        }
        if (move && own->count > 0) {
            move_entries(all->list, total.next, own->start, own->count);
        }
        own->start = total.next;
        sc_cursor_advance(&total, own->count);
    }
    return total.next;
}

segcast_status sc_write_list(const segcast_query_options *options, const sc_list *list,
                             size_t *count) {
    sc_workspace workspace;
    SC_TRY(sc_workspace_open(&workspace, options, 0));
    writing all;
    all.list = list;
    all.is_spread = sc_is_spread(options, list->elements, list->grain);
    all.placed = false;
    sc_put_size(list->offsets, 0, 0);
    const size_t first_bad = sc_run(&workspace, list->elements, list->grain, write_share, &all);
    size_t jobs = 0;
    bool overflowed = false;
    do {
        overflowed |= all.shares[jobs].overflowed;
    } while (all.shares[jobs++].end < list->elements);
    const size_t total = close_gaps(&all, jobs, !overflowed);
    if (overflowed && all.is_spread && list->capacity > 0) {
        all.placed = true;
        sc_run(&workspace, list->elements, list->grain, write_share, &all);
    }
    sc_workspace_close(&workspace);
    *count = total;
    return total > list->capacity ? SEGCAST_NO_ROOM
                                  : sc_batch_status(options, first_bad, list->if_bad);
}
