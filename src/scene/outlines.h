/* Keeping a scene's outlines in step with its segments. */
#ifndef SEGCAST_SCENE_OUTLINES_H
#define SEGCAST_SCENE_OUTLINES_H

#include "index/solid/outline.h"

typedef struct sc_store sc_store;

/* Those of one call. Rings come first, by number, and then the loose ones, by prism. */
typedef struct sc_outlines {
    sc_solid_outline *all;
    uint32_t *members;
    sc_survey *surveys; /* by outline */
    uint32_t count;
    uint32_t room; /* in `all` */
    bool entered;  /* queries see them */
    bool any_open;
    bool only_solid; /* all are solid rings */
} sc_outlines;

/* Finds and indexes the outlines of some new static places. *out is NULL if there are none, or if
 * memory ran out, and then the result is false. */
bool sc_outlines_trace(sc_store *store, const sc_set *set, sc_range places, sc_outlines **out);
/* Lets queries see them. Their segments must be in the scene's indexes. NULL is allowed. */
void sc_outlines_enter(sc_store *store, sc_outlines *outlines);
/* NULL is allowed. */
void sc_outlines_destroy(sc_store *store, sc_outlines *outlines);
void sc_outlines_destroy_all(sc_store *store);

/* After a segment was switched, or given other layers. */
void sc_outlines_note_change(sc_store *store, const sc_set *set, uint32_t index);

/* Makes room for the outlines of any `capacity` moving segments, if these may bring faces or there
 * was room before. False if memory ran out. */
bool sc_outlines_admit_moving(sc_store *store, const segcast_segments *segments, size_t capacity);
/* These two follow a change of the moving set and its index. */
void sc_outlines_retrace_moving(sc_store *store);
void sc_outlines_update_moving(sc_store *store, sc_column numbers, const segcast_segments *changes);

#endif
