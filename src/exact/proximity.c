#include "exact/proximity.h"

#include "exact/round.h"
#include "exact/thin.h"

bool sc_probe_reaches(const sc_probe *probe, const sc_segment *segment) {
    double reach = (double)probe->radius + segment->radius;
    return reach > 0
               ? sc_round_touches(segment->line, reach, probe->x, probe->y)
               : sc_thin_meet(segment->line, (sc_line){probe->x, probe->y, probe->x, probe->y});
}

/* The nearest point of a segment's core, and the unit vector and distance from it to the probe. */
typedef struct foot {
    double x, y, nx, ny, distance;
} foot;

static foot foot_at_end(sc_line line, float end_x, float end_y, float x, float y) {
    double dx = (double)x - end_x, dy = (double)y - end_y;
    double distance = sqrt(dx * dx + dy * dy);
    if (distance > 0) {
        return (foot){end_x, end_y, dx / distance, dy / distance, distance};
    }
    double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    double length = sqrt(sx * sx + sy * sy);
    return length > 0 ? (foot){x, y, sy / length, -sx / length, 0} : (foot){x, y, 1, 0, 0};
}

static double between(double value, double a, double b) {
    return sc_mind(sc_maxd(value, sc_mind(a, b)), sc_maxd(a, b));
}

static foot foot_on_core(sc_line line, float x, float y) {
    double sx = (double)line.bx - line.ax, sy = (double)line.by - line.ay;
    double ax = (double)x - line.ax, ay = (double)y - line.ay;
    if (ax * sx + ay * sy <= 0) {
        return foot_at_end(line, line.ax, line.ay, x, y);
    }
    if (((double)x - line.bx) * sx + ((double)y - line.by) * sy >= 0) {
        return foot_at_end(line, line.bx, line.by, x, y);
    }
    double left = ax * sy, right = ay * sx, across = left - right;
    if (fabs(across) < (fabs(left) + fabs(right)) * SC_CANCELLED) {
        sc_line offset = sc_toward(line, x, y);
        sc_exact exact;
        sc_exact_cross(&offset, &line, &exact);
        across = sc_exact_estimate(&exact);
    }
    double length = sqrt(sx * sx + sy * sy), distance = fabs(across) / length;
    double nx = (across < 0 ? -sy : sy) / length, ny = (across < 0 ? sx : -sx) / length;
    return (foot){between(x - nx * distance, line.ax, line.bx),
                  between(y - ny * distance, line.ay, line.by), nx, ny, distance};
}

/* FLT_MIN goes too, since flush-to-zero decides whether a double just below it rounds up. */
static float flushed(float value) {
    return fabsf(value) <= FLT_MIN ? 0 : value;
}

sc_neighbor sc_neighbor_of(const sc_probe *probe, const sc_segment *segment) {
    foot core = foot_on_core(segment->line, probe->x, probe->y);
    double radius = segment->radius;
    float distance = flushed(sc_minf((float)(core.distance - radius), probe->radius));
    return (sc_neighbor){segment->number,
                         segment->id,
                         distance,
                         flushed(probe->radius - distance),
                         flushed((float)(core.x + core.nx * radius)),
                         flushed((float)(core.y + core.ny * radius)),
                         flushed((float)core.nx),
                         flushed((float)core.ny)};
}
