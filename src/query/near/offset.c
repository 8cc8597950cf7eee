#include "query/near/offset.h"

/* The t of a half circle in a direction from its centre. */
SC_INLINE double turn_toward(const sc_rim *rim, sc_vector direction) {
    const double ahead = sc_dot(direction, rim->along),
                 aside = sc_dot(direction, sc_front_of(rim->along));
    return ahead < 0    ? INFINITY
           : aside == 0 ? 0
                        : aside / (sqrt(ahead * ahead + aside * aside) + ahead);
}

double sc_rim_foot(const sc_rim *rim) {
    const sc_vector inward = {-rim->origin.x, -rim->origin.y};
    return rim->radius == 0 ? sc_dot(inward, rim->along) : turn_toward(rim, inward);
}

typedef struct cuts {
    double margin;
    size_t count;
    double t[8];
} cuts;

/* With the line of the points p for which (p - origin) . normal = height; `normal` is a unit. A
 * line within the margin of an arc touches it: that is where the arc leaves a zone with the same
 * end. */
SC_INLINE void cut_line(const sc_rim *rim, sc_vector normal, double height, cuts *found) {
    if (rim->radius == 0) {
        const double slope = sc_dot(rim->along, normal);
        if (slope != 0) {
            found->t[found->count++] = height / slope;
        }
    } else if (fabs(height) <= rim->radius + found->margin) {
        const double half = sqrt(sc_maxd((rim->radius - height) * (rim->radius + height), 0));
        const sc_vector middle = {normal.x * height, normal.y * height};
        found->t[found->count++] = turn_toward(rim, sc_step(middle, sc_front_of(normal), half));
        found->t[found->count++] = turn_toward(rim, sc_step(middle, sc_front_of(normal), -half));
    }
}

/* `centre` is taken from the piece's origin. Two circles meet on their radical line. */
SC_INLINE void cut_circle(const sc_rim *rim, sc_vector centre, double radius, cuts *found) {
    if (rim->radius == 0) {
        const double height = sc_dot(centre, sc_front_of(rim->along));
        if (fabs(height) <= radius) {
            const double half = sqrt((radius - height) * (radius + height));
            found->t[found->count++] = sc_dot(centre, rim->along) - half;
            found->t[found->count++] = sc_dot(centre, rim->along) + half;
        }
        return;
    }
    const double square = sc_dot(centre, centre), most = rim->radius + radius;
    if (square > 0 && square < most * most * 1.001) {
        const double apart = sqrt(square);
        cut_line(rim, (sc_vector){centre.x / apart, centre.y / apart},
                 (apart + (rim->radius - radius) * (rim->radius + radius) / apart) / 2, found);
    }
}

double sc_next_cut(const sc_rim *rim, double from, int sign, const sc_zone *zone, double margin) {
    const sc_vector start = sc_step(zone->start, rim->origin, -1), front = sc_front_of(zone->along);
    cuts found;
    found.margin = margin;
    found.count = 0;
    cut_circle(rim, start, zone->reach, &found);
    if (zone->length > 0) {
        cut_circle(rim, sc_step(start, zone->along, zone->length), zone->reach, &found);
        cut_line(rim, front, sc_dot(start, front) + zone->reach, &found);
        cut_line(rim, front, sc_dot(start, front) - zone->reach, &found);
    }
    double next = sign * (double)INFINITY;
    for (size_t i = 0; i < found.count; i++) {
        const double t = found.t[i];
        if (t >= rim->low && t <= rim->high && sign * t > sign * from && sign * t < sign * next) {
            const sc_vector point = sc_rim_at(rim, t);
            next =
                sc_zone_has(zone, point, margin) && !sc_zone_has(zone, point, -margin) ? t : next;
        }
    }
    return next;
}
