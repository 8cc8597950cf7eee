/* A line in each lane. A vector layer includes this once it has named its types. */
#ifndef SEGCAST_KERNEL_LINES_H
#define SEGCAST_KERNEL_LINES_H

typedef struct vf_line {
    vf ax, ay, bx, by;
} vf_line;

typedef struct vd_line {
    vd ax, ay, bx, by;
} vd_line;

#endif
