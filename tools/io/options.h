/* What the user has said about the files. All zero is the default. */
#ifndef SEGCAST_IO_OPTIONS_H
#define SEGCAST_IO_OPTIONS_H

#include <stdbool.h>

typedef struct io_options {
    bool heights;    /* a WAD also gives steps and lintels, and its floors */
    bool open_doors; /* a WAD leaves out the two-sided lines that have no opening */
} io_options;

#endif
