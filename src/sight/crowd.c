#include "sight/sight.h"

enum { MAX_DEPTH = 32, FEW_OTHERS = 8 };

typedef struct vector {
    float x, y;
} vector;

typedef struct positions {
    sc_column x, y;
} positions;

/* Moves to the front the agents that lie before `centre` in a direction. Returns their number. */
static size_t partition(positions at, uint32_t *order, size_t count, vector centre,
                        vector direction) {
    bool along_x = direction.x != 0;
    sc_column values = along_x ? at.x : at.y;
    float middle = along_x ? centre.x : centre.y;
    bool rising = direction.x + direction.y > 0;
    size_t front = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t agent = order[i];
        order[i] = order[front];
        order[front] = agent;
        front += (sc_get_float(values, agent) < middle) == rising;
    }
    return front;
}

static vector mix(vector from, float u_share, vector u, float v_share, vector v) {
    return (vector){from.x + u_share * u.x + v_share * v.x, from.y + u_share * u.y + v_share * v.y};
}

/* The curve enters the square at centre - u - v, and leaves it at centre + u - v. Only the speed
 * depends on the order, so rounding does no harm. */
static void sort_square(positions at, uint32_t *order, size_t count, vector centre, vector u,
                        vector v, int depth) {
    if (count <= 2 || depth == MAX_DEPTH) {
        return;
    }
    const vector zero = {0, 0};
    vector half_u = mix(zero, 0.5F, u, 0, v), half_v = mix(zero, 0, u, 0.5F, v);
    vector back_u = mix(zero, -0.5F, u, 0, v), back_v = mix(zero, 0, u, -0.5F, v);
    size_t second = partition(at, order, count, centre, u);
    size_t first = partition(at, order, second, centre, v);
    size_t third = second + partition(at, order + second, count - second, centre, back_v);
    sort_square(at, order, first, mix(centre, -0.5F, u, -0.5F, v), half_v, half_u, depth + 1);
    sort_square(at, order + first, second - first, mix(centre, -0.5F, u, 0.5F, v), half_u, half_v,
                depth + 1);
    sort_square(at, order + second, third - second, mix(centre, 0.5F, u, 0.5F, v), half_u, half_v,
                depth + 1);
    sort_square(at, order + third, count - third, mix(centre, 0.5F, u, -0.5F, v), back_v, back_u,
                depth + 1);
}

sc_crowd sc_sort_crowd(const segcast_agents *agents, size_t first, size_t end, size_t others,
                       uint32_t *order) {
    size_t count = 0;
    sc_box box = sc_empty_box();
    for (size_t agent = first; agent < end; agent++) {
        if (sc_agent_is_good(agents, agent)) {
            order[count++] = (uint32_t)agent;
            box = sc_box_union(box, sc_agent_spot(agents, agent));
        }
    }
    if (count > 0 && others >= FEW_OTHERS) {
        float half = sc_maxf(box.high_x - box.low_x, box.high_y - box.low_y) / 2;
        sort_square((positions){SC_COLUMN(agents, x), SC_COLUMN(agents, y)}, order, count,
                    (vector){box.low_x + half, box.low_y + half}, (vector){half, 0},
                    (vector){0, half}, 0);
    }
    return (sc_crowd){order, count};
}
