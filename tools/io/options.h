/* What the user has said about the files. All zero is the default. */
#ifndef SEGCAST_IO_OPTIONS_H
#define SEGCAST_IO_OPTIONS_H

#include <stdbool.h>

/* A table's coordinates are the user's less this point. */
typedef struct io_origin {
    double at[2];
} io_origin;

/* What the files of one run have in common. Starts zeroed. */
typedef struct io_frame {
    io_origin origin;
    bool is_placed;       /* the first table that has rows settles the origin */
    bool is_given;        /* unless the user has */
    double extent;        /* of that table, to judge rounding by */
    double coarse_reach;  /* how far out it has rows among which floats are too coarse */
    char length_unit[48]; /* the first that a file named */
} io_frame;

/* What to do with a line that may or may not be data. */
typedef enum io_doubt { IO_REFUSE, IO_READ, IO_SKIP } io_doubt;

typedef enum io_angles { IO_UNSAID, IO_DEGREES, IO_RADIANS, IO_COMPASS } io_angles;

typedef struct io_options {
    io_frame *frame; /* with NULL the origin is (0, 0) */
    char decimal;    /* '.' or ',', for numbers such as 1,200 */
    io_doubt doubtful;
    io_angles heading;
    bool heights;    /* a WAD also gives steps and lintels, and its floors */
    bool open_doors; /* a WAD leaves out the two-sided lines that have no opening */
} io_options;

#endif
