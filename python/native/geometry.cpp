/* Proximity, the predicates, and making segments. */
#include "module.h"

#include "query.h"

namespace {

segcast_probes probes_of(nb::handle source) {
    return filtered_points_of<segcast_probes>(Table(source), "points");
}

segcast_neighbors neighbors_of(const Table &table) {
    segcast_neighbors neighbors{};
    BIND(table, neighbors, segment);
    BIND(table, neighbors, id);
    BIND(table, neighbors, distance);
    BIND(table, neighbors, depth);
    BIND_PAIR(table, "point", neighbors, x, y);
    BIND_PAIR(table, "normal", neighbors, nx, ny);
    return neighbors;
}

nb::tuple nearest(Scene &scene, nb::handle source, nb::handle out, const nb::dict &given) {
    const segcast_probes probes = probes_of(source);
    const segcast_neighbors neighbors = neighbors_of(Table(out));
    return Query(given).run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_nearest(in, &probes, &neighbors, options);
    });
}

nb::tuple overlaps(Scene &scene, nb::handle source, nb::handle out, const nb::dict &given) {
    const segcast_probes probes = probes_of(source);
    const Table table(out);
    segcast_overlap_list list{};
    list.capacity = table.count();
    list.offsets = table.packed<size_t>("offsets", probes.count + 1);
    list.neighbors = neighbors_of(table);
    BIND(table, list, probe);
    return Query(given).run(scene, [&](auto *in, auto *options, size_t *count) {
        return segcast_overlaps(in, &probes, &list, count, options);
    });
}

nb::tuple inside(Scene &scene, nb::handle source, nb::handle out, const nb::dict &given) {
    Query query(given);
    const segcast_probes probes = probes_of(source);
    auto *result = query.result<uint8_t>(out);
    return query.run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_inside(in, &probes, result, options);
    });
}

segcast_points points_of(nb::handle source) {
    const Table table(source);
    segcast_points points{};
    points.count = table.count();
    BIND_PAIR(table, "points", points, x, y);
    return points;
}

template <class T, auto second_of, auto call>
nb::tuple predicate(nb::handle first, nb::handle source, nb::handle out) {
    Query query{nb::dict()};
    const auto second = second_of(source);
    T *result = query.result<T>(out);
    return query.run(segments_of(first), [&](auto *segments, auto *options, size_t *) {
        return call(segments, &second, result, options);
    });
}

/* Runs `call(ax, ay, bx, by, row, x, y)` on each row of packed arrays. */
template <class Call> nb::tuple point_for_each(const Table &table, Call call) {
    const auto *ends = table.packed<const float>("ends", 4 * table.count());
    auto *out = table.packed<float>("out", 2 * table.count());
    for (size_t row = 0; row < table.count(); row++, ends += 4, out += 2) {
        const segcast_status status = call(ends[0], ends[1], ends[2], ends[3], row, out, out + 1);
        if (status != SEGCAST_OK) {
            return outcome(status, row);
        }
    }
    return outcome(SEGCAST_OK, 0);
}

nb::tuple normals(nb::handle source) {
    return point_for_each(Table(source),
                          [](float ax, float ay, float bx, float by, size_t, float *x, float *y) {
                              return segcast_normal(ax, ay, bx, by, x, y);
                          });
}

nb::tuple points_at(nb::handle source) {
    const Table table(source);
    const auto *t = table.packed<const float>("t", table.count());
    return point_for_each(table,
                          [t](float ax, float ay, float bx, float by, size_t row, float *x,
                              float *y) { return segcast_point_at(ax, ay, bx, by, t[row], x, y); });
}

/* Runs `call(buffer, count, bad_index)` without the GIL. */
template <class Call> nb::tuple make_segments(nb::handle out, Call call) {
    const Table table(out);
    segcast_segment_buffer buffer{};
    buffer.capacity = table.count();
    bind_ends(table, buffer);
    size_t count = 0, bad = 0;
    const segcast_status status = without_gil([&] { return call(&buffer, &count, &bad); });
    return outcome(status, bad, count);
}

nb::tuple from_tiles(nb::handle grid, nb::handle out) {
    const segcast_tiles tiles = tiles_of(grid);
    return make_segments(out, [&](auto *buffer, size_t *count, size_t *) {
        return segcast_segments_from_tiles(&tiles, buffer, count);
    });
}

nb::tuple from_paths(nb::handle vertices, nb::handle source, nb::handle out) {
    const segcast_points points = points_of(vertices);
    const Table table(source);
    segcast_paths paths{};
    paths.count = table.count();
    BIND(table, paths, length);
    BIND(table, paths, closed);
    return make_segments(out, [&](auto *buffer, size_t *count, size_t *bad) {
        return segcast_segments_from_paths(&points, &paths, buffer, count, bad);
    });
}

} // namespace

void define_geometry(nb::module_ &module) {
    module.def("nearest", nearest);
    module.def("overlaps", overlaps);
    module.def("inside", inside);
    module.def("side", predicate<int8_t, points_of, segcast_side_batch>);
    module.def("line_crosses", predicate<uint8_t, segments_of, segcast_line_crosses_batch>);
    module.def("segments_meet", predicate<uint8_t, segments_of, segcast_segments_meet_batch>);
    module.def("normals", normals);
    module.def("points_at", points_at);
    module.def("from_tiles", from_tiles);
    module.def("from_paths", from_paths);
}
