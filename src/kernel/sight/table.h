/* The sight kernels. */
#ifndef SEGCAST_KERNEL_SIGHT_TABLE_H
#define SEGCAST_KERNEL_SIGHT_TABLE_H

#include "kernel/sight/list_bits.h"
#include "kernel/sight/mark.h"
#include "kernel/sight/shadows.h"
#include "kernel/sight/transpose.h"
#include "kernel/sight/view_cull.h"

const sc_sight_kernels SC_KERNELS(BACKEND, SIGHT) = {
    crop_targets,        mark_targets,   cull_by_view,  shade_targets,
    hide_behind_circles, count_row_bits, list_row_bits, merge_transposed_square};

#endif
