/* Failure and memory. A benchmark cannot go on after either goes wrong, so these end it. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <segcast/segcast.h>

#include <stdbool.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { NAME_SIZE = 96, EXIT_USAGE = 2 };

/* Prints the message and exits with `status`. */
_Noreturn void fail(int status, const char *format, ...);
/* Exits unless the library's call succeeded. */
void require(segcast_status status);
/* The same for a call that only asks how much room its list needs. */
void require_count(segcast_status status);
/* Zeroed room for `count` elements; never NULL. */
void *allocate(size_t count, size_t size);

static inline bool has_bit(const uint64_t *words, size_t bit) {
    return (words[bit / 64] >> bit % 64 & 1) != 0;
}

/* Things that are released together, last first. Start with `scope name = {0}`. */
typedef struct scope {
    struct cleanup *last;
} scope;

/* Returns `thing`, which closing the scope will release. */
void *scope_own(scope *owner, void *thing, void (*release)(void *));
void *scope_allocate(scope *owner, size_t count, size_t size);
float *scope_floats(scope *owner, size_t count);
uint32_t *scope_wholes(scope *owner, size_t count);
/* The numbers from `first` up. */
uint32_t *scope_sequence(scope *owner, size_t first, size_t count);
void scope_close(scope *owner);

#endif
