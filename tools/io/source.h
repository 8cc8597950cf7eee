/* Bytes from a file, from standard input or from memory. */
#ifndef SEGCAST_IO_SOURCE_H
#define SEGCAST_IO_SOURCE_H

#include "io/options.h"
#include "io/report.h"

#include <stdio.h>

typedef struct io_source {
    const char *name; /* as messages show it */
    io_report *report;
    const io_options *options;  /* never NULL */
    FILE *file;                 /* NULL when all is in memory */
    const unsigned char *bytes; /* read, and not yet taken */
    size_t size;
    unsigned char *buffer;
    size_t capacity;
    bool failed;
} io_source;

/* The path "-" is standard input. */
bool io_source_open(io_source *source, const char *path, const io_options *options,
                    io_report *report);
io_source io_source_of(const char *name, const void *bytes, size_t size, io_report *report);
void io_source_close(io_source *source);

/* Reads until `size` is at least `wanted`. False if the input ends first, or has `failed`. */
bool io_source_fill(io_source *source, size_t wanted);

static inline void io_source_take(io_source *source, size_t count) {
    source->bytes += count;
    source->size -= count;
}

#endif
