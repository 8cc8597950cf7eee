/* The fog kernels. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_TABLE_H
#define SEGCAST_KERNEL_VIEW_FOG_TABLE_H

#include "kernel/view/fog/fill.h"
#include "kernel/view/fog/shine.h"

static const sc_fog_kernels fog_kernels = {shine_light,  light_reaches, find_light_side,
                                           is_light_tip, fill_patch,    find_half_planes};

#endif
