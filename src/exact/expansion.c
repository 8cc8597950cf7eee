#include "exact/expansion.h"

/* a + b = the result + *error, exactly. */
static inline double two_sum(double a, double b, double *error) {
    double sum = a + b;
    double b_share = sum - a;
    *error = (a - (sum - b_share)) + (b - b_share);
    return sum;
}

/* The upper 26 bits of a double; the rest fits in 26 bits too. */
static inline double upper_half(double value) {
    double spread = value * 134217729.0;
    return spread - (spread - value);
}

/* a b = the result + *error, exactly, with no need for FMA. */
static inline double two_product(double a, double b, double *error) {
    double product = a * b;
    double a_high = upper_half(a), a_low = a - a_high;
    double b_high = upper_half(b), b_low = b - b_high;
    *error = a_low * b_low - (((product - a_high * b_high) - a_low * b_high) - a_high * b_low);
    return product;
}

/* Adds a double to an expansion, which grows by at most one part. Returns its new length. */
static inline size_t grow(double *part, size_t count, double value) {
    if (value == 0) {
        return count;
    }
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        double error;
        value = two_sum(value, part[i], &error);
        if (error != 0) {
            part[kept++] = error;
        }
    }
    if (value != 0) {
        part[kept++] = value;
    }
    return kept;
}

void sc_exact_difference(double a, double b, sc_exact *out) {
    double error;
    double sum = two_sum(a, -b, &error);
    out->part[0] = error;
    out->count = error != 0;
    out->part[out->count] = sum;
    out->count += sum != 0;
}

/* Whether `difference` is exactly a - b and has at most 26 bits, so that the product of two such
 * is exact. Of the two subtractions that undo it, one is always free of rounding. */
static inline bool is_short(double difference, double a, double b) {
    return (difference + b == a) & (a - difference == b) & (upper_half(difference) == difference);
}

void sc_exact_cross(const sc_line *p, const sc_line *q, sc_exact *out) {
    double pax = p->ax, pay = p->ay, pbx = p->bx, pby = p->by;
    double qax = q->ax, qay = q->ay, qbx = q->bx, qby = q->by;
    double px = pbx - pax, py = pby - pay, qx = qbx - qax, qy = qby - qay;
    /* Tile maps, where exact zeros are common, always take this short way. */
    if (is_short(px, pbx, pax) && is_short(py, pby, pay) && is_short(qx, qbx, qax) &&
        is_short(qy, qby, qay)) {
        sc_exact_difference(px * qy, py * qx, out);
        return;
    }
    const double terms[8] = {pbx * qby,  -pby * qbx, -pbx * qay, pby * qax,
                             -pax * qby, pay * qbx,  pax * qay,  -pay * qax};
    out->count = 0;
    for (size_t i = 0; i < 8; i++) {
        out->count = grow(out->part, out->count, terms[i]);
    }
}

static size_t add_product(double *part, size_t count, double sign, const sc_exact *a,
                          const sc_exact *b) {
    for (size_t i = 0; i < a->count; i++) {
        for (size_t j = 0; j < b->count; j++) {
            double error;
            double product = two_product(sign * a->part[i], b->part[j], &error);
            count = grow(part, grow(part, count, error), product);
        }
    }
    return count;
}

/* Most products are short, and then take little stack. The deepest callers have only those. */
enum { FEW_PARTS = 32, PRODUCT_PARTS = 2 * 8 * 8 };

static int compare_in(double *part, const sc_exact *a, const sc_exact *b, const sc_exact *c,
                      const sc_exact *d) {
    const size_t count = add_product(part, add_product(part, 0, 1, a, b), -1, c, d);
    return count == 0 ? 0 : sc_sign(part[count - 1]);
}

static SC_NOINLINE int compare_long(const sc_exact *a, const sc_exact *b, const sc_exact *c,
                                    const sc_exact *d) {
    double part[2 * PRODUCT_PARTS];
    return compare_in(part, a, b, c, d);
}

int sc_exact_compare_products(const sc_exact *a, const sc_exact *b, const sc_exact *c,
                              const sc_exact *d) {
    double part[FEW_PARTS];
    return 2 * (a->count * b->count + c->count * d->count) <= FEW_PARTS
               ? compare_in(part, a, b, c, d)
               : compare_long(a, b, c, d);
}

static double sum_in(double *part, const sc_exact *a, const sc_exact *b, size_t terms) {
    size_t count = 0;
    for (size_t i = 0; i < terms; i++) {
        count = add_product(part, count, 1, &a[i], &b[i]);
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += part[i];
    }
    return sum;
}

static SC_NOINLINE double sum_long(const sc_exact *a, const sc_exact *b, size_t terms) {
    double part[3 * PRODUCT_PARTS];
    return sum_in(part, a, b, terms);
}

double sc_exact_sum_products(const sc_exact *a, const sc_exact *b, size_t terms) {
    double part[FEW_PARTS];
    size_t most = 0;
    for (size_t i = 0; i < terms; i++) {
        most += 2 * a[i].count * b[i].count;
    }
    return most <= FEW_PARTS ? sum_in(part, a, b, terms) : sum_long(a, b, terms);
}
