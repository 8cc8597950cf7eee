/* The user's text inside other formats. What is not a printable UTF-8 character becomes U+FFFD. */
#ifndef SEGCAST_CLI_ESCAPE_H
#define SEGCAST_CLI_ESCAPE_H

#include "cli/output.h"

void output_as_xml(output *out, const char *text);
/* With its quotes. */
void output_as_json(output *out, const char *text);
/* For a comment in CSV: with nothing that starts a line, or a cell that could be a formula. */
void output_as_line(output *out, const char *text);

#endif
