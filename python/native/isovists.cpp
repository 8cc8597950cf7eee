/* Measures of visibility polygons, whose vertices are made a few observers at a time. */
#include "module.h"

#include "query.h"

#include <algorithm>
#include <cfloat>
#include <cmath>

namespace {

struct Vertex {
    float x, y;
    uint32_t segment;
};

struct Eye {
    double x, y, range;
};

struct Measures {
    double area = 0, perimeter = 0, occlusion = 0;
};

/* The angle of all the chords of the range. Turns are multiplied, for one atan2 in a quadrant. */
class Arcs {
  public:
    /* Takes a turn of under a quarter, as a vector of about unit length. */
    void add(double cos, double sin) {
        const double turned = x * cos - y * sin;
        y = x * sin + y * cos;
        x = turned;
        if (x <= 0) {
            *this = Arcs{angle()};
        }
    }

    [[nodiscard]] double angle() const {
        return y > 0 ? before + std::atan2(y, x) : before;
    }

    explicit Arcs(double angle = 0) : before(angle) {
    }

  private:
    double before, x = 1, y = 0;
};

/* A vertex at this distance is within a few floats of its true place. */
double slack_at(const Eye &eye, double distance) {
    return 8 * FLT_EPSILON * (std::abs(eye.x) + std::abs(eye.y) + distance);
}

/* An edge that lies on no segment is a shadow's, the cone's, the box's or a chord of the range. */
Measures measure(const Eye &eye, const Vertex *vertices, size_t count) {
    const double inner =
        std::isinf(eye.range) ? eye.range : std::max(eye.range - slack_at(eye, eye.range), 0.0);
    Measures sum;
    Arcs arcs;
    for (size_t i = 0; i < count; i++) {
        const Vertex &from = vertices[i], &to = vertices[i + 1 < count ? i + 1 : 0];
        const double px = from.x - eye.x, py = from.y - eye.y, qx = to.x - eye.x, qy = to.y - eye.y;
        const double cross = px * qy - py * qx, dot = px * qx + py * qy;
        const double p = px * px + py * py, q = qx * qx + qy * qy;
        const bool is_open = from.segment == SEGCAST_NONE && dot > 0;
        if (is_open && std::min(p, q) >= inner * inner) {
            const double scale = 1 / std::max(p, q);
            arcs.add(dot * scale, std::abs(cross) * scale);
            continue;
        }
        const double length = std::sqrt((qx - px) * (qx - px) + (qy - py) * (qy - py));
        if (is_open) {
            const double far = std::sqrt(std::max(p, q));
            sum.occlusion += std::abs(cross) <= slack_at(eye, far) * far ? length : 0;
        }
        sum.area += cross / 2;
        sum.perimeter += length;
    }
    if (const double angle = arcs.angle(); angle > 0) {
        sum.area += eye.range * eye.range * angle / 2;
        sum.perimeter += eye.range * angle;
    }
    return sum;
}

Eye eye_of(const segcast_agents &observers, size_t row) {
    const auto read = [row](const float *column, size_t stride) {
        float value = INFINITY;
        if (column != nullptr) { /* A stride is 0 only in a batch of one. */
            const size_t offset = stride == SEGCAST_CONSTANT ? 0 : row * stride;
            std::memcpy(&value, reinterpret_cast<const char *>(column) + offset, sizeof value);
        }
        return double{value};
    };
    return {read(observers.x, observers.stride.x), read(observers.y, observers.stride.y),
            read(observers.range, observers.stride.range)};
}

/* The polygons of one batch of observers, in room that the next batch uses again. */
class Batch {
  public:
    static constexpr size_t FIRST_OBSERVERS = 64, MOST_OBSERVERS = 8192, VERTICES = 1 << 19;

    explicit Batch(const nb::dict &given) {
        take_values(given, polygons);
        polygons.offsets = offsets.get();
        polygons.stride.x = polygons.stride.y = polygons.stride.segment = sizeof(Vertex);
    }

    segcast_status view(const segcast_scene *scene, const segcast_agents &observers,
                        const segcast_query_options *options) {
        segcast_status status = SEGCAST_NO_ROOM;
        for (size_t wanted = VERTICES; status == SEGCAST_NO_ROOM; wanted = count) {
            if (!reserve(2 * wanted)) { /* Jobs work in the spare half. */
                return SEGCAST_NO_MEMORY;
            }
            status = segcast_view(scene, &observers, &polygons, &count, options);
        }
        return status;
    }

    [[nodiscard]] Measures measures(const Eye &eye, size_t row) const {
        return measure(eye, vertices.get() + offsets[row], offsets[row + 1] - offsets[row]);
    }

    /* How many observers like the last `rows` would fill the room. */
    [[nodiscard]] size_t next_size(size_t rows) const {
        return std::clamp<size_t>(VERTICES / (count / std::max<size_t>(rows, 1) + 1), 1,
                                  std::min(8 * rows, MOST_OBSERVERS));
    }

  private:
    segcast_polygons polygons{};
    size_t count = 0;
    std::unique_ptr<size_t[]> offsets{new size_t[MOST_OBSERVERS + 1]};
    std::unique_ptr<Vertex[]> vertices;

    bool reserve(size_t capacity) {
        if (capacity > polygons.capacity) {
            vertices.reset(new (std::nothrow) Vertex[capacity]);
            if (!vertices) {
                return false;
            }
            polygons.capacity = capacity;
            polygons.x = &vertices[0].x;
            polygons.y = &vertices[0].y;
            polygons.segment = &vertices[0].segment;
        }
        return true;
    }
};

nb::tuple isovists(Scene &scene, nb::handle from, nb::handle out, const nb::dict &given) {
    const auto observers = batch_of<segcast_agents>(from);
    const Table table(out);
    auto *area = table.packed<double>("area", observers.count);
    auto *perimeter = table.packed<double>("perimeter", observers.count);
    auto *occlusion = table.packed<double>("occlusion", observers.count);
    Batch batch(given);
    return Query(given).run(scene, [&](auto *in, auto *options, size_t *) {
        segcast_status worst = SEGCAST_OK;
        size_t rows = Batch::FIRST_OBSERVERS;
        for (size_t first = 0; first < observers.count; rows = batch.next_size(rows)) {
            rows = std::min(rows, observers.count - first);
            const segcast_status status = batch.view(in, rows_of(observers, first, rows), options);
            if (status < 0) {
                return status;
            }
            worst = std::max(worst, status);
            for (size_t row = 0; row < rows; row++, first++) {
                const Measures found = batch.measures(eye_of(observers, first), row);
                area[first] = found.area;
                perimeter[first] = found.perimeter;
                occlusion[first] = found.occlusion;
            }
        }
        return worst;
    });
}

} // namespace

void define_isovists(nb::module_ &module) {
    module.def("isovists", isovists);
}
