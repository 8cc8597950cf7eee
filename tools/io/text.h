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
/* Whether the text, in any letter case, is one of the lower-case words between the list's spaces.
 */
bool io_is_one_of(io_text text, const char *list);
/* Takes the next word from such a list. False at its end. */
bool io_next_word(const char **list, io_text *word);

static inline char io_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline io_text io_skip(io_text text, size_t count) {
    return (io_text){text.start + count, text.length - count};
}

static inline bool io_is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Removes a prefix, if the text has it in any letter case. The string is in lower case. */
static inline bool io_take(io_text *text, const char *prefix) {
    size_t length = 0;
    for (; prefix[length] != '\0'; length++) {
        if (length == text->length || io_lower(text->start[length]) != prefix[length]) {
            return false;
        }
    }
    *text = io_skip(*text, length);
    return true;
}

static inline bool io_starts_with(io_text text, const char *prefix) {
    return io_take(&text, prefix);
}

static inline bool io_is(io_text text, const char *word) {
    return io_take(&text, word) && text.length == 0;
}

#endif
