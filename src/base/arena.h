/* Some of a query's working memory. An arena is passed by value, so whatever a function takes from
 * it is free again when that function returns. */
#ifndef SEGCAST_BASE_ARENA_H
#define SEGCAST_BASE_ARENA_H

#include "base/memory.h"

typedef struct sc_arena {
    unsigned char *next, *end; /* `next` is on a cache line */
} sc_arena;

/* What taking so many bytes uses up. Each arena is sized by adding these, so taking cannot fail. */
#define SC_ROOM(bytes) (((bytes) + SC_CACHE_LINE - 1) / SC_CACHE_LINE * SC_CACHE_LINE)

static inline void *sc_take(sc_arena *arena, size_t bytes) {
    void *taken = arena->next;
    arena->next += SC_ROOM(bytes);
    return taken;
}

#define SC_TAKE(arena, type) ((type *)sc_take(arena, sizeof(type)))

static inline size_t sc_arena_left(sc_arena arena) {
    return (size_t)(arena.end - arena.next);
}

#endif
