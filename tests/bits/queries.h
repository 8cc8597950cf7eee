/* Between them, these put a sample through every query, and hash all that comes back. */
#ifndef SEGCAST_BITS_QUERIES_H
#define SEGCAST_BITS_QUERIES_H

#include "digest.h"
#include "sample.h"

void digest_casts(digest *sum, const sample *input, segcast_backend backend);
void digest_bullets(digest *sum, const sample *input, segcast_backend backend);
void digest_sight(digest *sum, const sample *input, segcast_backend backend);
void digest_geometry(digest *sum, const sample *input, segcast_backend backend);

#endif
