/* The fog kernels. */
#ifndef SEGCAST_KERNEL_VIEW_FOG_TABLE_H
#define SEGCAST_KERNEL_VIEW_FOG_TABLE_H

#include "kernel/view/fog/search.h"
#include "kernel/view/fog/shade.h"
#include "kernel/view/fog/shine.h"

const sc_fog_kernels SC_KERNELS(BACKEND, FOG) = {
    keep_stops,       list_stops,  shine_light, light_reaches, fill_centres,
    search_round_eye, add_circles, shade_light, paint_patch,   read_tile_rows};

#endif
