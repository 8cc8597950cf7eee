/* What a reader has to tell the user: one error, and any warnings. */
#ifndef SEGCAST_IO_REPORT_H
#define SEGCAST_IO_REPORT_H

#include <stdbool.h>
#include <stddef.h>

#if defined(__MINGW32__) && !defined(__clang__)
#define IO_PRINTF(index) __attribute__((format(gnu_printf, index, (index) + 1)))
#elif defined(__GNUC__)
#define IO_PRINTF(index) __attribute__((format(printf, index, (index) + 1)))
#else
#define IO_PRINTF(index)
#endif

/* Starts zeroed. */
typedef struct io_report {
    char error[2048];    /* the first failure; empty if there was none */
    char warnings[4096]; /* each ends with a newline */
    void (*progress)(const char *file, size_t rows); /* optional: called during a long read */
} io_report;

/* Records a failure, unless one is already recorded. */
void io_error(io_report *report, const char *format, ...) IO_PRINTF(2);
/* The same as an expression that is false, for `return IO_FAIL(...)`. */
#define IO_FAIL(...) (io_error(__VA_ARGS__), false)

void io_warn(io_report *report, const char *format, ...) IO_PRINTF(2);

#endif
