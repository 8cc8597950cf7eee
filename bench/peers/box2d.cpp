// Box2D 2.4's dynamic tree and shapes, used directly: that spares it the fixtures and the virtual
// calls of a b2World. Walls and bodies have a tree each, so that motion never degrades the walls'.
#include "peers/peer.h"

#include <box2d/b2_distance.h>
#include <box2d/box2d.h>

#include <algorithm>
#include <cstdio>
#include <random>
#include <utility>
#include <vector>

namespace {

struct Index {
    peer_world world{};
    b2DynamicTree wall_tree, body_tree;
    std::vector<b2EdgeShape> walls;
    std::vector<b2CircleShape> bodies; // grown by the rays' radius
    std::vector<int32> body_proxies;
    const uint8_t *door_open = nullptr;
};

const b2Transform identity(b2Vec2(0, 0), b2Rot(0));

b2AABB box_of(const b2Shape &shape, float margin) {
    b2AABB box;
    shape.ComputeAABB(&box, identity, 0);
    box.lowerBound -= b2Vec2(margin, margin);
    box.upperBound += b2Vec2(margin, margin);
    return box;
}

bool is_open_door(const Index &index, size_t wall) {
    const size_t first_door = index.walls.size() - index.world.door_count;
    return wall >= first_door && index.door_open != nullptr &&
           index.door_open[wall - first_door] != 0;
}

bool sweep(const b2EdgeShape &wall, const b2RayCastInput &ray, float radius,
           b2RayCastOutput *contact) {
    b2ShapeCastInput input;
    input.proxyA.Set(&wall, 0);
    input.proxyB.Set(&ray.p1, 1, radius);
    input.transformA = identity;
    input.transformB = identity;
    input.translationB = ray.p2 - ray.p1;
    b2ShapeCastOutput output;
    if (!b2ShapeCast(&output, &input) || output.lambda > ray.maxFraction) {
        return false;
    }
    *contact = {output.normal, output.lambda};
    return true;
}

// One ray on its way through the two trees.
class Ray {
  public:
    Ray(const Index &searched, const peer_job &asked, size_t number)
        : index(searched), job(asked), ray(number) {
    }

    void cast() {
        b2RayCastInput input = {{job.x[ray], job.y[ray]}, {job.end_x[ray], job.end_y[ray]}, 1};
        if (input.p1 != input.p2) { // Box2D does not allow a ray of no length
            index.wall_tree.RayCast(this, input);
            input.maxFraction = reach();
            among_bodies = true;
            if (!index.bodies.empty() && input.maxFraction > 0) {
                index.body_tree.RayCast(this, input);
            }
        }
        peer_answer(&job, ray, segment, closest.fraction, closest.normal.x, closest.normal.y);
    }

    float RayCastCallback(const b2RayCastInput &input, int32 proxy) {
        b2RayCastOutput contact;
        const uint32_t hit =
            among_bodies ? test_body(input, proxy, &contact) : test_wall(input, proxy, &contact);
        if (hit == SEGCAST_NONE) {
            return -1;
        }
        segment = hit;
        closest = contact;
        return reach();
    }

  private:
    // How much of the ray is still of interest.
    float reach() const {
        return job.blocked != nullptr && segment != SEGCAST_NONE ? 0 : closest.fraction;
    }

    uint32_t test_wall(const b2RayCastInput &input, int32 proxy, b2RayCastOutput *contact) const {
        const auto *wall = static_cast<const b2EdgeShape *>(index.wall_tree.GetUserData(proxy));
        const auto number = static_cast<uint32_t>(wall - index.walls.data());
        const float radius = index.world.ray_radius;
        const bool hit = !is_open_door(index, number) &&
                         (radius > 0 ? sweep(*wall, input, radius, contact)
                                     : wall->b2EdgeShape::RayCast(contact, input, identity, 0));
        return hit ? number : SEGCAST_NONE;
    }

    uint32_t test_body(const b2RayCastInput &input, int32 proxy, b2RayCastOutput *contact) const {
        const auto *body = static_cast<const b2CircleShape *>(index.body_tree.GetUserData(proxy));
        const auto number = static_cast<uint32_t>(index.walls.size()) +
                            static_cast<uint32_t>(body - index.bodies.data());
        if (peer_ignores(&job, ray, number)) {
            return SEGCAST_NONE;
        }
        // Box2D's ray test passes over a circle that holds the start.
        if (b2DistanceSquared(input.p1, body->m_p) <= body->m_radius * body->m_radius) {
            *contact = {input.p1 - body->m_p, 0};
            return number;
        }
        return body->b2CircleShape::RayCast(contact, input, identity, 0) ? number : SEGCAST_NONE;
    }

    const Index &index;
    const peer_job &job;
    size_t ray;
    bool among_bodies = false;
    uint32_t segment = SEGCAST_NONE;
    b2RayCastOutput closest = {{0, 0}, 1};
};

void cast(void *state, const peer_job *job) {
    for (size_t ray = 0; ray < job->count; ray++) {
        Ray(*static_cast<const Index *>(state), *job, ray).cast();
    }
}

// The tree grows one leaf at a time, so its quality depends on their order. On real maps both of
// these beat the order of the file.
enum Order : size_t { shuffled, along_a_z_curve, order_count };
const char *const order_names[] = {"shuffled", "along a Z curve"};

uint32_t z_key(const b2Vec2 &point, const b2AABB &bounds) {
    const b2Vec2 size = bounds.upperBound - bounds.lowerBound, offset = point - bounds.lowerBound;
    const float scale = 65535 / std::max({size.x, size.y, b2_epsilon});
    const auto x = static_cast<uint32_t>(offset.x * scale);
    const auto y = static_cast<uint32_t>(offset.y * scale);
    uint32_t key = 0;
    for (uint32_t bit = 0; bit < 16; bit++) {
        key |= (x >> bit & 1U) << 2 * bit | (y >> bit & 1U) << (2 * bit + 1);
    }
    return key;
}

// Returns each shape's proxy.
template <typename Shape>
std::vector<int32> fill(b2DynamicTree &tree, std::vector<Shape> &shapes, float margin,
                        size_t order) {
    b2AABB bounds = {{b2_maxFloat, b2_maxFloat}, {-b2_maxFloat, -b2_maxFloat}};
    for (const Shape &shape : shapes) {
        bounds.Combine(box_of(shape, margin));
    }
    std::minstd_rand random;
    std::vector<std::pair<size_t, size_t>> queue;
    for (size_t i = 0; i < shapes.size(); i++) {
        const size_t keys[] = {random(), z_key(box_of(shapes[i], margin).GetCenter(), bounds)};
        queue.emplace_back(keys[order], i);
    }
    std::sort(queue.begin(), queue.end());
    std::vector<int32> proxies(shapes.size());
    for (const auto &entry : queue) {
        Shape &shape = shapes[entry.second];
        proxies[entry.second] = tree.CreateProxy(box_of(shape, margin), &shape);
    }
    return proxies;
}

void *create(const peer_world *world, size_t order, char *name, size_t name_size) {
    std::snprintf(name, name_size, "tree filled %s", order_names[order]);
    auto *index = new Index;
    index->world = *world;
    const segcast_segments &walls = world->walls;
    index->walls.resize(walls.count);
    for (size_t i = 0; i < walls.count; i++) {
        index->walls[i].SetTwoSided({walls.ax[i], walls.ay[i]}, {walls.bx[i], walls.by[i]});
    }
    fill(index->wall_tree, index->walls, world->ray_radius, order);
    index->bodies.resize(world->body_count);
    for (size_t i = 0; i < world->body_count; i++) {
        b2CircleShape &body = index->bodies[i];
        body.m_p.Set(world->body_x[i], world->body_y[i]);
        body.m_radius = world->body_radius + world->ray_radius;
    }
    index->body_proxies = fill(index->body_tree, index->bodies, 0, order);
    return index;
}

void destroy(void *state) {
    delete static_cast<Index *>(state);
}

// The tree stretches a box along its motion, and leaves it alone until the body is out of it.
void update(void *state, const peer_frame *frame) {
    Index &index = *static_cast<Index *>(state);
    index.door_open = frame->door_open;
    for (size_t i = 0; i < index.bodies.size(); i++) {
        b2CircleShape &body = index.bodies[i];
        const b2Vec2 before = body.m_p;
        body.m_p.Set(frame->body_x[i], frame->body_y[i]);
        index.body_tree.MoveProxy(index.body_proxies[i], box_of(body, 0), body.m_p - before);
    }
}

// One point's search of the walls' tree.
class Probe {
  public:
    Probe(const Index &searched, const peer_near_job &asked, size_t number)
        : index(searched), job(asked), point(asked.x[number], asked.y[number]) {
    }

    // Looks in a square that doubles until it holds the answer.
    void find_nearest(size_t number, float first_reach) {
        for (float reach = std::min(first_reach, job.radius);;
             reach = std::min(2 * reach, job.radius)) {
            search(reach);
            if (nearest != SEGCAST_NONE || reach == job.radius) {
                break;
            }
        }
        job.segment[number] = nearest;
        job.distance[number] = b2Sqrt(limit);
    }

    // Returns where the next point's list starts.
    size_t list(size_t first) {
        entry = first;
        search(job.radius);
        return entry;
    }

    bool QueryCallback(int32 proxy) {
        const auto *wall = static_cast<const b2EdgeShape *>(index.wall_tree.GetUserData(proxy));
        const b2Vec2 edge = wall->m_vertex2 - wall->m_vertex1, offset = point - wall->m_vertex1;
        const float along =
            b2Clamp(b2Dot(offset, edge) / (edge.LengthSquared() + 1e-30F), 0.F, 1.F);
        const float square = (offset - along * edge).LengthSquared();
        const auto number = static_cast<uint32_t>(wall - index.walls.data());
        if (square <= limit && job.offsets == nullptr) {
            limit = square;
            nearest = number;
        } else if (square <= limit && entry < job.capacity) {
            job.segment[entry] = number;
            job.distance[entry++] = b2Sqrt(square);
        }
        return true;
    }

  private:
    void search(float reach) {
        limit = reach * reach;
        index.wall_tree.Query(this, {point - b2Vec2(reach, reach), point + b2Vec2(reach, reach)});
    }

    const Index &index;
    const peer_near_job &job;
    b2Vec2 point;
    float limit = 0; // a squared distance
    uint32_t nearest = SEGCAST_NONE;
    size_t entry = 0;
};

template <int first_reach> void find_nearest(void *state, const peer_near_job *job) {
    for (size_t i = 0; i < job->count; i++) {
        Probe(*static_cast<const Index *>(state), *job, i).find_nearest(i, first_reach);
    }
}

void list_near(void *state, const peer_near_job *job) {
    job->offsets[0] = 0;
    for (size_t i = 0; i < job->count; i++) {
        job->offsets[i + 1] =
            Probe(*static_cast<const Index *>(state), *job, i).list(job->offsets[i]);
    }
}

const peer_near_mode near_modes[] = {{"squares from 1", 0, false, find_nearest<1>},
                                     {"squares from 2", 0, false, find_nearest<2>},
                                     {"squares from 4", 0, false, find_nearest<4>},
                                     {"one square", 0, true, list_near},
                                     {nullptr, 0, false, nullptr}};

const peer_mode modes[] = {{"single rays", 1, cast}, {nullptr, 0, nullptr}};

} // namespace

const peer box2d_peer = {"box2d", BENCH_BOX2D_VERSION, order_count, create, destroy, update,
                         modes,   near_modes};
