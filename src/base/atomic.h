/* The little that jobs share, in a form that MSVC's C compiler has too. */
#ifndef SEGCAST_BASE_ATOMIC_H
#define SEGCAST_BASE_ATOMIC_H

#include "base/compiler.h"

typedef struct sc_atomic {
    volatile long value;
} sc_atomic;

typedef struct sc_atomic_pointer {
    void *volatile value;
} sc_atomic_pointer;

#if defined(_MSC_VER) && !defined(__clang__)
static inline long sc_peek(const sc_atomic *atomic) {
    return __iso_volatile_load32((const volatile int *)&atomic->value);
}

static inline long sc_exchange(sc_atomic *atomic, long value) {
    return _InterlockedExchange(&atomic->value, value);
}

static inline long sc_fetch_add(sc_atomic *atomic, long value) {
    return _InterlockedExchangeAdd(&atomic->value, value);
}

static inline void sc_atomic_or_byte(void *byte, uint8_t bits) {
    _InterlockedOr8((volatile char *)byte, (char)bits);
}

static inline uint8_t sc_peek_byte(const void *byte) {
    return (uint8_t)__iso_volatile_load8((const volatile char *)byte);
}

static inline uint32_t sc_peek_word(const uint32_t *word) {
    return (uint32_t)__iso_volatile_load32((const volatile int *)word);
}

static inline void sc_poke_word(uint32_t *word, uint32_t value) {
    __iso_volatile_store32((volatile int *)word, (int)value);
}

static inline void *sc_peek_pointer(const sc_atomic_pointer *atomic) {
    return atomic->value;
}

static inline void *sc_exchange_pointer(sc_atomic_pointer *atomic, void *value) {
    return _InterlockedExchangePointer(&atomic->value, value);
}
#else
/* Orders nothing else. */
static inline long sc_peek(const sc_atomic *atomic) {
    return __atomic_load_n(&atomic->value, __ATOMIC_RELAXED);
}

static inline long sc_exchange(sc_atomic *atomic, long value) {
    return __atomic_exchange_n(&atomic->value, value, __ATOMIC_ACQ_REL);
}

static inline long sc_fetch_add(sc_atomic *atomic, long value) {
    return __atomic_fetch_add(&atomic->value, value, __ATOMIC_RELAXED);
}

static inline void *sc_peek_pointer(const sc_atomic_pointer *atomic) {
    return __atomic_load_n(&atomic->value, __ATOMIC_RELAXED);
}

static inline void *sc_exchange_pointer(sc_atomic_pointer *atomic, void *value) {
    return __atomic_exchange_n(&atomic->value, value, __ATOMIC_ACQ_REL);
}

/* Bytes, because the caller's bits need no alignment. */
static inline void sc_atomic_or_byte(void *byte, uint8_t bits) {
    __atomic_fetch_or((uint8_t *)byte, bits, __ATOMIC_RELAXED);
}

static inline uint8_t sc_peek_byte(const void *byte) {
    return __atomic_load_n((const uint8_t *)byte, __ATOMIC_RELAXED);
}

/* For a cache that several jobs may fill with the same value. */
static inline uint32_t sc_peek_word(const uint32_t *word) {
    return __atomic_load_n(word, __ATOMIC_RELAXED);
}

static inline void sc_poke_word(uint32_t *word, uint32_t value) {
    volatile uint32_t *shared = word;
    __atomic_store_n(shared, value, __ATOMIC_RELAXED);
}
#endif

#endif
