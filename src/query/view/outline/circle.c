#include "query/view/outline/circle.h"

static double halved(double cosine) {
    return sqrt((1 + cosine) / 2);
}

/* Sides come in 4 or 12 times a power of two, whose angles need only square roots. A chord is
 * 1 - cos(half its angle) from its arc; the slack can lengthen it by a 128th, and that by a 64th.
 * Returns the cosine of a side's angle. */
static double choose_sides(sc_circle *circle, double tolerance) {
    const double least = 1 - tolerance * 0.97;
    size_t sides[2] = {4, 12};
    double cosine[2] = {0, sqrt(0.75)};
    for (size_t i = 0; i < 2; i++) {
        for (; halved(cosine[i]) < least; sides[i] *= 2) {
            cosine[i] = halved(cosine[i]);
        }
    }
    circle->sides = sc_minz(sides[0], sides[1]);
    return cosine[sides[1] < sides[0]];
}

void sc_circle_make(sc_circle *circle, float tolerance) {
    const double cosine = choose_sides(circle, sc_maxf(tolerance, SC_MIN_TOLERANCE));
    const double sine = sqrt(1 - cosine * cosine);
    const size_t quarter = circle->sides / 4;
    circle->slack = 1 / (128 * (float)circle->sides);
    sc_offset unit = {1, 0};
    for (size_t i = 0; i < quarter; i++) {
        sc_spoke spoke = {(float)unit.x, (float)unit.y, sc_angle_of(unit)};
        for (size_t k = i; k <= circle->sides; k += quarter) {
            circle->spokes[k] = spoke;
            spoke = (sc_spoke){0 - spoke.y, spoke.x, spoke.angle + 1};
        }
        unit = (sc_offset){unit.x * cosine - unit.y * sine, unit.y * cosine + unit.x * sine};
    }
}
