/* Pieces of text, handled alike in every locale. */
#ifndef SEGCAST_IO_TEXT_H
#define SEGCAST_IO_TEXT_H

#include <stdbool.h>
#include <stddef.h>

/* A run of characters, not terminated. */
typedef struct io_text {
    const char *start;
    size_t length;
} io_text;

/* Text from a file, cut short and made safe to show on a terminal. */
typedef struct io_excerpt {
    char text[48];
} io_excerpt;

io_excerpt io_excerpt_of(io_text text);

io_text io_text_of(const char *string);
/* Without the spaces, tabs and no-break spaces at either end. */
io_text io_trim(io_text text);
/* These two ignore the letter case of `text`; the string is in lower case. */
bool io_starts_with(io_text text, const char *prefix);
bool io_is(io_text text, const char *word);

static inline char io_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline io_text io_skip(io_text text, size_t count) {
    return (io_text){text.start + count, text.length - count};
}

#endif
