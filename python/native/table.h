/* Points the library's columns at NumPy arrays. */
#ifndef SEGCAST_PYTHON_TABLE_H
#define SEGCAST_PYTHON_TABLE_H

#include "members.h"

#include <nanobind/nanobind.h>

#include <array>
#include <cstring>
#include <type_traits>

namespace nb = nanobind;

inline bool same_name(const char *first, const char *second) {
    return first[0] == second[0] && std::strcmp(first, second) == 0;
}

inline void require_layout(bool holds) {
    if (!holds) {
        throw nb::value_error("an array does not have the layout that its column needs");
    }
}

/* Made once, since making it takes longer than the rest of a look-up. */
inline nb::handle count_name() {
    static PyObject *const name = PyUnicode_InternFromString("count");
    return name;
}

/* A view of a segcast._columns.Table: a dict of arrays, with a `count`. That dict keeps the arrays
 * alive. The Python side converts them and explains mistakes; this side only keeps memory safe. */
class Table {
  public:
    explicit Table(nb::handle source) : rows(nb::cast<size_t>(source.attr(count_name()))) {
        for (const auto [key, array] : nb::cast<nb::dict>(source)) {
            Py_buffer view;
            if (PyObject_GetBuffer(array.ptr(), &view, PyBUF_STRIDES) != 0) {
                throw nb::python_error();
            }
            const bool fits = add(nb::borrow<nb::str>(key).c_str(), view);
            PyBuffer_Release(&view);
            require_layout(fits);
        }
    }

    [[nodiscard]] size_t count() const {
        return rows;
    }

    /* The column called `name`, if there is one. A const T marks an input. */
    template <class T> void bind(const char *name, T *&column, uint32_t &stride) const {
        column = locate<T>(name, rows, stride);
    }

    /* A column of `length` elements with no gaps, whatever the table's count. */
    template <class T> [[nodiscard]] T *packed(const char *name, size_t length) const {
        uint32_t stride = 0;
        T *first = locate<T>(name, length, stride);
        require_layout(stride == 0 || stride == sizeof(T));
        return first;
    }

    /* A struct of the header, with each column that the table has. Offsets have another length. */
    template <class Record> [[nodiscard]] Record columns() const {
        Record record{};
        for_each_column(record, [&](const char *name, auto *&column, uint32_t &stride) {
            if (!same_name(name, "offsets")) {
                bind(name, column, stride);
            }
        });
        return record;
    }

  private:
    struct Column {
        const char *name;
        char *first;
        size_t length, size;
        Py_ssize_t step;
        bool writable;
    };

    /* The columns of an array with two axes. One with a single axis is the column of its name. */
    struct Group {
        const char *name;
        Py_ssize_t least_width;
        std::array<const char *, 4> parts;
    };
    static constexpr std::array<Group, 16> groups{{
        {"ends", 4, {"ax", "ay", "bx", "by"}},
        {"ends", 2, {"end_x", "end_y", "end_z"}},
        {"end", 2, {"end_x", "end_y"}},
        {"starts", 2, {"x", "y", "z"}},
        {"positions", 2, {"x", "y", "z"}},
        {"points", 2, {"x", "y"}},
        {"point", 2, {"x", "y", "z"}},
        {"deltas", 2, {"dx", "dy", "dz"}},
        {"delta", 2, {"dx", "dy", "dz"}},
        {"directions", 2, {"dx", "dy"}},
        {"normal", 2, {"nx", "ny", "nz"}},
        {"safe", 2, {"safe_x", "safe_y", "safe_z"}},
        {"move", 2, {"move_x", "move_y"}},
        {"facing", 2, {"facing_x", "facing_y"}},
        {"heading", 2, {"facing_x", "facing_y"}},
        {"pairs", 2, {"observer", "target"}},
    }};

    std::array<Column, 24> known;
    size_t known_count = 0, rows;

    bool add_part(const char *name, const Py_buffer &view, Py_ssize_t offset) {
        if (name == nullptr || known_count == known.size()) {
            return false;
        }
        known[known_count++] = {name,
                                static_cast<char *>(view.buf) + offset,
                                static_cast<size_t>(view.shape[0]),
                                static_cast<size_t>(view.itemsize),
                                view.shape[0] > 1 ? view.strides[0] : 0,
                                view.readonly == 0};
        return true;
    }

    bool add(const char *name, const Py_buffer &view) {
        if (view.ndim != 2) {
            return view.ndim == 1 && add_part(name, view, 0);
        }
        for (const Group &group : groups) {
            if (same_name(group.name, name) && view.shape[1] >= group.least_width) {
                bool fits = view.shape[1] <= 4;
                for (Py_ssize_t part = 0; fits && part < view.shape[1]; part++) {
                    fits = add_part(group.parts[static_cast<size_t>(part)], view,
                                    part * view.strides[1]);
                }
                return fits;
            }
        }
        return false;
    }

    void *locate(const char *name, size_t size, bool input, size_t length, uint32_t &stride) const {
        for (size_t i = 0; i < known_count; i++) {
            const Column &column = known[i];
            if (same_name(column.name, name)) {
                require_layout(column.size == size && (input || column.writable));
                require_layout(column.length == length || (input && column.length == 1));
                require_layout(column.step >= 0 &&
                               static_cast<size_t>(column.step) < SEGCAST_CONSTANT);
                const bool constant = column.step == 0 && length > 1;
                stride = constant ? SEGCAST_CONSTANT : static_cast<uint32_t>(column.step);
                return column.first;
            }
        }
        return nullptr;
    }

    template <class T> T *locate(const char *name, size_t length, uint32_t &stride) const {
        return static_cast<T *>(locate(name, sizeof(T), std::is_const_v<T>, length, stride));
    }
};

/* An input: segments, rays, agents and the like. */
template <class Record> Record batch_of(nb::handle source) {
    const Table table(source);
    auto record = table.columns<Record>();
    record.count = table.count();
    return record;
}

inline segcast_segments segments_of(nb::handle source) {
    return batch_of<segcast_segments>(source);
}

/* An output that is a list, with offsets for so many elements. */
template <class Record> Record list_of(nb::handle source, size_t elements) {
    const Table table(source);
    auto list = table.columns<Record>();
    list.capacity = table.count();
    list.offsets = table.packed<size_t>("offsets", elements + 1);
    return list;
}

/* Sets the struct's plain numbers that the dict names. */
template <class Record> void take_values(const nb::dict &values, Record &record) {
    for (const auto &item : values) {
        const char *key = nb::borrow<nb::str>(item.first).c_str();
        for_each_value(record, [&](const char *name, auto &member) {
            if (same_name(name, key)) {
                member = nb::cast<std::remove_reference_t<decltype(member)>>(item.second);
            }
        });
    }
}

/* A grid's table has a row for each tile, and 256 for materials. Its `members` are the numbers. */
inline segcast_tiles tiles_of(nb::handle source) {
    const Table table(source);
    auto tiles = table.columns<segcast_tiles>();
    take_values(nb::cast<nb::dict>(source.attr("members")), tiles);
    tiles.height = tiles.width > 0 ? table.count() / tiles.width : 0;
    tiles.material_layers = table.packed<const uint32_t>("material_layers", 256);
    tiles.material_bottom = table.packed<const float>("material_bottom", 256);
    tiles.material_top = table.packed<const float>("material_top", 256);
    tiles.material_density = table.packed<const float>("material_density", 256);
    return tiles;
}

/* The same columns, from that row on. */
template <class Record> Record from_row(Record record, size_t row) {
    for_each_column(record, [row](const char *, auto *&column, uint32_t stride) {
        using Pointer = std::remove_reference_t<decltype(column)>;
        using Byte =
            std::conditional_t<std::is_const_v<std::remove_pointer_t<Pointer>>, const char, char>;
        if (column != nullptr && stride != SEGCAST_CONSTANT) {
            const size_t step = stride != 0 ? stride : sizeof *column;
            column = reinterpret_cast<Pointer>(reinterpret_cast<Byte *>(column) + row * step);
        }
    });
    return record;
}

/* So many rows of an input. */
template <class Record> Record rows_of(const Record &record, size_t first, size_t count) {
    Record part = from_row(record, first);
    part.count = count;
    return part;
}

#endif
