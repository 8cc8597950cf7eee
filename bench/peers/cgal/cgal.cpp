// The only file that includes CGAL, which is slow to compile.
#include "peers/cgal/cgal.h"

#include <CGAL/Arr_segment_traits_2.h>
#include <CGAL/Arr_walk_along_line_point_location.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>
#include <CGAL/Triangular_expansion_visibility_2.h>
#include <CGAL/version.h>

#include <cmath>
#include <vector>

namespace {

using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
using Point = Kernel::Point_2;
using Arrangement = CGAL::Arrangement_2<CGAL::Arr_segment_traits_2<Kernel>>;
using Face = Arrangement::Face_const_handle;

struct Observer {
    Point place;
    Face face;
    bool is_on_wall;
};

struct Index {
    Arrangement walls;
    CGAL::Triangular_expansion_visibility_2<Arrangement, CGAL::Tag_false> visibility;
    std::vector<Observer> observers;
};

void arrange(Arrangement &out, const segcast_segments &walls, const segcast_polygons &clip) {
    const Kernel::Iso_rectangle_2 box(clip.box.low_x, clip.box.low_y, clip.box.high_x,
                                      clip.box.high_y);
    std::vector<Arrangement::Traits_2::Curve_2> curves;
    curves.reserve(walls.count + 4);
    for (int corner = 0; corner < 4; corner++) {
        curves.emplace_back(box[corner], box[corner + 1]);
    }
    for (size_t i = 0; i < walls.count; i++) {
        const Point a(walls.ax[i], walls.ay[i]), b(walls.bx[i], walls.by[i]);
        if (a != b) {
            curves.emplace_back(a, b);
        }
    }
    CGAL::insert(out, curves.begin(), curves.end());
}

// The shoelace formula, about the observer.
double area_of(Face polygon, const Point &eye) {
    double twice = 0;
    auto edge = polygon->outer_ccb();
    do {
        const auto a = edge->source()->point() - eye, b = edge->target()->point() - eye;
        twice += CGAL::to_double(CGAL::determinant(a, b));
    } while (++edge != polygon->outer_ccb());
    return twice / 2;
}

} // namespace

void *cgal_create(const segcast_segments *walls, const segcast_polygons *clip,
                  const segcast_agents *observers) {
    auto *index = new Index;
    arrange(index->walls, *walls, *clip);
    index->visibility.attach(index->walls);
    const CGAL::Arr_walk_along_line_point_location<Arrangement> locator(index->walls);
    for (size_t i = 0; i < observers->count; i++) {
        const Point place(observers->x[i], observers->y[i]);
        Face face;
        const bool is_in_face = CGAL::assign(face, CGAL::Object(locator.locate(place)));
        index->observers.push_back({place, face, !is_in_face});
    }
    return index;
}

void cgal_destroy(void *index) {
    delete static_cast<Index *>(index);
}

void cgal_view(void *index, double *areas) {
    const Index &level = *static_cast<const Index *>(index);
    Arrangement polygon;
    for (size_t i = 0; i < level.observers.size(); i++) {
        const Observer &eye = level.observers[i];
        const Face seen =
            eye.is_on_wall
                ? Face()
                : Face(level.visibility.compute_visibility(eye.place, eye.face, polygon));
        if (areas != nullptr) {
            areas[i] = eye.is_on_wall ? std::nan("") : area_of(seen, eye.place);
        }
    }
}

// It casts no rays, so it has no forms or modes.
const peer cgal_peer = {"cgal", CGAL_VERSION_STR, 0, nullptr, nullptr, nullptr, nullptr, nullptr};
