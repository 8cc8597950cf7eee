/* Making, changing and reading back scenes. */
#include "module.h"

#include "scene.h"
#include "table.h"

namespace {

nb::tuple create(nb::handle walls, uint32_t mesh) {
    const segcast_segments segments = segments_of(walls);
    size_t bad = 0;
    segcast_scene_options options{};
    options.bad_index = &bad;
    options.mesh = mesh;
    segcast_scene *made = nullptr;
    const segcast_status status =
        without_gil([&] { return segcast_scene_create(&segments, &options, &made); });
    return nb::make_tuple(outcome(status, bad),
                          nb::cast(new Scene(made), nb::rv_policy::take_ownership));
}

/* Runs `call(scene, segments, bad_index)`, which may set *value. */
template <class Call>
nb::tuple change(Scene &scene, nb::handle walls, Call call, const uint32_t *value = nullptr) {
    const segcast_segments segments = segments_of(walls);
    size_t bad = 0;
    const segcast_status status =
        scene.change([&](segcast_scene *changed) { return call(changed, &segments, &bad); });
    return outcome(status, bad, value != nullptr ? *value : 0);
}

const uint32_t *numbers_of(const Table &table) {
    return table.packed<const uint32_t>("numbers", table.count());
}

nb::tuple set_moving(Scene &scene, nb::handle walls, bool keep_disabled) {
    return change(scene, walls,
                  keep_disabled ? segcast_scene_replace_moving : segcast_scene_set_moving);
}

nb::tuple update_moving(Scene &scene, nb::handle changes) {
    const uint32_t *numbers = numbers_of(Table(changes));
    return change(scene, changes, [&](auto *changed, auto *segments, size_t *bad) {
        return segcast_scene_update_moving(changed, numbers, segments, bad);
    });
}

nb::tuple add_chunk(Scene &scene, nb::handle walls) {
    uint32_t chunk = 0;
    const auto add = [&](auto *changed, auto *segments, size_t *bad) {
        return segcast_scene_add_chunk(changed, segments, &chunk, bad);
    };
    return change(scene, walls, add, &chunk);
}

nb::tuple replace_chunk(Scene &scene, uint32_t chunk, nb::handle walls) {
    return change(scene, walls, [&](auto *changed, auto *segments, size_t *bad) {
        return segcast_scene_replace_chunk(changed, chunk, segments, bad);
    });
}

nb::tuple remove_chunk(Scene &scene, uint32_t chunk) {
    return outcome(
        scene.change([&](auto *changed) { return segcast_scene_remove_chunk(changed, chunk); }), 0);
}

nb::tuple get_chunk(Scene &scene, uint32_t chunk) {
    uint32_t first = 0;
    size_t count = 0;
    const segcast_status status = scene.read_briefly(
        [&](auto *read) { return segcast_scene_get_chunk(read, chunk, &first, &count); });
    return nb::make_tuple(outcome(status, 0, count), first);
}

/* Sets one value for each number, or none if any number is unknown. */
template <auto set> nb::tuple set_each(Scene &scene, nb::handle source, const char *name) {
    const Table table(source);
    const uint32_t *numbers = numbers_of(table);
    const auto *values = table.packed<const uint32_t>(name, table.count());
    size_t bad = 0;
    const segcast_status status = scene.change([&](segcast_scene *changed) {
        for (bad = 0; bad < table.count(); bad++) {
            if (numbers[bad] >= SEGCAST_INVALID) { /* which reading back lets pass */
                return segcast_status{SEGCAST_BAD_INDEX};
            }
        }
        const segcast_segment_columns none{};
        segcast_status last =
            segcast_scene_get_segments(changed, numbers, table.count(), &none, &bad);
        for (size_t i = 0; i < table.count() && last == SEGCAST_OK; i++) {
            last = set(changed, numbers[i], values[i]);
        }
        return last;
    });
    return outcome(status, bad);
}

nb::tuple get_segments(Scene &scene, nb::handle out) {
    const Table table(out);
    const uint32_t *numbers = numbers_of(table);
    const auto columns = table.columns<segcast_segment_columns>();
    size_t bad = 0;
    const segcast_status status = scene.read([&](auto *read) {
        return segcast_scene_get_segments(read, numbers, table.count(), &columns, &bad);
    });
    return outcome(status, bad);
}

nb::tuple get_info(Scene &scene) {
    segcast_scene_info info{};
    scene.read_briefly([&](auto *read) { return segcast_scene_get_info(read, &info); });
    return nb::make_tuple(info.static_count, info.moving_count, info.chunk_count,
                          info.chunk_segment_count, info.bytes, info.index_bytes, info.mesh_bytes);
}

} // namespace

void define_scenes(nb::module_ &module) {
    module.def("create", create);
    nb::class_<Scene>(module, "Scene")
        .def("set_moving", set_moving)
        .def("update_moving", update_moving)
        .def("add_chunk", add_chunk)
        .def("replace_chunk", replace_chunk)
        .def("remove_chunk", remove_chunk)
        .def("get_chunk", get_chunk)
        .def("set_enabled", set_each<segcast_scene_set_enabled>)
        .def("set_layers", set_each<segcast_scene_set_layers>)
        .def("get_segments", get_segments)
        .def("get_info", get_info);
}
