#include "base/stack.h"

enum { STEP = 3584 }; /* with a frame's other contents, less than the smallest page */

/* The callee reads the caller's array, so no compiler can shrink it or reuse the frame. */
static SC_NOINLINE unsigned char descend(const volatile unsigned char *above, size_t bytes,
                                         size_t at) {
    volatile unsigned char step[STEP];
    step[at] = above[at];
    if (bytes > (size_t)2 * STEP) {
        step[at] = descend(step, bytes - STEP, step[at]);
    }
    return step[at];
}

void sc_touch_stack(size_t bytes) {
    const volatile unsigned char zero = 0;
    descend(&zero, bytes, zero);
}
