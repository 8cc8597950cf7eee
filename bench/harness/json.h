/* Tables as JSON, for report.py and other tools. docs/benchmarks.md describes the members. */
#ifndef BENCH_JSON_H
#define BENCH_JSON_H

#include "harness/machine.h"
#include "harness/table.h"

#include <stdio.h>

void json_write(FILE *out, const machine *here, const result_table *tables, size_t count);

#endif
