/* The little that jobs share, in a form that MSVC's C compiler has too. */
#ifndef SEGCAST_CORE_ATOMIC_H
#define SEGCAST_CORE_ATOMIC_H

#include "core/compiler.h"

typedef struct sc_atomic {
    volatile long value;
} sc_atomic;

#if defined(_MSC_VER) && !defined(__clang__)
static inline long sc_peek(const sc_atomic *atomic) {
    return __iso_volatile_load32((const volatile int *)&atomic->value);
}

static inline long sc_exchange(sc_atomic *atomic, long value) {
    return _InterlockedExchange(&atomic->value, value);
}
#else
/* Orders nothing else. */
static inline long sc_peek(const sc_atomic *atomic) {
    return __atomic_load_n(&atomic->value, __ATOMIC_RELAXED);
}

static inline long sc_exchange(sc_atomic *atomic, long value) {
    return __atomic_exchange_n(&atomic->value, value, __ATOMIC_ACQ_REL);
}
#endif

/* A spin lock, for sections of a few microseconds that call nothing of the user's. */
static inline void sc_lock(sc_atomic *lock) {
    while (sc_exchange(lock, 1) != 0) {
        while (sc_peek(lock) != 0) {
        }
    }
}

static inline void sc_unlock(sc_atomic *lock) {
    sc_exchange(lock, 0);
}

#endif
