/* Checks on single arguments and values. */
#ifndef SEGCAST_BASE_CHECK_H
#define SEGCAST_BASE_CHECK_H

#include "base/column.h"
#include "base/geometry.h"

#include <math.h>

/* Leaves the calling function with the status of `call`, unless that is SEGCAST_OK. */
#define SC_TRY(call)                                                                               \
    do {                                                                                           \
        segcast_status sc_tried = (call);                                                          \
        if (SC_RARELY(sc_tried != SEGCAST_OK)) {                                                   \
            return sc_tried;                                                                       \
        }                                                                                          \
    } while (0)

/* False for NaN too. */
static inline bool sc_valid_coordinate(float value) {
    return fabsf(value) <= SEGCAST_MAX_COORDINATE;
}

static inline bool sc_valid_point(float x, float y) {
    return sc_valid_coordinate(x) && sc_valid_coordinate(y);
}

static inline bool sc_valid_line(sc_line line) {
    return sc_valid_point(line.ax, line.ay) && sc_valid_point(line.bx, line.by);
}

static inline bool sc_valid_radius(float value) {
    return value >= 0 && value <= SEGCAST_MAX_COORDINATE;
}

static inline segcast_status sc_check_prism(sc_prism prism) {
    if (!(prism.bottom <= prism.top) ||
        !(prism.bottom == -INFINITY || sc_valid_coordinate(prism.bottom)) ||
        !(prism.top == INFINITY || sc_valid_coordinate(prism.top))) {
        return SEGCAST_BAD_HEIGHT;
    }
    return sc_valid_radius(prism.density) ? SEGCAST_OK : SEGCAST_BAD_DENSITY;
}

/* Whether the elements of an output would overlap. */
static inline bool sc_bad_stride(uint32_t stride, size_t size) {
    return stride == SEGCAST_CONSTANT || (stride != 0 && stride < size);
}

/* The same for the output column `name` of a public struct, if it is wanted. */
#define SC_BAD_STRIDE(owner, name)                                                                 \
    ((owner)->name && sc_bad_stride((owner)->stride.name, sizeof *(owner)->name))

static inline void sc_report_index(size_t *bad_index, size_t index) {
    if (bad_index) {
        *bad_index = index;
    }
}

#endif
