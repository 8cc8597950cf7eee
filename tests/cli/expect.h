/* Assertions that the readers' tests share. */
#ifndef SEGCAST_TESTS_CLI_EXPECT_H
#define SEGCAST_TESTS_CLI_EXPECT_H

#include "io/table.h"
#include "support/harness.h"

static inline void expect_words(const char *text, const char *words) {
    if (strstr(text, words) == NULL) {
        fail_msg("\"%s\" does not contain \"%s\"", text, words);
    }
}

/* The floats of a row's first `count` columns. */
static inline void expect_row(const io_table *table, size_t row, size_t count,
                              const float *values) {
    assert_true(row < table->count);
    for (size_t column = 0; column < count; column++) {
        EXPECT_NEAR(io_floats(table, column)[row], values[column], 0);
    }
}

#endif
