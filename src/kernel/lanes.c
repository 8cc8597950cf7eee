#include "kernel/lanes.h"

/* The product spreads the bits a nibble apart, and the remainder adds the nibbles. */
#define COUNT(bits) ((((bits)*0x08040201ULL >> 3) & 0x11111111U) % 15)

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__
#define SHIFT(place) (56 - 8 * (place))
#else
#define SHIFT(place) (8 * (place))
#endif

#define LANE(bits, lane)                                                                           \
    ((((bits) >> (lane)) & 1ULL) * (lane) << SHIFT(COUNT((bits) % (1 << (lane)))))
#define LIST(b)                                                                                    \
    (LANE(b, 1) | LANE(b, 2) | LANE(b, 3) | LANE(b, 4) | LANE(b, 5) | LANE(b, 6) | LANE(b, 7))

#define FOUR(entry, b) entry(b), entry((b) + 1), entry((b) + 2), entry((b) + 3)
#define SIXTEEN(entry, b)                                                                          \
    FOUR(entry, b), FOUR(entry, (b) + 4), FOUR(entry, (b) + 8), FOUR(entry, (b) + 12)
#define QUARTER(entry, b)                                                                          \
    SIXTEEN(entry, b), SIXTEEN(entry, (b) + 16), SIXTEEN(entry, (b) + 32), SIXTEEN(entry, (b) + 48)
#define TABLE(entry) QUARTER(entry, 0), QUARTER(entry, 64), QUARTER(entry, 128), QUARTER(entry, 192)

const uint64_t sc_lane_lists[256] = {TABLE(LIST)};
const uint8_t sc_lane_counts[256] = {TABLE(COUNT)};
