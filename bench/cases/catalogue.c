/* Every workload's name and columns. */
#include "cases/cases.h"

#ifdef BENCH_BOX2D_VERSION
#define BOX2D_LABEL "Box2D " BENCH_BOX2D_VERSION
#else
#define BOX2D_LABEL "Box2D"
#endif

#define COLUMN(title, kind, subject, against)                                                      \
    { title, title, kind, subject, against }
/* Versions of Box2D differ so much in speed that its figures are shown with the one built in. */
#define VERSUS_BOX2D                                                                               \
    { "vs Box2D", "vs " BOX2D_LABEL, FIGURE_SPEEDUP, "segcast", "box2d" }
#define BOX2D_DIFFERS                                                                              \
    { "Box2D differs", BOX2D_LABEL " differs", FIGURE_DIFFER, "box2d", NULL }
#define OURS(title, kind) COLUMN(title, kind, "segcast", NULL)
#define PER_RAY OURS("ns/ray", FIGURE_NANOSECONDS)
#define PER_CALL OURS("ms", FIGURE_MILLISECONDS)
#define VERSUS(title, peers) COLUMN(title, FIGURE_SPEEDUP, "segcast", peers)
#define COST(title, candidate) COLUMN(title, FIGURE_COST, candidate, "segcast")
#define DIFFER(title, peer) COLUMN(title " differs", FIGURE_DIFFER, peer, NULL)
#define ALL_DIFFER DIFFER("Embree", "embree"), BOX2D_DIFFERS, DIFFER("Chipmunk", "chipmunk")
#define EACH_PEER                                                                                  \
    VERSUS("vs Embree", "embree"), VERSUS_BOX2D, VERSUS("vs Chipmunk", "chipmunk"), ALL_DIFFER
#define ON_SSE2 COLUMN("SSE2 vs Embree", FIGURE_SPEEDUP, "sse2", "embree")
#define TWO_THREADS COLUMN("two vs one", FIGURE_SPEEDUP, "two", "segcast")
#define RECORDED(title, kind) COLUMN(title, kind, NULL, NULL)
#define BYTES RECORDED("bytes/segment", FIGURE_AMOUNT)
#define COLUMNS(...) ((const table_column[]){__VA_ARGS__, {0}})

#define SUITE                                                                                      \
    COLUMNS(PER_RAY, VERSUS("vs Embree", "embree"), ON_SSE2, VERSUS_BOX2D,                         \
            VERSUS("vs Chipmunk", "chipmunk"), ALL_DIFFER)
#define AGAINST_LOOP COLUMNS(PER_RAY, VERSUS("vs loop", "plain"), DIFFER("loop", "plain"))
#define SMALL COLUMNS(PER_RAY, VERSUS("vs Embree", "embree"), DIFFER("Embree", "embree"))
#define PAIRS RECORDED("pairs", FIGURE_COUNT)
#define CROWD                                                                                      \
    COLUMNS(PER_CALL, PAIRS, VERSUS("vs Embree", "embree"), ON_SSE2,                               \
            VERSUS("vs own batch", "batch"), COST("with faces", "faces"), COST("with ids", "ids"), \
            DIFFER("Embree", "embree"))
#define AGAINST_BATCH COLUMNS(PER_CALL, PAIRS, VERSUS("vs own batch", "batch"))
#define GROWTH(few, many)                                                                          \
    COLUMNS(COLUMN(few ": ms", FIGURE_MILLISECONDS, "tenth", NULL),                                \
            OURS(many ": ms", FIGURE_MILLISECONDS),                                                \
            COLUMN("time growth", FIGURE_COST, "segcast", "tenth"),                                \
            RECORDED(few ": kB", FIGURE_AMOUNT), RECORDED(many ": kB", FIGURE_AMOUNT),             \
            RECORDED("memory growth", FIGURE_GROWTH))
#define SCANS                                                                                      \
    COLUMNS(PER_RAY, VERSUS("vs own batch", "batch"), VERSUS("vs Embree", "embree"),               \
            DIFFER("Embree", "embree"))
#define AGAINST_SCENE                                                                              \
    COLUMNS(PER_CALL, COLUMN("time", FIGURE_COST, "segcast", "baseline"),                          \
            RECORDED("memory", FIGURE_GROWTH))
#define MEMORY                                                                                     \
    COLUMNS(BYTES, RECORDED("with mesh", FIGURE_AMOUNT), RECORDED("by default", FIGURE_AMOUNT))

const workload workloads[] = {
    {"standard", "65,536 rays in one batch", run_standard, SUITE, 0},
    {"moved", "the same on other levels, turned and rescaled", run_moved, SUITE, 0},
    {"small-1", "the standard suite, one ray to a call", run_small, SMALL, 1},
    {"small-16", "the standard suite, 16 rays to a call", run_small, SMALL, 16},
    {"small-256", "the standard suite, 256 rays to a call", run_small, SMALL, 256},
    {"options", "time with filters or more outputs, against without", run_options,
     COLUMNS(PER_RAY, COST("masks and ids", "filters"), COST("all outputs", "outputs"),
             COST("safe points", "safe")),
     0},
    {"threads", "the standard suite on two threads, by the wall clock", run_threads,
     COLUMNS(PER_RAY, TWO_THREADS), 0},
    {"workspace", "time with a workspace, against without", run_workspace,
     COLUMNS(PER_CALL, COST("with workspace", "workspace")), 0},
    {"masked", "rays whose mask leaves out all the bodies, against a scene without them",
     run_masked, COLUMNS(PER_RAY, COST("with bodies", "bodies")), 0},
    {"tiles", "the standard loads on tile maps, in one batch and one ray to a call", run_tiles,
     COLUMNS(PER_RAY, VERSUS("vs grid walk", "grid"),
             COLUMN("singly: ns/ray", FIGURE_NANOSECONDS, "single", NULL),
             COLUMN("singly vs grid walk", FIGURE_SPEEDUP, "single", "grid"),
             DIFFER("grid walk", "grid")),
     0},
    {"flat-16", "16 segments with no index", run_flat, AGAINST_LOOP, 16},
    {"flat-64", "64 segments with no index", run_flat, AGAINST_LOOP, 64},
    {"flat-256", "256 segments with no index", run_flat, AGAINST_LOOP, 256},
    {"swarm", "50,000 thick bullets against a few circles, with no index", run_swarm, AGAINST_LOOP,
     0},
    {"frame-rays", "move 2,000 bodies and 100 doors, then cast 10,000 bullets", run_frame,
     COLUMNS(PER_CALL, VERSUS("vs fastest", "embree box2d chipmunk"), EACH_PEER), 0},
    {"frame-ricochet", "the same with thick bullets that bounce", run_frame,
     COLUMNS(PER_CALL, VERSUS("vs fastest sweeper", "box2d chipmunk"),
             COST("with motion", "motion"), EACH_PEER),
     1},
    {"crowd-all", "who sees whom among 4,096 agents", run_crowd, CROWD, 0},
    {"crowd-range", "the same with a limited range", run_crowd, CROWD, 1},
    {"teams", "2,500 observers with cones look at 2,500 targets, all with bodies", run_teams,
     COLUMNS(PER_CALL, PAIRS, VERSUS("vs fastest", "embree box2d chipmunk"),
             VERSUS("vs own batch", "batch"), COST("with radii", "radii"), ON_SSE2, EACH_PEER),
     0},
    {"heights-rays", "the standard loads among steps, lintels and blocks of many heights",
     run_heights, SMALL, 0},
    {"heights-crowd", "who sees whom among 4,096 agents there", run_heights,
     COLUMNS(PER_CALL, PAIRS, VERSUS("vs Embree", "embree"), VERSUS("vs own batch", "batch"),
             DIFFER("Embree", "embree")),
     1},
    {"cover-absorption",
     "absorption of rays in the town with 200 clouds, against summing all contacts", run_absorption,
     COLUMNS(PER_RAY, RECORDED("contacts", FIGURE_COUNT), VERSUS("vs all and a sum", "all"),
             DIFFER("the sum", "all")),
     0},
    {"cover-exposure",
     "exposure of the pairs of teams that see each other, against 16 rays to each", run_exposure,
     COLUMNS(OURS("ns/pair", FIGURE_NANOSECONDS), PAIRS, VERSUS("vs 16 rays", "fans"),
             DIFFER("the fan", "fans")),
     0},
    {"army",
     "sight lists for 20,000 agents against a uniform grid, and for 4,096 against the matrix",
     run_army,
     COLUMNS(PER_CALL, RECORDED("entries", FIGURE_COUNT), VERSUS("vs grid code", "grid"),
             COLUMN("against matrix", FIGURE_COST, "segcast", "matrix"),
             DIFFER("grid code", "grid")),
     0},
    {"squads", "the matrix of a few agents with a range, against a loop over pairs and a cast",
     run_squads,
     COLUMNS(OURS("ns/agent", FIGURE_NANOSECONDS), VERSUS("vs loop", "plain"),
             DIFFER("loop", "plain")),
     0},
    {"sight-small", "crowds of 16 to 1,024, against casting the pairs in view", run_sight_small,
     AGAINST_BATCH, 0},
    {"sight-soups", "4,096 agents in soups, against the same", run_sight_soups, AGAINST_BATCH, 0},
    {"sight-threads", "the crowd on two threads, by the wall clock", run_sight_threads,
     COLUMNS(PER_CALL, TWO_THREADS), 0},
    {"agents", "sight lists for 100,000 agents, against 10,000 at the same density", run_agents,
     GROWTH("10,000", "100,000"), 100000},
    {"million-agents", "the same for a million agents, against 100,000", run_agents,
     GROWTH("100,000", "1,000,000"), 1000000},
    {"polygons", "visibility polygons of 1,024 observers", run_polygons,
     COLUMNS(OURS("us/polygon", FIGURE_MICROSECONDS), RECORDED("vertices", FIGURE_AMOUNT),
             VERSUS("vs CGAL", "cgal"), COST("with range", "range"), COST("with faces", "faces"),
             DIFFER("CGAL", "cgal")),
     0},
    {"scans-64", "1,024 scans of 64 rays", run_scans, SCANS, 64},
    {"scans-360", "1,024 scans of 360 rays", run_scans, SCANS, 360},
    {"scans-1080", "1,024 scans of 1,080 rays", run_scans, SCANS, 1080},
    {"worlds", "scans in 4,096 small worlds and in 250 races, against vectorised loops", run_worlds,
     COLUMNS(PER_RAY, VERSUS("vs loop", "loop"), VERSUS("vs tuned loop", "tuned"),
             DIFFER("loop", "loop"), DIFFER("tuned loop", "tuned")),
     0},
    {"fog", "fog of war on 65,536 tiles, from observers with range 12", run_fog,
     COLUMNS(PER_CALL, RECORDED("lit", FIGURE_COUNT), VERSUS("vs shadowcasting", "grid"),
             DIFFER("shadowcasting", "grid")),
     0},
    {"solids", "inside and the way out for 3,000 points, against their nearest walls", run_solids,
     COLUMNS(OURS("ns/point", FIGURE_NANOSECONDS),
             COLUMN("against nearest", FIGURE_COST, "segcast", "nearest")),
     0},
    {"proximity", "the walls near 3,000 points", run_proximity,
     COLUMNS(OURS("ns/point", FIGURE_NANOSECONDS), RECORDED("found", FIGURE_COUNT), VERSUS_BOX2D,
             VERSUS("vs tile scan", "grid"), BOX2D_DIFFERS, DIFFER("tile scan", "grid")),
     0},
    {"chunks-replace", "replacing one of 64 chunks, with the mesh", run_chunks_replace,
     COLUMNS(PER_CALL, VERSUS("vs building whole", "whole"), COST("among 676 chunks", "larger")),
     0},
    {"chunks-queries", "64 chunks, against the same walls built whole", run_chunks_queries,
     AGAINST_SCENE, 0},
    {"chunks-aged", "chunks after 10,000 edits and a walk across the town, against fresh ones",
     run_chunks_queries, AGAINST_SCENE, 1},
    {"game", "a whole frame of examples/game, part by part", run_game,
     COLUMNS(RECORDED("mean ms", FIGURE_MILLISECONDS), RECORDED("worst ms", FIGURE_MILLISECONDS),
             RECORDED("worst against mean", FIGURE_GROWTH), OURS("batch ms", FIGURE_MILLISECONDS),
             COLUMN("Embree ms", FIGURE_MILLISECONDS, "embree", NULL)),
     0},
    {"hard", "awkward scenes, against Embree's robust mode", run_hard,
     COLUMNS(PER_RAY, VERSUS("vs Embree", "embree"), BYTES, DIFFER("Embree", "embree")), 0},
    {"cliffs", "unusual requests, against ordinary ones and the scalar reference", run_cliffs,
     COLUMNS(OURS("us", FIGURE_MICROSECONDS),
             COLUMN("ordinary: us", FIGURE_MICROSECONDS, "ordinary", NULL),
             COLUMN("against ordinary", FIGURE_COST, "segcast", "ordinary"),
             RECORDED("worst: us", FIGURE_AMOUNT), VERSUS("vs reference", "reference")),
     0},
    {"build", "making a scene with no mesh, against Embree's default build", run_build,
     COLUMNS(PER_CALL, OURS("ns/segment", FIGURE_NANOSECONDS), VERSUS("vs Embree", "embree"),
             COLUMN("with mesh: ns/segment", FIGURE_NANOSECONDS, "mesh", NULL),
             COST("with mesh", "mesh")),
     0},
    {"memory-maps", "the size of a scene of a map", run_memory, MEMORY, 0},
    {"memory-soups", "the size of a scene of a soup", run_memory, MEMORY, 1},
    {"scale", "soups of up to ten million segments, with no mesh", run_scale,
     COLUMNS(OURS("build ms", FIGURE_MILLISECONDS),
             COLUMN("vs a tenth", FIGURE_COST, "segcast", "tenth"), BYTES,
             COLUMN("ns/ray", FIGURE_NANOSECONDS, "cast", NULL),
             COLUMN("Mrays/s", FIGURE_MILLIONS, "cast", NULL)),
     0},
    {"leaks",
     "of a million rays aimed at the corners of closed rooms, those that get out, beside "
     "Embree, " BOX2D_LABEL " and Chipmunk",
     run_leaks, COLUMNS(RECORDED("escapes", FIGURE_COUNT)), 0}};

const size_t workload_count = COUNT_OF(workloads);
