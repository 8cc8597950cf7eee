#include "io/report.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

void io_error(io_report *report, const char *format, ...) {
    if (report->error[0] != '\0') {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(report->error, sizeof report->error, format, arguments);
    va_end(arguments);
}

void io_warn(io_report *report, const char *format, ...) {
    char line[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);

    size_t used = strlen(report->warnings);
    if (used + strlen(line) + 2 <= sizeof report->warnings) {
        snprintf(report->warnings + used, sizeof report->warnings - used, "%s\n", line);
    }
}
