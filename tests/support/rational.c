#include "support/rational.h"

#include "support/harness.h"

static mpq_ptr fresh(void) {
    static mpq_t ring[4096];
    static size_t made;
    mpq_ptr slot = ring[made % COUNT_OF(ring)];
    if (made++ < COUNT_OF(ring)) {
        mpq_init(slot);
    }
    return slot;
}

static rational apply(void (*operation)(mpq_ptr, mpq_srcptr, mpq_srcptr), rational a, rational b) {
    mpq_ptr result = fresh();
    operation(result, a, b);
    return result;
}

rational exactly(double value) {
    mpq_ptr result = fresh();
    mpq_set_d(result, value);
    return result;
}

rational plus(rational a, rational b) {
    return apply(mpq_add, a, b);
}

rational minus(rational a, rational b) {
    return apply(mpq_sub, a, b);
}

rational times(rational a, rational b) {
    return apply(mpq_mul, a, b);
}

rational over(rational a, rational b) {
    return apply(mpq_div, a, b);
}

int sign_of(rational a) {
    return mpq_sgn(a);
}

int order_of(rational a, rational b) {
    int order = mpq_cmp(a, b);
    return (order > 0) - (order < 0);
}

rational least(rational a, rational b) {
    return order_of(a, b) <= 0 ? a : b;
}

rational greatest(rational a, rational b) {
    return order_of(a, b) >= 0 ? a : b;
}

float rounded(rational a) {
    float below = (float)mpq_get_d(a);
    if (order_of(exactly(below), a) > 0) {
        below = nextafterf(below, -INFINITY);
    }
    float above = nextafterf(below, INFINITY);
    int order = order_of(minus(a, exactly(below)), minus(exactly(above), a));
    return order < 0 || (order == 0 && bits_of(below) % 2 == 0) ? below : above;
}

vector point(double x, double y) {
    return (vector){exactly(x), exactly(y)};
}

vector from_to(vector from, vector to) {
    return (vector){minus(to.x, from.x), minus(to.y, from.y)};
}

vector along(vector start, vector direction, rational t) {
    return (vector){plus(start.x, times(t, direction.x)), plus(start.y, times(t, direction.y))};
}

rational dot(vector a, vector b) {
    return plus(times(a.x, b.x), times(a.y, b.y));
}

rational cross(vector a, vector b) {
    return minus(times(a.x, b.y), times(a.y, b.x));
}
