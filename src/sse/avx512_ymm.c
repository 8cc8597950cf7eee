/* The avx512 back end's kernels of 8 lanes. */
#include "base/target.h"
#include "engine/kernels.h"

#if SC_X86
#include "sse/intrinsics.h"

SC_BEGIN_TARGET(SC_AVX512)
SC_KEEP_BRANCHES
#include "sse/ymm.h"

typedef __mmask8 vm;
#define MASK(op) _##op##_mask8
#include "sse/avx512.h"

#define BACKEND AVX512
#include "kernel/near/table.h"

#include "kernel/cast/predicates.h"
#include "kernel/sight/table.h"
#include "kernel/sight/wedge/table.h"
#include "kernel/view/fog/table.h"
#include "kernel/view/polygon/table.h"
SC_END_TARGET
#endif
