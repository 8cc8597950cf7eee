/* What a bullet passes. A passage is counted where it begins, which the geometry alone tells, so
 * nothing need be remembered from frame to frame. */
#ifndef SEGCAST_QUERY_FLY_PIERCE_H
#define SEGCAST_QUERY_FLY_PIERCE_H

#include "query/fly/meeting.h"

/* Whether a contact with a layer that can be pierced begins a passage in this frame. */
bool sc_begins_passage(const sc_world *world, const sc_bullet *bullet, const sc_meeting *met);

/* Whether the bullet has dealt with a segment already, on its present leg. */
bool sc_has_passed(const sc_world *world, const sc_bullet *bullet, const sc_segment *segment);

#endif
