/* Takes what a batch has flown to the caller's columns: at once, or by way of a journal while it is
 * not known that all contacts fit. */
#ifndef SEGCAST_QUERY_FLY_RESULTS_H
#define SEGCAST_QUERY_FLY_RESULTS_H

#include "query/fly/bullet.h"

enum { SC_MOST_FIELDS = 17 };

/* The members of sc_bullet, or of sc_impact, that the caller wants. */
typedef struct sc_fields {
    size_t count;
    struct sc_field {
        sc_output to;
        uint32_t offset, size;
    } each[SC_MOST_FIELDS];
} sc_fields;

void sc_list_bullet_fields(sc_fields *fields, const segcast_flight *flight);
void sc_list_impact_fields(sc_fields *fields, const segcast_impacts *impacts);

/* An array of such structs, and the row that each goes to. */
typedef struct sc_structs {
    const void *structs;
    size_t count, pitch;
    const uint32_t *places;
} sc_structs;

/* The places are counted from row `first`. */
void sc_write_rows(const sc_fields *fields, sc_structs rows, size_t first);

/* In a journal, rows are their count, their places, and a column of words for each field. */
static inline uint64_t sc_journal_words(const sc_fields *fields, uint64_t count) {
    return 1 + count * (1 + fields->count);
}

/* These return the word after the rows. Replaying also advances *first by their count. */
uint32_t *sc_save_rows(const sc_fields *fields, sc_structs rows, uint32_t *journal);
const uint32_t *sc_replay_rows(const sc_fields *fields, const uint32_t *journal, size_t *first);

#endif
