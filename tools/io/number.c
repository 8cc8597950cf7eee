#include "io/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    LARGEST_EXACT_POWER = 22,
    FAR_EXPONENT = 100,       /* beyond it, 19 digits are zero or infinite as a float */
    HUGE_EXPONENT = 10000000, /* more than any line has digits */
    LONGEST_GROUPED = 100,    /* in bytes */
    DECIDING_DIGITS = 120     /* the midpoint of two floats has at most 113 */
};

/* The digits before the exponent. Their value is about leading * 10^scale. */
typedef struct significand {
    io_text text;
    uint64_t leading;
    int scale;
    size_t before_mark, after_mark;
    char mark;
} significand;

double io_scale_by_ten(double value, int exponent) {
    static const double powers[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                    1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                    1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    for (; exponent > LARGEST_EXACT_POWER; exponent -= LARGEST_EXACT_POWER) {
        value *= powers[LARGEST_EXACT_POWER];
    }
    for (; exponent < -LARGEST_EXACT_POWER; exponent += LARGEST_EXACT_POWER) {
        value /= powers[LARGEST_EXACT_POWER];
    }
    return exponent < 0 ? value / powers[-exponent] : value * powers[exponent];
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

/* Takes any sign, the typographic minus included, and says whether it was a minus. */
static bool take_sign(io_text *text) {
    if (text->length > 0 && (text->start[0] == '-' || text->start[0] == '+')) {
        *text = io_skip(*text, 1);
        return text->start[-1] == '-';
    }
    if (text->length > 3 && memcmp(text->start, "\xE2\x88\x92", 3) == 0) {
        *text = io_skip(*text, 3);
        return true;
    }
    return false;
}

static size_t take_digits(io_text *text, significand *digits) {
    uint64_t leading = digits->leading;
    size_t count = 0;
    for (; count < text->length && is_digit(text->start[count]); count++) {
        if (leading < UINT64_C(1000000000000000000)) {
            leading = leading * 10 + (uint64_t)(text->start[count] - '0');
        } else {
            digits->scale++;
        }
    }
    digits->leading = leading;
    *text = io_skip(*text, count);
    return count;
}

static significand take_significand(io_text *text) {
    significand digits = {.text = *text};
    digits.before_mark = take_digits(text, &digits);
    if (text->length > 0 && (text->start[0] == '.' || text->start[0] == ',')) {
        digits.mark = text->start[0];
        *text = io_skip(*text, 1);
        digits.after_mark = take_digits(text, &digits);
        digits.scale -= (int)digits.after_mark;
    }
    digits.text.length -= text->length;
    return digits;
}

static bool parse_exponent(io_text text, int *exponent) {
    if (io_lower(text.start[0]) != 'e') {
        return false;
    }
    text = io_skip(text, 1);
    bool negative = take_sign(&text);
    significand digits = {0};
    if (take_digits(&text, &digits) == 0 || text.length > 0) {
        return false;
    }
    int size = digits.leading < HUGE_EXPONENT ? (int)digits.leading : HUGE_EXPONENT;
    *exponent = negative ? -size : size;
    return true;
}

/* `estimate` is within 8 units in its last place, and a float keeps all but its last 29 bits. So it
 * rounds as the true value does, unless those bits are close to one half. */
static bool rounds_safely(double estimate) {
    uint64_t bits = 0;
    memcpy(&bits, &estimate, sizeof bits);
    uint64_t from_half = (bits + 16 - (UINT64_C(1) << 28)) & ((UINT64_C(1) << 29) - 1);
    return estimate >= FLT_MIN && estimate <= FLT_MAX && from_half > 32;
}

/* Hands strtof whole digits and an exponent, so that its locale has no decimal mark to misread. */
static float round_slowly(const significand *digits, int exponent) {
    char plain[DECIDING_DIGITS + 16];
    size_t length = 0;
    bool dropped_some = false;
    exponent -= (int)digits->after_mark;
    for (size_t i = 0; i < digits->text.length; i++) {
        char c = digits->text.start[i];
        if (!is_digit(c) || (c == '0' && length == 0)) {
            continue;
        }
        if (length < DECIDING_DIGITS) {
            plain[length++] = c;
        } else {
            dropped_some = dropped_some || c != '0';
            exponent++;
        }
    }
    snprintf(plain + length, sizeof plain - length, "%de%d", dropped_some, exponent - 1);
    return strtof(plain, NULL);
}

static int clamp_exponent(int exponent) {
    if (exponent < -FAR_EXPONENT) {
        return -FAR_EXPONENT;
    }
    return exponent > FAR_EXPONENT ? FAR_EXPONENT : exponent;
}

bool io_parse_number(io_text text, io_number *number) {
    bool negative = take_sign(&text);
    significand digits = take_significand(&text);
    int exponent = 0;
    if (digits.before_mark + digits.after_mark == 0 ||
        (text.length > 0 && !parse_exponent(text, &exponent))) {
        return false;
    }
    double finer = io_scale_by_ten((double)digits.leading, clamp_exponent(digits.scale + exponent));
    float value =
        finer == 0 || rounds_safely(finer) ? (float)finer : round_slowly(&digits, exponent);
    *number = (io_number){
        .value = negative ? -value : value,
        .finer = negative ? -finer : finer,
        .mark = digits.mark,
        .ambiguous = digits.after_mark == 3 && digits.before_mark >= 1 && digits.before_mark <= 3 &&
                     digits.text.start[0] != '0' && text.length == 0,
        .vanished = value == 0 && finer != 0,
    };
    return true;
}

/* The length of the thousands separator that the text starts with, or 0. */
static size_t separator_length(io_text text) {
    /* The last four are the no-break, narrow no-break and thin spaces, and the curly apostrophe. */
    static const char *const separators[] = {
        ",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89", "\xE2\x80\x99"};
    for (size_t i = 0; i < sizeof separators / sizeof *separators; i++) {
        if (io_starts_with(text, separators[i])) {
            return strlen(separators[i]);
        }
    }
    return io_starts_with(text, "\xA0"); /* the no-break space of 8-bit code pages */
}

static size_t copy_digits(io_text *text, char *plain, size_t *length) {
    size_t count = 0;
    for (; count < text->length && is_digit(text->start[count]); count++) {
        plain[(*length)++] = text->start[count];
    }
    *text = io_skip(*text, count);
    return count;
}

bool io_parse_grouped(io_text text, io_number *number) {
    if (io_parse_number(text, number)) {
        return true;
    }
    char plain[LONGEST_GROUPED + 1];
    if (text.length > LONGEST_GROUPED) {
        return false;
    }
    size_t length = 0;
    plain[length++] = take_sign(&text) ? '-' : '+';
    size_t digits = copy_digits(&text, plain, &length);
    const io_text separator = {text.start, separator_length(text)};
    if (digits == 0 || digits > 3 || plain[1] == '0' || separator.length == 0) {
        return false;
    }
    char group = (char)(text.start[0] == '.' || text.start[0] == ',' ? text.start[0] : ' ');
    /* Groups have three digits. In India all but the last have two, as in 12,34,567. */
    bool in_twos = group == ',' && digits < 3, in_threes = true;
    for (size_t groups = 0; text.length >= separator.length &&
                            memcmp(text.start, separator.start, separator.length) == 0;
         groups++) {
        in_twos = in_twos && (groups == 0 || digits == 2);
        text = io_skip(text, separator.length);
        digits = copy_digits(&text, plain, &length);
        in_threes = in_threes && digits == 3;
    }
    memcpy(plain + length, text.start, text.length);
    if (digits != 3 || !(in_twos || in_threes) ||
        !io_parse_number((io_text){plain, length + text.length}, number)) {
        return false;
    }
    number->group = group;
    return number->mark != group;
}

static bool parse_hexadecimal(io_text text, uint32_t *value) {
    static const char digits[] = "0123456789abcdef";
    uint64_t sum = 0;
    for (size_t i = 0; i < text.length; i++) {
        const char *digit = memchr(digits, io_lower(text.start[i]), sizeof digits - 1);
        if (digit == NULL || sum > UINT32_MAX / 16) {
            return false;
        }
        sum = sum * 16 + (uint64_t)(digit - digits);
    }
    *value = (uint32_t)sum;
    return text.length > 0;
}

bool io_parse_whole(io_text text, uint32_t *value) {
    if (io_starts_with(text, "0x")) {
        return parse_hexadecimal(io_skip(text, 2), value);
    }
    io_number number;
    /* 1.000 is refused: it may be one or a thousand. */
    if (!io_parse_grouped(text, &number) || number.ambiguous || number.finer < 0 ||
        number.finer > UINT32_MAX) {
        return false;
    }
    /* Trailing zeros, as in 7.000000000000000000e+00, can leave `finer` a last place off. */
    *value = (uint32_t)(number.finer + 0.5);
    return fabs(number.finer - *value) <= 4 * DBL_EPSILON * *value;
}
