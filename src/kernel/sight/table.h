/* The sight kernels. */
#ifndef SEGCAST_KERNEL_SIGHT_TABLE_H
#define SEGCAST_KERNEL_SIGHT_TABLE_H

#include "engine/sight.h"
#include "kernel/sight/survey.h"

static const sc_sight_kernels sight_kernels = {notice_targets, survey_targets};

#endif
