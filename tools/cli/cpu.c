#include "cli/cpu.h"

#include "io/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#if defined(__x86_64__) || defined(__i386__) || defined(_M_X64) || defined(_M_IX86)
#ifdef _MSC_VER
#include <intrin.h>
#else
#include <cpuid.h>
#endif

static void ask_cpu(unsigned leaf, unsigned words[4]) {
#ifdef _MSC_VER
    __cpuid((int *)words, (int)leaf);
#else
    __get_cpuid(leaf, &words[0], &words[1], &words[2], &words[3]);
#endif
}

static void look_up(cpu_name *name) {
    unsigned highest[4] = {0}, brand[3][4] = {{0}};
    ask_cpu(0x80000000, highest);
    for (unsigned i = 0; i < 3 && highest[0] >= 0x80000004; i++) {
        ask_cpu(0x80000002 + i, brand[i]);
    }
    memcpy(name->text, brand, sizeof brand);
}
#elif defined(__APPLE__)
#include <sys/sysctl.h>

static void look_up(cpu_name *name) {
    size_t size = sizeof name->text - 1;
    sysctlbyname("machdep.cpu.brand_string", name->text, &size, NULL, 0);
}
#elif defined(_WIN32)
static void look_up(cpu_name *name) {
    const char *identifier = getenv("PROCESSOR_IDENTIFIER");
    snprintf(name->text, sizeof name->text, "%s", identifier != NULL ? identifier : "");
}
#else
/* Linux on Arm often has no model name, only the numbers of the maker and the core. */
static void look_up(cpu_name *name) {
    FILE *file = fopen("/proc/cpuinfo", "r");
    if (file == NULL) {
        return;
    }
    char line[256], maker[16] = "?", part[16];
    while (name->text[0] == '\0' && fgets(line, sizeof line, file) != NULL) {
        if (sscanf(line, "model name : %127[^\n]", name->text) != 1 &&
            sscanf(line, "CPU implementer : %15s", maker) != 1 &&
            sscanf(line, "CPU part : %15s", part) == 1) {
            snprintf(name->text, sizeof name->text, "Arm implementer %s, part %s", maker, part);
        }
    }
    fclose(file);
}
#endif

cpu_name cpu_describe(void) {
    cpu_name raw = {{0}}, name = {"unknown"};
    look_up(&raw);
    io_text text = io_trim(io_text_of(raw.text));
    if (text.length > 0) {
        snprintf(name.text, sizeof name.text, "%.*s", (int)text.length, text.start);
    }
    return name;
}
