/* The table of back ends. The CPU and the environment are asked once; threads that race to ask
 * store the same answer. */
#include "engine/kernels.h"

#include "base/check.h"
#include "base/cpu.h"

#include <stdlib.h>

extern const sc_kernels sc_wasm_kernels;

enum { BACKEND_COUNT = SEGCAST_BACKEND_WASM + 1 };

static const char *const names[BACKEND_COUNT] = {"auto", "scalar", "portable", "sse2",
                                                 "avx2", "neon",   "wasm"};

sc_atomic sc_backend_choice;

const sc_kernels *const sc_built_kernels[BACKEND_COUNT] = {
    [SEGCAST_BACKEND_SCALAR] = &sc_scalar_kernels,
#if SC_PORTABLE
    [SEGCAST_BACKEND_PORTABLE] = &sc_portable_kernels,
#endif
#if SC_X86
    [SEGCAST_BACKEND_SSE2] = &sc_sse2_kernels,
    [SEGCAST_BACKEND_AVX2] = &sc_avx2_kernels,
#elif SC_ARM64
    [SEGCAST_BACKEND_NEON] = &sc_neon_kernels,
#elif SC_WASM
    [SEGCAST_BACKEND_WASM] = &sc_wasm_kernels,
#endif
};

static const segcast_backend fastest_first[] = {SEGCAST_BACKEND_AVX2,     SEGCAST_BACKEND_NEON,
                                                SEGCAST_BACKEND_SSE2,     SEGCAST_BACKEND_WASM,
                                                SEGCAST_BACKEND_PORTABLE, SEGCAST_BACKEND_SCALAR};

static bool can_run(segcast_backend backend) {
    static sc_atomic avx2; /* 0 until asked, then 1 or -1 */
    if (backend != SEGCAST_BACKEND_AVX2) {
        return sc_built_kernels[backend] != NULL;
    }
    if (sc_peek(&avx2) == 0) {
        sc_exchange(&avx2, sc_cpu_has_avx2() ? 1 : -1);
    }
    return sc_peek(&avx2) > 0;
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

segcast_status sc_find_kernels(segcast_backend backend, const sc_kernels **kernels) {
    if (backend == SEGCAST_BACKEND_AUTO) {
        SC_TRY(chosen(&backend));
    } else if (backend >= BACKEND_COUNT) {
        return SEGCAST_UNKNOWN_BACKEND;
    } else if (!can_run(backend)) {
        return SEGCAST_UNSUPPORTED_BACKEND;
    }
    *kernels = sc_built_kernels[backend];
    return SEGCAST_OK;
}
