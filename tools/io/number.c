#include "io/number.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LARGEST_EXACT_POWER = 22, LONGEST = 1100 /* any double, written in full */ };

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

/* Takes any sign, the typographic minus included, and says whether it was a minus. */
static bool take_sign(io_text *text) {
    return !io_take(text, "+") && (io_take(text, "-") || io_take(text, "\xE2\x88\x92"));
}

/* Appends the digits to *value, which stops growing beyond 2^53, and returns how many they are. */
static size_t take_digits(io_text *text, uint64_t *value) {
    size_t count = 0;
    uint64_t sum = *value;
    for (; count < text->length && io_is_digit(text->start[count]); count++) {
        sum = sum >> 53 == 0 ? sum * 10 + (uint64_t)(text->start[count] - '0') : sum;
    }
    *value = sum;
    *text = io_skip(*text, count);
    return count;
}

/* Takes the groups that follow so many digits, unless they are a single one that might be a
 * fraction. Groups have three digits; in India all but the last have two, as in 12,34,567. */
static char take_groups(io_text *text, size_t leading, uint64_t *value) {
    /* Then the no-break, narrow no-break and thin spaces, and the curly apostrophe. */
    static const char *const marks[] = {
        ",", ".", " ", "'", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x89", "\xE2\x80\x99"};
    for (size_t i = 0; i < sizeof marks / sizeof *marks; i++) {
        if (marks[i][0] != text->start[0]) {
            continue;
        }
        io_text rest = *text;
        uint64_t sum = *value;
        size_t groups = 0, twos = 0, threes = 0, last = 0;
        for (; io_take(&rest, marks[i]); groups++) {
            last = take_digits(&rest, &sum);
            twos += last == 2;
            threes += last == 3;
        }
        if (last == 3 && (threes == groups || (i == 0 && leading < 3 && twos + 1 == groups)) &&
            (i > 1 || groups > 1 || io_starts_with(rest, marks[1 - i]))) {
            *text = rest;
            *value = sum;
            return marks[i < 2 ? i : 2][0];
        }
    }
    return 0;
}

/* The float nearest to the nearest double is the nearest of all, unless that is halfway between
 * two. */
static bool narrow(io_number *number) {
    uint64_t bits = 0;
    memcpy(&bits, &number->finer, sizeof bits);
    number->value = (float)number->finer;
    return number->finer == 0 || (isnormal(number->value) && number->value > FLT_MIN &&
                                  (bits & ((UINT64_C(1) << 29) - 1)) != UINT64_C(1) << 28);
}

/* Hands the C library whole digits and an exponent, so that its locale has no mark to misread. */
static void round_slowly(io_text digits, int exponent, io_number *number) {
    char plain[LONGEST + 16];
    size_t length = 0;
    for (size_t i = 0; i < digits.length; i++) {
        plain[length] = digits.start[i];
        length += io_is_digit(digits.start[i]);
    }
    snprintf(plain + length, sizeof plain - length, "e%d", exponent);
    number->finer = strtod(plain, NULL);
    if (!narrow(number)) {
        number->value = strtof(plain, NULL);
    }
}

bool io_parse_grouped(io_text text, io_number *number) {
    *number = (io_number){0};
    bool is_negative = take_sign(&text);
    io_text written = text;
    uint64_t digits = 0, power = 0;
    size_t whole = take_digits(&text, &digits);
    bool may_group = whole >= 1 && whole <= 3 && written.start[0] != '0' && text.length >= 4;
    number->group = (char)(may_group ? take_groups(&text, whole, &digits) : 0);
    if (io_take(&text, ".") || io_take(&text, ",")) {
        number->mark = text.start[-1];
    }
    size_t places = number->mark != 0 ? take_digits(&text, &digits) : 0;
    number->ambiguous = may_group && number->group == 0 && places == 3 && text.length == 0;
    written.length -= text.length;
    bool has_power = io_take(&text, "e"), is_small = has_power && take_sign(&text);
    if (whole + places == 0 || written.length > LONGEST ||
        (has_power && take_digits(&text, &power) == 0) || text.length > 0) {
        return false;
    }
    int exponent = (is_small ? -1 : 1) * (int)(power < 99999 ? power : 99999) - (int)places;
    /* With both factors exact, one operation gives the nearest double. */
    bool is_quick = digits >> 53 == 0 && abs(exponent) <= LARGEST_EXACT_POWER;
    number->finer = is_quick ? io_scale_by_ten((double)digits, exponent) : 0;
    if (!is_quick || !narrow(number)) {
        round_slowly(written, exponent, number);
    }
    number->value = is_negative ? -number->value : number->value;
    number->finer = is_negative ? -number->finer : number->finer;
    return true;
}

bool io_parse_whole(io_text text, uint32_t *value) {
    io_number number = {0};
    char digits[20] = "";
    bool is_hexadecimal = io_take(&text, "0x") && text.length > 0 && text.length < sizeof digits;
    if (is_hexadecimal &&
        strspn(memcpy(digits, text.start, text.length), "0123456789abcdefABCDEF") == text.length) {
        number.finer = (double)strtoull(digits, NULL, 16);
    } else if (is_hexadecimal || !io_parse_grouped(text, &number) || number.ambiguous) {
        return false; /* 1.000 may be one or a thousand */
    }
    *value = number.finer >= 0 && number.finer <= UINT32_MAX ? (uint32_t)number.finer : 0;
    return number.finer == *value;
}
