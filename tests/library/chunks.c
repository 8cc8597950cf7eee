/* Chunks: adding, replacing and removing them, and reading segments back. */
#include "scene/store.h"
#include "support/agreement.h"
#include "support/edits.h"
#include "support/generate.h"
#include "support/mesh_check.h"
#include "support/shapes.h"

static void random_edits_agree_with_a_fresh_scene(void **state) {
    (void)state;
    enum { EDITS = 70 };
    static edited_scene edited;
    size_t most_levels = 0, most_grids = 0, outliers = 0;
    for (size_t round = 0; round < scaled(3); round++) {
        uint8_t choices[EDITS][EDIT_BYTES];
        for (size_t i = 0; i < sizeof choices; i++) {
            choices[i / EDIT_BYTES][i % EDIT_BYTES] = (uint8_t)random_word();
        }
        EXPECT_OK(edits_begin(&edited, choices[0], (segcast_allocator){0}));
        const sc_store *store = sc_store_of(edited.scene);
        for (size_t i = 1; i < EDITS; i++) {
            EXPECT_OK(edits_apply(&edited, choices[i]));
            EXPECT_NO_FAULT(record_fault(&edited));
            if (i % 3 == 0) {
                const size_t backend = i % 60 == 0 ? backend_count() - 1
                                                   : random_below(sc_maxz(backend_count() - 1, 1));
                EXPECT_NO_FAULT(answer_fault(&edited, backend_at(backend)));
            }
            most_levels = sc_maxz(most_levels, store->chunk_index.count);
            most_grids = sc_maxz(most_grids, store->chunk_index.levels[0].bvh.count);
            outliers += store->moving_index.parts[SC_OUTLIERS].count;
        }
        segcast_scene_destroy(edited.scene);
    }
    assert_true(most_levels > 1 && most_grids > 1 && outliers > 0);
}

static uint32_t add_chunk(segcast_scene *scene, const world *walls) {
    const segcast_segments laid = lay_walls(walls, 0, walls->wall_count, LAYOUT_PACKED);
    uint32_t chunk = 0;
    EXPECT_OK(segcast_scene_add_chunk(scene, &laid, &chunk, NULL));
    assert_true(chunk != 0 && chunk != SEGCAST_NONE);
    return chunk;
}

/* Ties among chunks do not go by number, so the flat reference gives only each t. */
static void chunks_of_any_scale_agree_with_the_reference(void **state) {
    (void)state;
    for (size_t round = 0; round < scaled(28); round++) {
        const world subject =
            generate_world((world_kind)(round % WORLD_KIND_COUNT), 200, 60, random_features());
        const caster asker = {.scene = temporary_scene(&(segcast_segments){0}),
                              .columns = COLUMNS_T_AND_SEGMENT};
        for (size_t first = 0, count; first < subject.wall_count; first += count) {
            count = sc_minz(1 + random_below(one_in(2) ? 3 : 40), subject.wall_count - first);
            const segcast_segments laid = lay_walls(&subject, first, count, LAYOUT_STRIDED);
            EXPECT_OK(segcast_scene_add_chunk(asker.scene, &laid, &(uint32_t){0}, NULL));
        }
        const uint32_t passing =
            add_chunk(asker.scene, (world[]){generate_world(random_kind(), 50, 0, 0)});
        EXPECT_OK(segcast_scene_remove_chunk(asker.scene, passing));
        const caster reference = make_reference(&subject, NULL);
        contact *wanted = cast_closest(&reference, &subject);
        const contact *got = cast_closest(&asker, &subject);
        for (size_t i = 0; i < subject.ray_count; i++) {
            assert_int_equal(bits_of(got[i].t), bits_of(wanted[i].t));
            assert_int_equal(got[i].segment >= SEGCAST_INVALID,
                             wanted[i].segment >= SEGCAST_INVALID);
        }
        caster scalar = asker;
        scalar.options.backend = SEGCAST_BACKEND_SCALAR;
        expect_closest(&scalar, &subject, got);
        release_to(0);
    }
}

/* Short walls in a square of 32. */
static world block_at(int column, int row, size_t count) {
    world made = world_with_room(count, 0);
    while (made.wall_count < count) {
        double x = 32 * column + random_real(0, 32);
        add_wall_from(&made, x, 32 * row + random_real(0, 32), 0.5);
    }
    return made;
}

static segcast_scene_info info_of(const segcast_scene *scene) {
    segcast_scene_info info;
    EXPECT_OK(segcast_scene_get_info(scene, &info));
    return info;
}

static void a_walking_window_keeps_one_grid_and_its_size(void **state) {
    (void)state;
    enum { SIDE = 6 };
    for (int direction = -1; direction <= 1; direction += 2) {
        const segcast_scene_options options = {.mesh = SEGCAST_MESH_OFF};
        segcast_scene *scene;
        EXPECT_OK(segcast_scene_create(&(segcast_segments){0}, &options, &scene));
        const sc_chunk_index *index = &sc_store_of(scene)->chunk_index;
        uint32_t chunks[SIDE][SIDE];
        size_t first_bytes = 0;
        double cell = 0;
        for (int column = 0; column < 10 * SIDE; column++) {
            for (int row = 0; row < SIDE; row++) {
                if (column >= SIDE) {
                    EXPECT_OK(segcast_scene_remove_chunk(scene, chunks[column % SIDE][row]));
                }
                world block = block_at(direction * column, row - direction * column / 4,
                                       40 + random_below(40));
                chunks[column % SIDE][row] = add_chunk(scene, &block);
            }
            assert_true(index->count == 1 && index->levels[0].bvh.count == 1);
            first_bytes = column < SIDE ? info_of(scene).bytes : first_bytes;
            cell = column < SIDE ? index->levels[0].bvh.nodes->pages->cell : cell;
            assert_true(index->levels[0].bvh.nodes->pages->cell == cell);
        }
        assert_in_range(info_of(scene).bytes, 0, first_bytes + first_bytes / 2);
        segcast_scene_destroy(scene);
    }
}

static void far_apart_chunks_take_few_levels_and_give_their_memory_back(void **state) {
    (void)state;
    enum { CHUNKS = 150, EACH = 100 };
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    uint32_t chunks[CHUNKS];
    for (int i = 0; i < CHUNKS; i++) {
        world block = block_at(i % 12 * 300, i / 12 * 300, EACH);
        chunks[i] = add_chunk(scene, &block);
        assert_in_range(sc_store_of(scene)->chunk_index.count, 1, 4);
    }
    const size_t full = info_of(scene).bytes;
    assert_in_range(full - info_of(scene).mesh_bytes, 0, 240 * CHUNKS * EACH);
    for (int i = CHUNKS; i-- > 1;) {
        EXPECT_OK(segcast_scene_remove_chunk(scene, chunks[i]));
    }
    assert_in_range(info_of(scene).bytes, 0, full / 20);
}

static void expect_stale(segcast_scene *scene, uint32_t chunk) {
    EXPECT_STATUS(segcast_scene_remove_chunk(scene, chunk), SEGCAST_BAD_CHUNK);
    EXPECT_STATUS(segcast_scene_replace_chunk(scene, chunk, &(segcast_segments){0}, NULL),
                  SEGCAST_BAD_CHUNK);
    EXPECT_STATUS(segcast_scene_get_chunk(scene, chunk, NULL, NULL), SEGCAST_BAD_CHUNK);
}

static void stale_and_unknown_handles_are_refused(void **state) {
    (void)state;
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    const world block = block_at(0, 0, 3), empty = block_at(0, 0, 0);
    expect_stale(scene, 1);
    const uint32_t gone = add_chunk(scene, &block), kept = add_chunk(scene, &empty);
    EXPECT_OK(segcast_scene_remove_chunk(scene, gone));
    for (int i = 0; i < 200; i++) {
        if (i == 100) { /* The handles that follow wrap round, past 0 and SEGCAST_NONE. */
            sc_store_of(scene)->chunk_table.last_handle = UINT32_MAX - 50;
        }
        const uint32_t chunk = add_chunk(scene, &block);
        assert_int_not_equal(chunk, kept);
        if (i < 100) {
            expect_stale(scene, gone);
        }
        if (i % 5 != 0) {
            EXPECT_OK(segcast_scene_remove_chunk(scene, chunk));
            expect_stale(scene, chunk);
        }
    }
    expect_stale(scene, 0);
    expect_stale(scene, SEGCAST_NONE);
    EXPECT_OK(segcast_scene_get_chunk(scene, kept, NULL, NULL));
    assert_int_equal(info_of(scene).chunk_count, 41);
}

static segcast_hit hit_along_x(const segcast_scene *scene) {
    segcast_hit hit;
    EXPECT_OK(
        segcast_closest_one(scene, 0, 0, 10, 0, SEGCAST_ALL_LAYERS, SEGCAST_NONE, &hit, NULL));
    return hit;
}

static void a_refused_change_leaves_the_chunk(void **state) {
    (void)state;
    float x[2] = {5, 7};
    const float low[2] = {-1, -1}, high[2] = {1, 1}, bad_motion[2] = {NAN, NAN};
    segcast_segments walls = {2, x, low, x, high, .move_x = bad_motion}; /* which is not read */
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    uint32_t chunk, other = 77, first;
    size_t bad_index = 0, count;
    EXPECT_OK(segcast_scene_add_chunk(scene, &walls, &chunk, NULL));
    x[0] = 2, x[1] = INFINITY;
    EXPECT_STATUS(segcast_scene_replace_chunk(scene, chunk, &walls, &bad_index),
                  SEGCAST_BAD_SEGMENT);
    assert_int_equal(bad_index, 1);
    EXPECT_STATUS(segcast_scene_add_chunk(scene, &walls, &other, NULL), SEGCAST_BAD_SEGMENT);
    EXPECT_STATUS(segcast_scene_add_chunk(scene, &walls, NULL, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_scene_add_chunk(NULL, &walls, &other, NULL), SEGCAST_NULL_ARGUMENT);
    EXPECT_STATUS(segcast_scene_replace_chunk(scene, chunk, NULL, NULL), SEGCAST_NULL_ARGUMENT);
    walls.count = SEGCAST_MAX_SEGMENTS - 1; /* Too many only with those that the scene has. */
    EXPECT_STATUS(segcast_scene_add_chunk(scene, &walls, &other, NULL), SEGCAST_TOO_MANY);
    assert_int_equal(other, 77);

    EXPECT_OK(segcast_scene_get_chunk(scene, chunk, &first, &count));
    const segcast_hit hit = hit_along_x(scene);
    assert_true(count == 2 && first >= SEGCAST_FIRST_CHUNK_SEGMENT);
    assert_true(hit.t == 0.5F && hit.segment == first && hit.id == SEGCAST_NONE);
}

static void only_segments_that_exist_are_read_or_switched(void **state) {
    (void)state;
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    const world block = block_at(0, 0, 3);
    const uint32_t gone = add_chunk(scene, &block), kept = add_chunk(scene, &block);
    uint32_t numbers[4] = {0, SEGCAST_NONE, SEGCAST_INVALID, 0}, id[4] = {9, 9, 9, 9};
    EXPECT_OK(segcast_scene_get_chunk(scene, kept, &numbers[0], NULL));
    EXPECT_OK(segcast_scene_get_chunk(scene, gone, &numbers[3], NULL));
    EXPECT_OK(segcast_scene_remove_chunk(scene, gone));
    float ax[4] = {9, 9, 9, 9};
    uint8_t enabled[4] = {9, 9, 9, 9};
    segcast_segment_columns columns = {.ax = ax, .id = id, .enabled = enabled};
    size_t bad_index = 0;
    EXPECT_STATUS(segcast_scene_get_segments(scene, numbers, 4, &columns, &bad_index),
                  SEGCAST_BAD_INDEX);
    assert_true(bad_index == 3 && ax[0] == 9);
    EXPECT_STATUS(segcast_scene_set_enabled(scene, numbers[3], 1), SEGCAST_BAD_INDEX);
    EXPECT_STATUS(segcast_scene_set_layers(scene, numbers[0] + 3, 1), SEGCAST_BAD_INDEX);

    EXPECT_OK(segcast_scene_get_segments(scene, numbers, 3, &columns, NULL));
    assert_true(ax[0] == block.walls[0].ax && enabled[0] == 1);
    for (size_t i = 1; i < 3; i++) {
        assert_true(ax[i] == 0 && id[i] == SEGCAST_NONE && enabled[i] == 0);
    }
    columns.stride.ax = 2;
    EXPECT_STATUS(segcast_scene_get_segments(scene, numbers, 3, &columns, NULL),
                  SEGCAST_BAD_STRIDE);
    EXPECT_STATUS(segcast_scene_get_segments(scene, NULL, 3, &columns, NULL),
                  SEGCAST_NULL_ARGUMENT);
}

static size_t mesh_bytes_with(uint32_t option, const world *walls) {
    const segcast_segments laid = lay_walls(walls, 0, walls->wall_count, LAYOUT_PACKED);
    segcast_scene *scene;
    EXPECT_OK(segcast_scene_create(&laid, &(segcast_scene_options){.mesh = option}, &scene));
    const segcast_scene_info info = info_of(scene);
    assert_true(option != SEGCAST_MESH_AUTO ||
                info.bytes <= sc_maxz(400 * walls->wall_count, 65536));
    segcast_scene_destroy(scene);
    return info.mesh_bytes;
}

/* Walls that all cross take much of the budget for their grid, and two vertices each. */
static world tangle(size_t count) {
    world made = world_with_room(count, 0);
    while (made.wall_count < count) {
        add_wall(&made, random_real(0, 900), random_real(0, 900), random_real(0, 900),
                 random_real(0, 900));
    }
    return made;
}

static void the_mesh_follows_its_option_and_its_limits(void **state) {
    (void)state;
    const world plain = block_at(0, 0, 100), costly = tangle(1000);
    assert_true(mesh_bytes_with(SEGCAST_MESH_AUTO, &plain) > 0);
    assert_int_equal(mesh_bytes_with(SEGCAST_MESH_OFF, &plain), 0);
    assert_int_equal(mesh_bytes_with(SEGCAST_MESH_AUTO, &costly), 0);
    assert_true(mesh_bytes_with(SEGCAST_MESH_ON, &costly) > 0);
    segcast_scene *scene;
    EXPECT_STATUS(
        segcast_scene_create(&(segcast_segments){0}, &(segcast_scene_options){.mesh = 3}, &scene),
        SEGCAST_BAD_OPTION);
}

/* Sparse at first, the chunks have an index that is large for their number. */
static void chunks_in_any_order_keep_the_mesh(void **state) {
    (void)state;
    segcast_scene *scene = temporary_scene(&(segcast_segments){0});
    for (size_t i = 0; i < 200; i++) {
        world crates = world_with_room(16, 0);
        const double x = 32 * random_int(0, 31), y = 32 * random_int(0, 31);
        for (int k = 0; k < 4; k++) {
            add_box(&crates, x + 8 * k, y + 8 * k, x + 8 * k + 1, y + 8 * k + 1);
        }
        add_chunk(scene, &crates);
        assert_true(info_of(scene).mesh_bytes > 0);
    }
}

/* The limit is lowered, so that the scene passes it and comes back. */
static void a_mesh_comes_back_a_share_at_a_time(void **state) {
    (void)state;
    enum { CHUNKS = 100, SIZE = 40, STILL = 900 };
    const world still = block_at(-1, 0, STILL);
    const segcast_segments laid = lay_walls(&still, 0, STILL, LAYOUT_PACKED);
    segcast_scene *scene = temporary_scene(&laid);
    sc_store *store = sc_store_of(scene);
    store->mesh_limit = STILL + CHUNKS * SIZE - 1;
    uint32_t chunks[CHUNKS];
    for (size_t i = 0; i < CHUNKS; i++) {
        assert_non_null(scene->mesh);
        chunks[i] = add_chunk(scene, (world[]){block_at((int)i, 0, SIZE)});
    }
    assert_null(scene->mesh);
    size_t drafting = 0;
    for (size_t edit = 0; !scene->mesh; edit++) {
        const size_t which = edit * 37 % CHUNKS;
        const world other = block_at((int)which, 0, SIZE / 8);
        const segcast_segments fewer = lay_walls(&other, 0, other.wall_count, LAYOUT_PACKED);
        EXPECT_OK(segcast_scene_replace_chunk(scene, chunks[which], &fewer, NULL));
        drafting += store->mesh_draft != NULL;
        assert_true(edit < CHUNKS);
    }
    assert_true(drafting >= 4);
    uint8_t *present = temporary(scene->chunks.count, 1);
    for (uint32_t i = 0; i < scene->chunks.count; i++) {
        present[i] = !(scene->chunks.flags[i] & SC_UNUSED);
    }
    EXPECT_NO_FAULT(mesh_fault(scene->mesh, present, false));
}

/* The seams round a window of a closed map have all layers. */
static void seams_do_not_keep_a_mask_from_skipping_chunks(void **state) {
    (void)state;
    static const uint8_t tiles[25] = {[12] = 1};
    world subject = world_with_room(16, 64);
    add_made_tiles(&subject, 16,
                   &(segcast_tiles){5, 5, tiles, .solid_outside = 1, .window = {1, 1, 3, 3},
                                    .material_layers = (const uint32_t[256]){0, 1}});
    for (size_t i = 0; i < 64; i++) {
        add_ray(&subject, 1.5, 2.5, 6, 2.5)->mask = 2;
    }
    world empty = world_with_room(0, 0);
    caster asker = make_caster(&empty, HELD_STATIC, LAYOUT_PACKED, NULL);
    add_walls_as_chunk(asker.scene, &subject, 0, subject.wall_count);
    assert_int_equal(asker.scene->indexes[1].layers, 1);
    for (size_t i = 0; i < 2 * backend_count(); i++) {
        asker.options.backend = backend_at(i / 2);
        asker.batch = i % 2;
        assert_true(fabsf(cast_absorption(&asker, &subject)[0] - 2) < 1e-5F);
    }
    float x = 5, y = 2.5F;
    EXPECT_OK(segcast_nearest_free(
        asker.scene, &(segcast_probes){1, &x, &y, .mask = &(const uint32_t){2}}, &x, &y, NULL));
    assert_true(x < 4 && x > 3.99F);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(random_edits_agree_with_a_fresh_scene),
        TEST(chunks_of_any_scale_agree_with_the_reference),
        TEST(a_walking_window_keeps_one_grid_and_its_size),
        TEST(far_apart_chunks_take_few_levels_and_give_their_memory_back),
        TEST(seams_do_not_keep_a_mask_from_skipping_chunks),
        TEST(stale_and_unknown_handles_are_refused),
        TEST(a_refused_change_leaves_the_chunk),
        TEST(only_segments_that_exist_are_read_or_switched),
        TEST(the_mesh_follows_its_option_and_its_limits),
        TEST(chunks_in_any_order_keep_the_mesh),
        TEST(a_mesh_comes_back_a_share_at_a_time),
    };
    return RUN_TESTS(tests);
}
