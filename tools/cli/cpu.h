#ifndef SEGCAST_CLI_CPU_H
#define SEGCAST_CLI_CPU_H

typedef struct cpu_name {
    char text[128];
} cpu_name;

/* What the processor or the system calls it; failing that, "unknown". */
cpu_name cpu_describe(void);

#endif
