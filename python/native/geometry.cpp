/* Proximity, the predicates, and making segments. */
#include "module.h"

#include "query.h"

#include <algorithm>
#include <cmath>

namespace {

nb::tuple nearest(Scene &scene, nb::handle source, nb::handle out, const nb::dict &given) {
    const auto probes = batch_of<segcast_probes>(source);
    const auto neighbors = Table(out).columns<segcast_neighbors>();
    return Query(given).run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_nearest(in, &probes, &neighbors, options);
    });
}

nb::tuple overlaps(Scene &scene, nb::handle source, nb::handle out, const nb::dict &given) {
    const auto probes = batch_of<segcast_probes>(source);
    const auto list = list_of<segcast_overlap_list>(out, probes.count);
    return Query(given).run(scene, [&](auto *in, auto *options, size_t *count) {
        return segcast_overlaps(in, &probes, &list, count, options);
    });
}

nb::tuple inside(Scene &scene, nb::handle source, nb::handle out, const nb::dict &given) {
    Query query(given);
    const auto probes = batch_of<segcast_probes>(source);
    auto *result = query.result<uint8_t>(out);
    return query.run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_inside(in, &probes, result, options);
    });
}

nb::tuple nearest_free(Scene &scene, nb::handle source, nb::handle out, const nb::dict &given) {
    Query query(given);
    const auto probes = batch_of<segcast_probes>(source);
    const auto place = query.point_result(out);
    return query.run(scene, [&](auto *in, auto *options, size_t *) {
        return segcast_nearest_free(in, &probes, place[0], place[1], options);
    });
}

template <class T, class Second, auto call>
nb::tuple predicate(nb::handle first, nb::handle source, nb::handle out) {
    Query query{nb::dict()};
    const auto second = batch_of<Second>(source);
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

/* An angle's cosine and sine. One within `slack` of a multiple of 45 degrees, relative to its size,
 * gets that direction exactly. */
std::array<double, 2> direction_of(double angle, double slack) {
    constexpr double half = 0.70710678118654752, eighths_per_radian = 1.2732395447351627;
    constexpr std::array<double, 8> cosines{1, half, 0, -half, -1, -half, 0, half};
    const double eighths = angle * eighths_per_radian, whole = std::rint(eighths);
    if (std::abs(eighths - whole) <= slack * std::min(std::abs(whole), 64.0)) {
        const auto turn = static_cast<size_t>(std::fmod(whole, 8) + 8);
        return {cosines[turn % 8], cosines[(turn + 6) % 8]};
    }
    return {std::cos(angle), std::sin(angle)};
}

nb::tuple unit_vector(double angle, double slack) {
    const auto [x, y] = direction_of(angle, slack);
    return nb::make_tuple(x, y);
}

void unit_vectors(nb::handle source, double slack) {
    const Table table(source);
    const auto *angles = table.packed<const double>("angles", table.count());
    auto *out = table.packed<double>("out", 2 * table.count());
    for (size_t row = 0; row < table.count(); row++) {
        std::copy_n(direction_of(angles[row], slack).begin(), 2, out + 2 * row);
    }
}

/* Runs `call(buffer, count, bad_index)` without the GIL. */
template <class Call> nb::tuple make_segments(nb::handle out, Call call) {
    const Table table(out);
    auto buffer = table.columns<segcast_segment_buffer>();
    buffer.capacity = table.count();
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
    const auto points = batch_of<segcast_points>(vertices);
    const auto paths = batch_of<segcast_paths>(source);
    return make_segments(out, [&](auto *buffer, size_t *count, size_t *bad) {
        return segcast_segments_from_paths(&points, &paths, buffer, count, bad);
    });
}

} // namespace

void define_geometry(nb::module_ &module) {
    module.def("nearest", nearest);
    module.def("overlaps", overlaps);
    module.def("inside", inside);
    module.def("nearest_free", nearest_free);
    module.def("side", predicate<int8_t, segcast_points, segcast_side_batch>);
    module.def("line_crosses", predicate<uint8_t, segcast_segments, segcast_line_crosses_batch>);
    module.def("segments_meet", predicate<uint8_t, segcast_segments, segcast_segments_meet_batch>);
    module.def("normals", normals);
    module.def("points_at", points_at);
    module.def("unit_vector", unit_vector);
    module.def("unit_vectors", unit_vectors);
    module.def("from_tiles", from_tiles);
    module.def("from_paths", from_paths);
}
