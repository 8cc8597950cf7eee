/* Room for contacts, shared by the casts and the bullets. */
#ifndef SEGCAST_BITS_HIT_COLUMNS_H
#define SEGCAST_BITS_HIT_COLUMNS_H

#include "digest.h"

enum { HIT_ROOM = 16384 };

typedef struct hit_columns {
    float t[HIT_ROOM], x[HIT_ROOM], y[HIT_ROOM], nx[HIT_ROOM], ny[HIT_ROOM];
    float safe_x[HIT_ROOM], safe_y[HIT_ROOM];
    uint32_t segment[HIT_ROOM], id[HIT_ROOM];
} hit_columns;

static inline segcast_hits hits_into(hit_columns *room, int with_safe_points) {
    return (segcast_hits){.t = room->t,
                          .segment = room->segment,
                          .id = room->id,
                          .x = room->x,
                          .y = room->y,
                          .nx = room->nx,
                          .ny = room->ny,
                          .safe_x = with_safe_points ? room->safe_x : NULL,
                          .safe_y = with_safe_points ? room->safe_y : NULL};
}

static inline void digest_hits(digest *sum, const segcast_hits *hits, size_t count) {
    const void *columns[] = {hits->t,  hits->segment, hits->id,     hits->x,     hits->y,
                             hits->nx, hits->ny,      hits->safe_x, hits->safe_y};
    for (size_t i = 0; i < sizeof columns / sizeof *columns; i++) {
        digest_words(sum, columns[i], columns[i] ? count : 0);
    }
}

#endif
