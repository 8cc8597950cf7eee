#include "query/view/outline/edge.h"

static void exact_c(sc_point eye, const sc_edge *edge, sc_exact *c) {
    sc_line start = sc_edge_start(eye, edge);
    sc_exact_cross(&start, &edge->line, c);
}

static bool leads_to_an_end(sc_point eye, const sc_edge *edge, sc_line way) {
    sc_point from = sc_edge_eye(eye, edge);
    const sc_line line = edge->line;
    return way.ax == from.x && way.ay == from.y &&
           ((way.bx == line.ax && way.by == line.ay) || (way.bx == line.bx && way.by == line.by));
}

int sc_depth_order_exactly(sc_point eye, const sc_edge *first, const sc_edge *second, sc_line way) {
    /* Most ties are corners, where one side test is enough. */
    if (first->kind == second->kind) {
        bool ends_first = leads_to_an_end(eye, first, way);
        bool ends_second = leads_to_an_end(eye, second, way);
        if (ends_first) {
            return ends_second ? 0 : sc_side(second->line, way.bx, way.by);
        }
        if (ends_second) {
            return -sc_side(first->line, way.bx, way.by);
        }
    }
    sc_exact c1, c2, across1, across2;
    exact_c(eye, first, &c1);
    exact_c(eye, second, &c2);
    sc_exact_cross(&way, &first->line, &across1);
    sc_exact_cross(&way, &second->line, &across2);
    return sc_exact_compare_products(&c1, &across2, &c2, &across1);
}

/* Lines 1 and 2 cross at x = (c2 s1 - c1 s2) / (s1 x s2), and s1 x s2 > 0. So c0 - x x s0 has the
 * sign of c0 (s1 x s2) + c1 (s2 x s0) + c2 (s0 x s1). */
int sc_order_at_crossing(sc_point eye, const sc_edge *edge, const sc_edge *before,
                         const sc_edge *after) {
    const sc_edge *edges[5] = {edge, before, after, edge, before};
    double sum = 0, size = 0;
    for (size_t i = 0; i < 3; i++) {
        sc_plane plane = sc_plane_of(eye, edges[i]);
        sc_offset next = sc_direction(edges[i + 1]->line), last = sc_direction(edges[i + 2]->line);
        sum += plane.c * sc_cross(next, last);
        size += plane.c_size * sc_cross_size(next, last);
    }
    if (fabs(sum) > size * 0x1p-49) {
        return sc_sign(sum);
    }
    sc_exact c[3], turn[3];
    for (size_t i = 0; i < 3; i++) {
        exact_c(eye, edges[i], &c[i]);
        sc_exact_cross(&edges[i + 1]->line, &edges[i + 2]->line, &turn[i]);
    }
    return sc_sign(sc_exact_sum_products(c, turn, 3));
}

static sc_offset exact_numerator(sc_point eye, const sc_edge *before, const sc_edge *after) {
    sc_exact c[2], x[2], y[2];
    exact_c(eye, after, &c[0]);
    exact_c(eye, before, &c[1]);
    sc_exact_difference(before->line.bx, before->line.ax, &x[0]);
    sc_exact_difference(after->line.ax, after->line.bx, &x[1]);
    sc_exact_difference(before->line.by, before->line.ay, &y[0]);
    sc_exact_difference(after->line.ay, after->line.by, &y[1]);
    return (sc_offset){sc_exact_sum_products(c, x, 2), sc_exact_sum_products(c, y, 2)};
}

sc_offset sc_edge_crossing(sc_point eye, const sc_edge *before, const sc_edge *after) {
    sc_plane p = sc_plane_of(eye, before), q = sc_plane_of(eye, after);
    sc_offset over = {q.c * p.along.x - p.c * q.along.x, q.c * p.along.y - p.c * q.along.y};
    double size = q.c_size * sc_larger_axis(p.along.x, p.along.y) +
                  p.c_size * sc_larger_axis(q.along.x, q.along.y);
    if (sc_larger_axis(over.x, over.y) < size * 0x1p-10) {
        over = exact_numerator(eye, before, after);
    }
    double under = sc_cross_value(before->line, after->line);
    return (sc_offset){over.x / under, over.y / under};
}
