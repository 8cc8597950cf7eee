#include "io/text.h"

#include <string.h>

io_excerpt io_excerpt_of(io_text text) {
    io_excerpt excerpt = {{0}};
    size_t length = text.length;
    if (length > sizeof excerpt.text - 4) {
        length = sizeof excerpt.text - 4;
        while (length > 0 && ((unsigned char)text.start[length] & 0xC0) == 0x80) {
            length--; /* do not cut a UTF-8 character in two */
        }
        memcpy(excerpt.text + length, "...", 4);
    }
    for (size_t i = 0; i < length; i++) {
        unsigned char c = (unsigned char)text.start[i];
        excerpt.text[i] = (char)(c < ' ' || c == 0x7F ? ' ' : c);
    }
    return excerpt;
}

io_text io_text_of(const char *string) {
    return (io_text){string, strlen(string)};
}

static bool is_blank(char c) {
    return c == ' ' || c == '\t';
}

static bool is_no_break_space(const char *pair) {
    return pair[0] == '\xC2' && pair[1] == '\xA0';
}

io_text io_trim(io_text text) {
    while (text.length > 0) {
        if (is_blank(text.start[0])) {
            text = io_skip(text, 1);
        } else if (is_blank(text.start[text.length - 1])) {
            text.length--;
        } else if (text.length > 1 && is_no_break_space(text.start)) {
            text = io_skip(text, 2);
        } else if (text.length > 1 && is_no_break_space(text.start + text.length - 2)) {
            text.length -= 2;
        } else {
            break;
        }
    }
    return text;
}

bool io_starts_with(io_text text, const char *prefix) {
    for (size_t i = 0; prefix[i] != '\0'; i++) {
        if (i == text.length || io_lower(text.start[i]) != prefix[i]) {
            return false;
        }
    }
    return true;
}

bool io_is(io_text text, const char *word) {
    return text.length == strlen(word) && io_starts_with(text, word);
}
