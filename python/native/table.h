/* Points the library's columns at NumPy arrays. */
#ifndef SEGCAST_PYTHON_TABLE_H
#define SEGCAST_PYTHON_TABLE_H

#include <nanobind/nanobind.h>
#include <segcast/segcast.h>

#include <memory>
#include <type_traits>

namespace nb = nanobind;

/* A view of a segcast._columns.Table: a dict of arrays, with a `count`. That dict keeps the arrays
 * alive. The Python side converts them and explains mistakes; this side only keeps memory safe. */
class Table {
  public:
    explicit Table(nb::handle source)
        : arrays(nb::cast<nb::dict>(source)), rows(nb::cast<size_t>(source.attr("count"))) {
    }

    [[nodiscard]] size_t count() const {
        return rows;
    }

    /* Column `part` of the array called `name`, if there is one. A const T marks an input. */
    template <class T>
    void bind(const char *name, Py_ssize_t part, T *&column, uint32_t &stride) const {
        column = static_cast<T *>(
            const_cast<void *>(locate(name, part, sizeof(T), std::is_const_v<T>, rows, stride)));
    }

    /* An array of `length` elements with no gaps, whatever the table's count. */
    template <class T> [[nodiscard]] T *packed(const char *name, size_t length) const {
        uint32_t stride = 0;
        const void *first = locate(name, 0, sizeof(T), std::is_const_v<T>, length, stride);
        require(stride == 0 || stride == sizeof(T));
        return static_cast<T *>(const_cast<void *>(first));
    }

  private:
    nb::dict arrays;
    size_t rows;

    static void require(bool holds) {
        if (!holds) {
            throw nb::value_error("an array does not have the layout that its column needs");
        }
    }

    const void *locate(const char *name, Py_ssize_t part, size_t size, bool input, size_t length,
                       uint32_t &stride) const {
        PyObject *array = PyDict_GetItemString(arrays.ptr(), name);
        if (array == nullptr) {
            return nullptr;
        }
        Py_buffer view;
        if (PyObject_GetBuffer(array, &view, PyBUF_STRIDES | (input ? 0 : PyBUF_WRITABLE)) != 0) {
            throw nb::python_error();
        }
        const std::unique_ptr<Py_buffer, decltype(&PyBuffer_Release)> held(&view, PyBuffer_Release);
        require(static_cast<size_t>(view.itemsize) == size &&
                (view.ndim == 2 ? part < view.shape[1] : view.ndim == 1 && part == 0));
        const Py_ssize_t step = view.shape[0] > 1 ? view.strides[0] : 0;
        require(static_cast<size_t>(view.shape[0]) == length || (input && view.shape[0] == 1));
        require(step >= 0 && static_cast<size_t>(step) < SEGCAST_CONSTANT);
        stride = step == 0 && length > 1 ? SEGCAST_CONSTANT : static_cast<uint32_t>(step);
        return static_cast<const char *>(view.buf) + (part > 0 ? part * view.strides[1] : 0);
    }
};

/* Binds `record.member` to one column of the array `name`, or to the array of its own name. */
#define BIND_PART(table, name, part, record, member)                                               \
    (table).bind(name, part, (record).member, (record).stride.member)
#define BIND(table, record, member) BIND_PART(table, #member, 0, record, member)
#define BIND_PAIR(table, name, record, first, second)                                              \
    (BIND_PART(table, name, 0, record, first), BIND_PART(table, name, 1, record, second))

template <class Record> void bind_ends(const Table &table, Record &record) {
    BIND_PAIR(table, "ends", record, ax, ay);
    BIND_PART(table, "ends", 2, record, bx);
    BIND_PART(table, "ends", 3, record, by);
    BIND(table, record, id);
    BIND(table, record, layers);
}

template <class Record> Record segment_columns_of(const Table &table) {
    Record record{};
    bind_ends(table, record);
    BIND(table, record, radius);
    BIND(table, record, one_sided);
    BIND_PAIR(table, "move", record, move_x, move_y);
    return record;
}

inline segcast_segments segments_of(nb::handle source) {
    const Table table(source);
    auto segments = segment_columns_of<segcast_segments>(table);
    segments.count = table.count();
    return segments;
}

inline segcast_hits hits_of(const Table &table) {
    segcast_hits hits{};
    BIND(table, hits, t);
    BIND(table, hits, segment);
    BIND(table, hits, id);
    BIND_PAIR(table, "point", hits, x, y);
    BIND_PAIR(table, "normal", hits, nx, ny);
    BIND_PAIR(table, "safe", hits, safe_x, safe_y);
    return hits;
}

/* What rays, bullets and probes have in common. */
template <class Record> Record filtered_points_of(const Table &table, const char *name) {
    Record record{};
    record.count = table.count();
    BIND_PAIR(table, name, record, x, y);
    BIND(table, record, radius);
    BIND(table, record, mask);
    BIND(table, record, ignore);
    BIND(table, record, ignore2);
    return record;
}

/* A grid's table has a row for each tile, and the other members as attributes. */
inline segcast_tiles tiles_of(nb::handle source) {
    const Table table(source);
    segcast_tiles tiles{};
    const auto take = [source](const char *name, auto &member) {
        member = nb::cast<std::remove_reference_t<decltype(member)>>(source.attr(name));
    };
    take("width", tiles.width);
    tiles.height = tiles.width > 0 ? table.count() / tiles.width : 0;
    take("origin_x", tiles.origin_x);
    take("origin_y", tiles.origin_y);
    take("tile_width", tiles.tile_width);
    take("tile_height", tiles.tile_height);
    take("unmerged", tiles.unmerged);
    take("solid_outside", tiles.solid_outside);
    const nb::object window = source.attr("window");
    tiles.window = {nb::cast<uint32_t>(window[0]), nb::cast<uint32_t>(window[1]),
                    nb::cast<uint32_t>(window[2]), nb::cast<uint32_t>(window[3])};
    BIND(table, tiles, solid);
    BIND(table, tiles, id);
    tiles.material_layers = table.packed<const uint32_t>("material_layers", 256);
    return tiles;
}

#endif
