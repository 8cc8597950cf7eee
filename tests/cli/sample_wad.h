/* A small WAD, built in memory. */
#ifndef SEGCAST_TESTS_SAMPLE_WAD_H
#define SEGCAST_TESTS_SAMPLE_WAD_H

#include <stddef.h>

typedef struct sample_wad {
    unsigned char bytes[1024];
    size_t size;
    size_t directory; /* its offset */
} sample_wad;

/* E1M1 is in Doom's format: the triangle (-64, -32), (128, -32), (0, 300), a fourth linedef that is
 * two-sided, and a thing at (10, -20). MAP02 is in Hexen's: the triangle's second side, a two-sided
 * linedef, and a thing at (7, 8). Each level's lumps are its name, THINGS, LINEDEFS and VERTEXES;
 * MAP02 ends with BEHAVIOR. The things of E1M1 follow the 12 bytes of the header, and its linedefs
 * follow them.
 *
 * MAP03 has sectors: three squares of side 64 along x from the origin, from -8 to 128, from 48 to
 * 96, and shut at 48. Its east wall has only a back side. */
sample_wad sample_wad_make(void);

#endif
