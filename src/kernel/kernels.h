/* Every SIMD algorithm, over whichever vector layer was included before this file. */
#ifndef SEGCAST_KERNEL_KERNELS_H
#define SEGCAST_KERNEL_KERNELS_H

#include "kernel/cast.h"
#include "kernel/decide.h"
#include "kernel/describe.h"
#include "kernel/load.h"
#include "kernel/notice.h"
#include "kernel/survey.h"

#define SC_KERNELS                                                                                 \
    { load_wave, cast_wave, describe_wave, decide_strip, notice_targets, survey_targets }

#endif
