/* Segments, rays and options, made from a fuzzer's bytes. */
#ifndef SEGCAST_TESTS_PUZZLE_H
#define SEGCAST_TESTS_PUZZLE_H

#include "io/schemas.h"

enum { MOST_SEGMENTS = 300, MOST_RAYS = 1200, MOST_PAIRS = 16000 };

typedef struct puzzle {
    io_table walls;         /* static ones, then moving ones, then a query's extra ones */
    size_t statics, moving; /* how many */
    size_t switched_off;    /* a segment's number, or SIZE_MAX */
    io_table rays;          /* a few may be bad */
    segcast_query_options options;
} puzzle;

puzzle puzzle_make(const uint8_t *data, size_t size);
/* The same, with faces, heights and densities now and then. */
puzzle puzzle_with_prisms(const uint8_t *data, size_t size);
void puzzle_free(puzzle *p);

#endif
