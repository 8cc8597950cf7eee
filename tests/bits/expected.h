/* The one hash that every compiler, platform and back end must give. Change it only together with a
 * deliberate change to an answer, or to the samples. */
#ifndef SEGCAST_BITS_EXPECTED_H
#define SEGCAST_BITS_EXPECTED_H

#define EXPECTED_HASH 0xF01FC1FCBE629F27ULL

#endif
