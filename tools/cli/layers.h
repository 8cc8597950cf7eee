/* What a picture shows: walls, rays with their contacts, and agents with what they see. */
#ifndef SEGCAST_CLI_LAYERS_H
#define SEGCAST_CLI_LAYERS_H

#include "cli/answers.h"
#include "cli/canvas.h"

void draw_walls(const canvas *c, const io_table *walls);
bool draw_rays(const canvas *c, const query *q, const io_table *rays, io_report *report);
bool draw_agents(const canvas *c, const query *q, const io_table *crowd, io_report *report);

#endif
