/* The neon back end. */
#include "base/target.h"
#include "engine/kernels.h"

#if SC_ARM64
#include "neon/neon.h"

#include "base/contraction.h"
#define BACKEND NEON
#include "kernel/kernels.h"
#endif
