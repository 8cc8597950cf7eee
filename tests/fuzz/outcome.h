/* What must hold after any read. */
#ifndef SEGCAST_TESTS_OUTCOME_H
#define SEGCAST_TESTS_OUTCOME_H

#include "io/level.h"

/* A failure has one line of message and no rows. A success has no message, and values that the
 * library accepts and that can be written and read back. */
void require_sound_table(bool ok, const io_table *table, const io_report *report);

/* Reads the bytes as a level, and requires the same of its tables. */
bool read_sound_level(const uint8_t *data, size_t size, const char *wad_level, bool heights,
                      io_level *level);

#endif
