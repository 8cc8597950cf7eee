/* The table of back ends. The CPU and the environment are asked once; threads that race to ask
 * store the same answer. */
#include "engine/kernels.h"

#include "base/check.h"
#include "base/cpu.h"

#include <stdlib.h>

enum { BACKEND_COUNT = SEGCAST_BACKEND_AVX512 + 1 };

static const char *const names[BACKEND_COUNT] = {"auto", "scalar", "portable", "sse2",
                                                 "avx2", "neon",   "wasm",     "avx512"};

static const segcast_backend fastest_first[] = {
    SEGCAST_BACKEND_AVX512, SEGCAST_BACKEND_AVX2,     SEGCAST_BACKEND_NEON,  SEGCAST_BACKEND_SSE2,
    SEGCAST_BACKEND_WASM,   SEGCAST_BACKEND_PORTABLE, SEGCAST_BACKEND_SCALAR};

sc_atomic sc_backend_choice;

#if SC_X86
#define EACH_NATIVE(DO, ...) DO(SSE2, __VA_ARGS__) DO(AVX2, __VA_ARGS__) DO(AVX512, __VA_ARGS__)
#elif SC_ARM64
#define EACH_NATIVE(DO, ...) DO(NEON, __VA_ARGS__)
#elif SC_WASM
#define EACH_NATIVE(DO, ...) DO(WASM, __VA_ARGS__)
#else
#define EACH_NATIVE(DO, ...)
#endif
#if SC_PORTABLE
#define EACH_BUILT(DO, ...)                                                                        \
    DO(SCALAR, __VA_ARGS__) DO(PORTABLE, __VA_ARGS__) EACH_NATIVE(DO, __VA_ARGS__)
#else
#define EACH_BUILT(DO, ...) DO(SCALAR, __VA_ARGS__) EACH_NATIVE(DO, __VA_ARGS__)
#endif

#define DECLARE(backend, type, family) extern const type SC_KERNELS(backend, family);
#define ENTER(backend, family) [SEGCAST_BACKEND_##backend] = &SC_KERNELS(backend, family),
#define FAMILY(type, table, family)                                                                \
    EACH_BUILT(DECLARE, type, family)                                                              \
    const type *const table[BACKEND_COUNT] = {EACH_BUILT(ENTER, family)}

FAMILY(sc_kernels, sc_cast_family, CAST);
FAMILY(sc_predicate_kernels, sc_predicate_family, PREDICATE);
FAMILY(sc_gather_kernels, sc_gather_family, GATHER);
FAMILY(sc_wedge_kernels, sc_wedge_family, WEDGE);
FAMILY(sc_sight_kernels, sc_sight_family, SIGHT);
FAMILY(sc_polygon_kernels, sc_polygon_family, POLYGON);
FAMILY(sc_scan_kernels, sc_scan_family, SCAN);
FAMILY(sc_fog_kernels, sc_fog_family, FOG);
FAMILY(sc_near_kernels, sc_near_family, NEAR);

static bool can_run(segcast_backend backend) {
    static sc_atomic level; /* 0 until asked */
    if (sc_peek(&level) == 0) {
        sc_exchange(&level, sc_cpu_level());
    }
    const long needed = backend == SEGCAST_BACKEND_AVX512 ? SC_CPU_AVX512
                        : backend == SEGCAST_BACKEND_AVX2 ? SC_CPU_AVX2
                                                          : SC_CPU_BASELINE;
    return sc_cast_family[backend] && sc_peek(&level) >= needed;
}

size_t segcast_backend_list(segcast_backend *backends, size_t capacity) {
    size_t count = 0;
    for (size_t i = 0; i < sizeof fastest_first / sizeof *fastest_first; i++) {
        if (can_run(fastest_first[i])) {
            if (backends && count < capacity) {
                backends[count] = fastest_first[i];
            }
            count++;
        }
    }
    return count;
}

const char *segcast_backend_name(segcast_backend backend) {
    return backend < BACKEND_COUNT ? names[backend] : NULL;
}

segcast_status segcast_backend_find(const char *name, segcast_backend *backend) {
    if (!name || !backend) {
        return SEGCAST_NULL_ARGUMENT;
    }
    for (segcast_backend i = 0; i < BACKEND_COUNT; i++) {
        if (strcmp(name, names[i]) == 0) {
            if (i != SEGCAST_BACKEND_AUTO && !can_run(i)) {
                return SEGCAST_UNSUPPORTED_BACKEND;
            }
            *backend = i;
            return SEGCAST_OK;
        }
    }
    return SEGCAST_UNKNOWN_BACKEND;
}

/* A back end, or a negative status. */
static SC_NOINLINE long choose(void) {
    const char *name = getenv("SEGCAST_BACKEND");
    segcast_backend backend = SEGCAST_BACKEND_AUTO;
    if (name && *name) {
        SC_TRY(segcast_backend_find(name, &backend));
    }
    if (backend == SEGCAST_BACKEND_AUTO) {
        segcast_backend_list(&backend, 1);
    }
    return (long)backend;
}

static inline segcast_status chosen(segcast_backend *backend) {
    long value = sc_peek(&sc_backend_choice);
    if (SC_RARELY(value == 0)) {
        value = choose();
        sc_exchange(&sc_backend_choice, value);
    }
    if (value < 0) {
        return (segcast_status)value;
    }
    *backend = (segcast_backend)value;
    return SEGCAST_OK;
}

segcast_status segcast_backend_chosen(segcast_backend *backend) {
    return backend ? chosen(backend) : SEGCAST_NULL_ARGUMENT;
}

segcast_status sc_find_backend(segcast_backend wanted, segcast_backend *found) {
    if (wanted == SEGCAST_BACKEND_AUTO) {
        return chosen(found);
    }
    if (wanted >= BACKEND_COUNT) {
        return SEGCAST_UNKNOWN_BACKEND;
    }
    *found = wanted;
    return can_run(wanted) ? SEGCAST_OK : SEGCAST_UNSUPPORTED_BACKEND;
}
