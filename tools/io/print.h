/* Numbers to decimal text, alike in every locale. */
#ifndef SEGCAST_IO_PRINT_H
#define SEGCAST_IO_PRINT_H

#include <stddef.h>
#include <stdint.h>

enum { IO_NUMBER_ROOM = 32 };

/* Each writes fewer than IO_NUMBER_ROOM characters, with no terminator, and returns how many. */
size_t io_print_whole(char *out, uint64_t value);
/* Few digits, which read back to the same bits. Whole numbers below 2^53 are written in full. */
size_t io_print_float(char *out, float value);
/* origin + value, in the fewest digits that give the same float when the origin is subtracted. If
 * a double has too few for that, it is rounded away from the origin, so that it stays off it. */
size_t io_print_from(char *out, double origin, float value);

#endif
