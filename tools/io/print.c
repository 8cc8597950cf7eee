#include "io/print.h"

#include "io/number.h"

#include <math.h>
#include <string.h>

/* digits * 10^exponent */
typedef struct decimal {
    uint64_t digits;
    int exponent;
} decimal;

size_t io_print_whole(char *out, uint64_t value) {
    char digits[20];
    size_t first = sizeof digits;
    do {
        digits[--first] = (char)('0' + value % 10);
        value /= 10;
    } while (value > 0);
    memcpy(out, digits + first, sizeof digits - first);
    return sizeof digits - first;
}

static double float_of(uint32_t bits) {
    float value = 0;
    memcpy(&value, &bits, sizeof value);
    return value;
}

/* Everything strictly between the midpoints to a float's neighbours reads back as that float.
 * Scaled to between 10^9 and 2 * 10^10, that interval is over 50 wide and double arithmetic errs by
 * under 2 * 10^-5. Narrow it by more than that, then drop digits while a whole number is left. */
static decimal shortest(float positive) {
    uint32_t bits = 0;
    memcpy(&bits, &positive, sizeof bits);
    double value = positive, below = float_of(bits - 1), above = float_of(bits + 1);
    if (above == INFINITY) {
        above = value + (value - below);
    }
    int exponent = (int)floor(ilogb(value) * 0.30102999566398120) - 9;
    double scale = io_scale_by_ten(1, -exponent);
    uint64_t low = (uint64_t)((value + below) / 2 * scale + 1e-3) + 1;
    uint64_t high = (uint64_t)((value + above) / 2 * scale - 1e-3);
    double unit = 1;
    for (; (low + 9) / 10 <= high / 10; exponent++) {
        low = (low + 9) / 10;
        high /= 10;
        unit *= 10;
    }
    uint64_t nearest = (uint64_t)(value * scale / unit + 0.5);
    nearest = nearest < low ? low : nearest;
    return (decimal){nearest > high ? high : nearest, exponent};
}

/* Writes the digits with a point after the first `whole` of them, if any are left. */
static size_t place_point(char *out, const char *digits, size_t count, size_t whole) {
    memcpy(out, digits, whole);
    if (count == whole) {
        return count;
    }
    out[whole] = '.';
    memcpy(out + whole + 1, digits + whole, count - whole);
    return count + 1;
}

static size_t print_decimal(char *out, decimal number) {
    char digits[IO_NUMBER_ROOM];
    size_t count = io_print_whole(digits, number.digits);
    int whole = (int)count + number.exponent;
    if (number.exponent <= 0 && whole > 0) {
        return place_point(out, digits, count, (size_t)whole);
    }
    if (whole <= 0 && whole > -4) {
        size_t lead = (size_t)(2 - whole);
        memcpy(out, "0.000", lead);
        memcpy(out + lead, digits, count);
        return lead + count;
    }
    size_t length = place_point(out, digits, count, 1);
    out[length++] = 'e';
    if (whole < 1) {
        out[length++] = '-';
    }
    return length + io_print_whole(out + length, (uint64_t)(whole < 1 ? 1 - whole : whole - 1));
}

size_t io_print_float(char *out, float value) {
    size_t sign = signbit(value) ? 1 : 0;
    out[0] = '-';
    float size = fabsf(value);
    if (!isfinite(size)) {
        memcpy(out + sign, isnan(size) ? "nan" : "inf", 4);
        return sign + 3;
    }
    if (size < 0x1p53F && (float)(int64_t)size == size) {
        return sign + io_print_whole(out + sign, (uint64_t)size);
    }
    return sign + print_decimal(out + sign, shortest(size));
}

size_t io_print_from(char *out, double origin, float value) {
    double sum = origin + value;
    if (origin == 0 || !(fabs(sum) < 0x1p49)) {
        return io_print_float(out, origin == 0 ? value : (float)sum);
    }
    int places = 0;
    double digits = round(sum);
    for (; (float)(io_scale_by_ten(digits, -places) - origin) != value; places++) {
        double finer = io_scale_by_ten(sum, places + 1);
        if (places == 22 || fabs(finer) >= 0x1p52) {
            digits += value > 0 ? 1 : -1;
            break;
        }
        digits = round(finer);
    }
    out[0] = '-';
    size_t sign = digits < 0;
    return sign + print_decimal(out + sign, (decimal){(uint64_t)fabs(digits), -places});
}
