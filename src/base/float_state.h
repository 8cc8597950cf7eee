/* The library computes with rounding to nearest and all exceptions masked, whatever state its
 * caller is in. Flush-to-zero stays as it is. In the default state a call may raise the sticky
 * flags, as any arithmetic does; in any other it restores them too, since on the x87 a flag that is
 * left raised would trap at the caller's next instruction. */
#ifndef SEGCAST_BASE_FLOAT_STATE_H
#define SEGCAST_BASE_FLOAT_STATE_H

#include "base/geometry.h"
#include "base/target.h"

#if defined(__GNUC__) || defined(__clang__)
#define SC_GNU_ASM 1
#else
#define SC_GNU_ASM 0
#endif

#if SC_X86
#include <xmmintrin.h>

/* 32-bit code returns floats through the x87, and MinGW's maths library computes on it. */
#if SC_GNU_ASM && (defined(__i386__) || defined(__MINGW32__))
#define SC_X87 1
#else
#define SC_X87 0
#endif

typedef struct sc_float_state {
    uint32_t mxcsr;
#if SC_X87
    uint32_t x87[7];
#elif defined(_M_IX86)
    unsigned int x87;
#endif
} sc_float_state;

/* The rounding mode and the masks, in MXCSR and in the x87's control word. */
enum {
    SC_FLOAT_MODES = 0x7F80,
    SC_FLOAT_DEFAULT = 0x1F80,
    SC_X87_MODES = 0xC3F,
    SC_X87_DEFAULT = 0x3F
};

static inline bool sc_float_state_is_default(void) {
#if SC_X87
    uint16_t control;
    __asm__ volatile("fnstcw %0" : "=m"(control));
    if ((control & SC_X87_MODES) != SC_X87_DEFAULT) {
        return false;
    }
#endif
    return (_mm_getcsr() & SC_FLOAT_MODES) == SC_FLOAT_DEFAULT;
}
#elif defined(__aarch64__) || defined(_M_ARM64) || defined(_M_ARM64EC)
#define SC_FPCR 1

typedef struct sc_float_state {
    uint64_t control, status;
} sc_float_state;

/* In FPCR: the rounding mode, the six trap bits, and the alternate handling of FEAT_AFP. */
enum { SC_FLOAT_MODES = 0xC09F06 };

static inline uint64_t sc_read_fpcr(void) {
#if SC_GNU_ASM
    uint64_t control;
    __asm__ volatile("mrs %0, fpcr" : "=r"(control));
    return control;
#else
    return (uint64_t)_ReadStatusReg(ARM64_FPCR);
#endif
}

static inline bool sc_float_state_is_default(void) {
    return (sc_read_fpcr() & SC_FLOAT_MODES) == 0;
}
#elif defined(__wasm__)
typedef char sc_float_state; /* WebAssembly has no other state. */

static inline bool sc_float_state_is_default(void) {
    return true;
}
#else
#include <fenv.h>

typedef fenv_t sc_float_state;

bool sc_float_state_is_default(void);
#endif

void sc_float_state_enter(sc_float_state *saved);
void sc_float_state_leave(const sc_float_state *saved);

/* Compilers take arithmetic to have no side effect, and may move it above a test of the state. No
 * load moves above this fence, and so no arithmetic on what is loaded. */
SC_INLINE void sc_fence_memory(void) {
#if SC_GNU_ASM
    __asm__ volatile("" ::: "memory");
#elif defined(_MSC_VER)
    _ReadWriteBarrier();
#endif
}

/* The same for an argument that came in a register. Even comparing it can trap, if it is a NaN. */
SC_INLINE float sc_fence_float(float value) {
#if SC_GNU_ASM && SC_X86
    __asm__ volatile("" : "+x"(value));
    return value;
#elif SC_GNU_ASM && defined(__aarch64__)
    __asm__ volatile("" : "+w"(value));
    return value;
#else
    volatile float fenced = value;
    return fenced;
#endif
}

SC_INLINE sc_line sc_fence_line(sc_line line) {
    return (sc_line){sc_fence_float(line.ax), sc_fence_float(line.ay), sc_fence_float(line.bx),
                     sc_fence_float(line.by)};
}

/* The first statement of a public function, with a call of that same function. In any other state
 * than the default, it makes the call in the default one and returns the result. Pass each float
 * argument through sc_fence_float after it. */
#define SC_IN_DEFAULT_FLOAT_STATE(call)                                                            \
    do {                                                                                           \
        if (SC_RARELY(!sc_float_state_is_default())) {                                             \
            sc_float_state sc_saved;                                                               \
            sc_float_state_enter(&sc_saved);                                                       \
            volatile int32_t sc_result = (call);                                                   \
            sc_float_state_leave(&sc_saved);                                                       \
            return sc_result;                                                                      \
        }                                                                                          \
        sc_fence_memory();                                                                         \
    } while (0)

#endif
