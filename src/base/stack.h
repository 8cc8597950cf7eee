/* A frame larger than a page could reach past the stack's guard page without touching it, and then
 * overwrite whatever lies beyond. Most compilers can touch each page of such a frame in turn. */
#ifndef SEGCAST_BASE_STACK_H
#define SEGCAST_BASE_STACK_H

#include "base/compiler.h"

/* No frame but one with an arena may be larger than this, the smallest page. */
enum { SC_PAGE_BYTES = 4096 };

/* Touches the next `bytes` of the stack from the top down, less than a page apart. */
void sc_touch_stack(size_t bytes);

/* Comes before the call of a function with an arena of `bytes` in its frame. The build defines
 * SEGCAST_PROBES_STACK if it has told the compiler to probe, and Windows' compilers always do.
 * WebAssembly has no guard pages. */
SC_INLINE void sc_probe_stack(size_t bytes) {
#if defined(SEGCAST_PROBES_STACK) || defined(_WIN32) || defined(__wasm__)
    (void)bytes;
#else
    sc_touch_stack(bytes + SC_PAGE_BYTES);
#endif
}

#endif
