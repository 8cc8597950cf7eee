/* Tables as text, on standard output. */
#ifndef BENCH_PRINT_H
#define BENCH_PRINT_H

#include "harness/table.h"

void print_table(const result_table *results);

#endif
