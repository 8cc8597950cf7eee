/* Failure and memory. A benchmark cannot go on after either goes wrong, so these end it. */
#ifndef BENCH_SUPPORT_H
#define BENCH_SUPPORT_H

#include <segcast/segcast.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

enum { NAME_SIZE = 96, EXIT_USAGE = 2 };

/* Prints the message and exits with `status`. */
_Noreturn void fail(int status, const char *format, ...);
/* Exits unless the library's call succeeded. */
void require(segcast_status status);
/* Zeroed room for `count` elements; never NULL. */
void *allocate(size_t count, size_t size);

/* Things that are released together, last first. Start with `scope name = {0}`. */
typedef struct scope {
    struct cleanup *last;
} scope;

/* Returns `thing`, which closing the scope will release. */
void *scope_own(scope *owner, void *thing, void (*release)(void *));
void *scope_allocate(scope *owner, size_t count, size_t size);
float *scope_floats(scope *owner, size_t count);
void scope_close(scope *owner);

#endif
