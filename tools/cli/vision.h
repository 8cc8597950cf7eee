/* Agents in a picture, and the four ways to show what they see. */
#ifndef SEGCAST_CLI_VISION_H
#define SEGCAST_CLI_VISION_H

#include "cli/canvas.h"
#include "cli/cells.h"

void draw_agents(const canvas *c, const io_table *crowd);

/* Cones, which in a crowd are cut short, and sight lines. */
bool draw_sight(const canvas *c, const query *q, const io_table *crowd, io_report *report);
/* Whole polygons. */
bool draw_views(const canvas *c, const query *q, const io_table *crowd, io_report *report);
bool draw_scans(const canvas *c, const query *q, const io_table *crowd, size_t beams,
                io_report *report);
void draw_fog(const canvas *c, const cells *fog);

#endif
