/* The sse2 back end. */
#include "base/target.h"
#include "engine/kernels.h"

#if SC_X86
#include "sse/intrinsics.h"

#define SSE2(name) name
#include "sse/sse2.h"

#define BACKEND SSE2
#include "kernel/kernels.h"
#endif
