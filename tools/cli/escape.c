#include "cli/escape.h"

#include <string.h>

/* The bytes of the printable character at `text`, or 0 if there is none. */
static size_t printable_length(const unsigned char *text) {
    static const uint32_t least[] = {0xA0, 0x800, 0x10000};
    if (text[0] < 0xC0 || text[0] >= 0xF8) {
        return text[0] >= ' ' && text[0] < 0x7F;
    }
    size_t length = 2 + (size_t)(text[0] >= 0xE0) + (size_t)(text[0] >= 0xF0);
    uint32_t code = text[0] & 0x7FU >> length;
    for (size_t i = 1; i < length; i++) {
        if ((text[i] & 0xC0) != 0x80) {
            return 0;
        }
        code = code << 6 | (text[i] & 0x3FU);
    }
    bool is_character = (code < 0xD800 || code > 0xDFFF) && (code | 1) != 0xFFFF && code < 0x110000;
    return is_character && code >= least[length - 2] ? length : 0;
}

/* Writes the i-th character of `special` as the i-th of `forms`. */
static void escape(output *out, const char *text, const char *special, const char *const *forms) {
    while (*text != '\0') {
        const char *found = strchr(special, *text);
        size_t length = printable_length((const unsigned char *)text);
        if (found != NULL) {
            output_text(out, forms[found - special]);
        } else if (length > 0) {
            output_format(out, "%.*s", (int)length, text);
        } else {
            output_text(out, "\xEF\xBF\xBD");
        }
        text += length > 0 ? length : 1;
    }
}

void output_as_xml(output *out, const char *text) {
    escape(out, text, "<>&\"'", (const char *[]){"&lt;", "&gt;", "&amp;", "&quot;", "&apos;"});
}

void output_as_json(output *out, const char *text) {
    output_char(out, '"');
    escape(out, text, "\"\\", (const char *[]){"\\\"", "\\\\"});
    output_char(out, '"');
}

void output_as_line(output *out, const char *text) {
    escape(out, text, "\t,;\"", (const char *[]){" ", " ", " ", "'"});
}
