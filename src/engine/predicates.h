/* A strip of one predicate over pairs of lines. A point is a line's start. */
#ifndef SEGCAST_ENGINE_PREDICATES_H
#define SEGCAST_ENGINE_PREDICATES_H

#include "engine/wave.h"
#include "exact/thin.h"

enum { SC_STRIP = 256 };

typedef enum sc_predicate { SC_SIDE, SC_LINE_CROSSES, SC_SEGMENTS_MEET } sc_predicate;

/* The columns ax, ay, bx and by. */
typedef struct sc_line_columns {
    float value[4][SC_STRIP + SC_PAD];
} sc_line_columns;

struct sc_predicates {
    sc_predicate kind;
    size_t count;
    sc_line_columns first, second; /* whole vectors can be read */
    int32_t answer[SC_STRIP + SC_PAD];
};

static inline sc_line sc_strip_line(const sc_line_columns *lines, size_t i) {
    return (sc_line){lines->value[0][i], lines->value[1][i], lines->value[2][i],
                     lines->value[3][i]};
}

static inline int32_t sc_decide(sc_predicate kind, sc_line first, sc_line second) {
    if (kind == SC_SIDE) {
        return sc_side(first, second.ax, second.ay);
    }
    return kind == SC_LINE_CROSSES ? sc_thin_line_crosses(first, second)
                                   : sc_thin_meet(first, second);
}

static inline void sc_decide_exactly(sc_predicates *strip, size_t i) {
    strip->answer[i] =
        sc_decide(strip->kind, sc_strip_line(&strip->first, i), sc_strip_line(&strip->second, i));
}

#endif
