#include "harness/support.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

struct cleanup {
    void *thing;
    void (*release)(void *);
    struct cleanup *before;
};

void fail(int status, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fputs("segcast_bench: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    exit(status);
}

void require(segcast_status status) {
    if (status != SEGCAST_OK) {
        fail(EXIT_FAILURE, "%s", segcast_status_message(status));
    }
}

void require_count(segcast_status status) {
    require(status == SEGCAST_NO_ROOM ? SEGCAST_OK : status);
}

void *allocate(size_t count, size_t size) {
    void *block = calloc(count > 0 ? count : 1, size);
    if (block == NULL) {
        fail(EXIT_FAILURE, "out of memory for %zu elements of %zu bytes", count, size);
    }
    return block;
}

void *scope_own(scope *owner, void *thing, void (*release)(void *)) {
    struct cleanup *cleanup = allocate(1, sizeof *cleanup);
    *cleanup = (struct cleanup){thing, release, owner->last};
    owner->last = cleanup;
    return thing;
}

void *scope_allocate(scope *owner, size_t count, size_t size) {
    return scope_own(owner, allocate(count, size), free);
}

float *scope_floats(scope *owner, size_t count) {
    return scope_allocate(owner, count, sizeof(float));
}

uint32_t *scope_wholes(scope *owner, size_t count) {
    return scope_allocate(owner, count, sizeof(uint32_t));
}

uint32_t *scope_sequence(scope *owner, size_t first, size_t count) {
    uint32_t *numbers = scope_wholes(owner, count);
    for (size_t i = 0; i < count; i++) {
        numbers[i] = (uint32_t)(first + i);
    }
    return numbers;
}

void scope_close(scope *owner) {
    while (owner->last != NULL) {
        struct cleanup *cleanup = owner->last;
        owner->last = cleanup->before;
        cleanup->release(cleanup->thing);
        free(cleanup);
    }
}
