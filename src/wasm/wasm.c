/* The wasm back end. A module cannot choose SIMD at run time, so it always has it. */
#include "base/target.h"
#include "engine/kernels.h"

#if SC_WASM
#include <wasm_simd128.h>

SC_BEGIN_TARGET("simd128")
#include "wasm/simd128.h"

#define BACKEND WASM
#include "kernel/kernels.h"
SC_END_TARGET
#endif
