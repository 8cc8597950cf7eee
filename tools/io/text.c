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

io_text io_trim(io_text text) {
    while (io_take(&text, " ") || io_take(&text, "\t") || io_take(&text, "\xC2\xA0")) {
    }
    for (size_t blank = 1; blank > 0 && text.length > 0; text.length -= blank) {
        const char *last = text.start + text.length - 1;
        blank = text.length > 1 && last[-1] == '\xC2' && *last == '\xA0'
                    ? 2
                    : *last == ' ' || *last == '\t';
    }
    return text;
}

bool io_next_word(const char **list, io_text *word) {
    *list += **list == ' ';
    *word = (io_text){*list, strcspn(*list, " ")};
    *list += word->length;
    return word->length > 0;
}

bool io_is_one_of(io_text text, const char *list) {
    for (io_text word; io_next_word(&list, &word);) {
        size_t same = 0;
        while (word.length == text.length && same < word.length &&
               io_lower(text.start[same]) == word.start[same]) {
            same++;
        }
        if (same == word.length) {
            return true;
        }
    }
    return false;
}
