/* The library computes with rounding to nearest and all exceptions masked, whatever state its
 * caller is in. */
#ifndef SEGCAST_BASE_FLOAT_STATE_H
#define SEGCAST_BASE_FLOAT_STATE_H

#include "base/compiler.h"
#include "base/target.h"

#include <stdbool.h>
#include <stdint.h>

#if SC_X86
#include <xmmintrin.h>

typedef uint32_t sc_float_state;

enum { SC_FLOAT_MODES = 0x7F80, SC_FLOAT_DEFAULT = 0x1F80 }; /* in MXCSR: rounding and masks */

static inline bool sc_float_state_is_default(void) {
    return (_mm_getcsr() & SC_FLOAT_MODES) == SC_FLOAT_DEFAULT;
}

static inline void sc_float_state_enter(sc_float_state *saved) {
    *saved = _mm_getcsr();
    _mm_setcsr((*saved & ~(uint32_t)SC_FLOAT_MODES) | SC_FLOAT_DEFAULT);
}

static inline void sc_float_state_leave(const sc_float_state *saved) {
    _mm_setcsr(*saved);
}
#else
#include <fenv.h>

typedef fenv_t sc_float_state;

static inline bool sc_float_state_is_default(void) {
    return fegetround() == FE_TONEAREST;
}

static inline void sc_float_state_enter(sc_float_state *saved) {
    feholdexcept(saved);
    fesetround(FE_TONEAREST);
}

static inline void sc_float_state_leave(const sc_float_state *saved) {
    fesetenv(saved);
}
#endif

/* The first statement of a public function, with a call of that same function. In any other state
 * than the default, it makes the call in the default one and returns the result. */
#define SC_IN_DEFAULT_FLOAT_STATE(call)                                                            \
    do {                                                                                           \
        if (SC_RARELY(!sc_float_state_is_default())) {                                             \
            sc_float_state sc_saved;                                                               \
            sc_float_state_enter(&sc_saved);                                                       \
            int32_t sc_result = (call);                                                            \
            sc_float_state_leave(&sc_saved);                                                       \
            return sc_result;                                                                      \
        }                                                                                          \
    } while (0)

#endif
