/* Decimal text to numbers, alike in every locale. */
#ifndef SEGCAST_IO_NUMBER_H
#define SEGCAST_IO_NUMBER_H

#include "io/text.h"

#include <stdint.h>

typedef struct io_number {
    float value;    /* correctly rounded; infinite if it is too large */
    double finer;   /* as a double, likewise */
    char mark;      /* the decimal mark that was used: '.', ',' or 0 */
    char group;     /* what separated thousands: '.', ',', ' ' for any other sign, or 0 */
    bool ambiguous; /* the mark could as well separate thousands, as in 1,200 */
} io_number;

/* Takes a sign, digits with a decimal point or comma, and an exponent; and thousands separators
 * that can be nothing else: 1,200.5, 1.200.000, 1 200 or 1'200. */
bool io_parse_grouped(io_text text, io_number *number);

static inline bool io_parse_number(io_text text, io_number *number) {
    return io_parse_grouped(text, number) && number->group == 0;
}

static inline bool io_is_number(io_text text) {
    io_number number;
    return io_parse_grouped(text, &number);
}

/* Takes a whole number from 0 to 2^32 - 1, as 12, 12.0, 1.2e1 or 0xC, or grouped as above. */
bool io_parse_whole(io_text text, uint32_t *value);

/* value * 10^exponent, rounded once for every 22 in the exponent. */
double io_scale_by_ten(double value, int exponent);

#endif
