// A C++11 program that knows segcast only by its header.
#include <segcast/segcast.h>

#include <array>
#include <memory>

int main() {
    const float x = 1, low = 0, high = 4;
    segcast_segments wall{};
    wall.count = 1;
    wall.ax = wall.bx = &x;
    wall.ay = &low;
    wall.by = &high;
    segcast_scene *created = nullptr;
    if (segcast_scene_create(&wall, nullptr, &created) != SEGCAST_OK) {
        return 1;
    }
    const std::unique_ptr<segcast_scene, decltype(&segcast_scene_destroy)> scene(
        created, segcast_scene_destroy);

    const std::array<float, 2> start{{0, 0}}, end{{2, 2}}, height{{2, 5}};
    segcast_rays rays{};
    rays.count = start.size();
    rays.x = start.data();
    rays.end_x = end.data();
    rays.y = rays.end_y = height.data();
    std::array<uint8_t, 2> blocked{};
    const segcast_status status = segcast_blocked(scene.get(), &rays, blocked.data(), nullptr);
    return status == SEGCAST_OK && blocked[0] == 1 && blocked[1] == 0 ? 0 : 1;
}
