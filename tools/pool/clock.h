#ifndef SEGCAST_POOL_CLOCK_H
#define SEGCAST_POOL_CLOCK_H

/* Seconds since some fixed moment. It never runs backwards. */
double clock_seconds(void);

#endif
