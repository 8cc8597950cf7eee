/* Casts that pass what each bullet has already pierced in this frame. */
#ifndef SEGCAST_QUERY_FLY_PIERCE_H
#define SEGCAST_QUERY_FLY_PIERCE_H

#include "query/fly/batch.h"

/* Finds the first contact of each ray in the batch's wave, apart from those. Slot i belongs to
 * bullet owners[i]. */
void sc_cast_past_pierced(const sc_batch *batch, const uint16_t *owners);

/* Counts the batch's latest impact as one that its bullet pierces. */
void sc_note_pierce(sc_batch *batch);

#endif
