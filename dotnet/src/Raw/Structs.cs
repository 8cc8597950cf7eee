#nullable enable
using System;

namespace Segcast.Raw
{
    // The structs of segcast.h, under its names. The header says what each member means.

    // Opaque: use it only through a pointer.
    public struct segcast_scene
    {
    }

    public unsafe struct segcast_segments
    {
        public nuint count;
        public float* ax, ay, bx, by;
        public uint* id;
        public uint* layers;
        public float* radius;
        public byte* one_sided;
        public stride_members stride;
        public float* move_x, move_y;
        public Reserved3 reserved;

        public struct stride_members
        {
            public uint ax, ay, bx, by, id, layers, radius, one_sided, move_x, move_y;
        }
    }

    public unsafe struct segcast_rays
    {
        public nuint count;
        public float* x, y, dx, dy, end_x, end_y;
        public uint* mask;
        public uint* ignore, ignore2;
        public float* radius;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint x, y, dx, dy, end_x, end_y, mask, ignore, ignore2, radius;
        }
    }

    public unsafe struct segcast_hits
    {
        public float* t;
        public uint* segment, id;
        public float* x, y;
        public float* nx, ny;
        public float* safe_x, safe_y;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint t, segment, id, x, y, nx, ny, safe_x, safe_y, reserved;
        }
    }

    public unsafe struct segcast_allocator
    {
        public IntPtr allocate;
        public IntPtr release;
        public void* user;
    }

    public unsafe struct segcast_scene_options
    {
        public segcast_allocator allocator;
        public nuint* bad_index;
        public uint mesh;
        public uint reserved_word;
        public Reserved7 reserved;
    }

    public unsafe struct segcast_segment_columns
    {
        public float* ax, ay, bx, by, radius, move_x, move_y;
        public uint* id, layers;
        public byte* one_sided, enabled;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint ax, ay, bx, by, radius, move_x, move_y, id, layers, one_sided, enabled,
                reserved;
        }
    }

    public struct segcast_scene_info
    {
        public nuint static_count, moving_count;
        public nuint bytes;
        public nuint index_bytes;
        public nuint mesh_bytes;
        public nuint chunk_count, chunk_segment_count;
        public Reserved5 reserved;
    }

    public unsafe struct segcast_query_options
    {
        public uint backend;
        public uint skip_start, skip_end;
        public uint max_per_ray;
        public uint one_per_collidable;
        public uint max_legs;
        public uint result_stride;
        public uint reserved_word;
        public segcast_segments* extra;
        public IntPtr parallel_for;
        public void* parallel_user;
        public void* scratch;
        public nuint scratch_size;
        public nuint* bad_index;
        public void* workspace;
        public nuint workspace_size;
        public uint skip_leaving;
        public uint with_motion;
        public uint skip_self;
        public uint accumulate;
        public Reserved4 reserved;
    }

    public unsafe struct segcast_contacts
    {
        public nuint capacity;
        public nuint* offsets;
        public uint* ray;
        public segcast_hits hits;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint offsets, ray;
        }
    }

    public unsafe struct segcast_hit
    {
        public float t;
        public uint segment, id;
        public float x, y, nx, ny;
        public fixed uint reserved[5];
    }

    public unsafe struct segcast_bullets
    {
        public nuint count;
        public float* x, y, dx, dy;
        public uint* mask, ignore, ignore2;
        public float* radius;
        public uint* bounce_mask;
        public float* loss;
        public uint* bounces_left;
        public stride_members stride;
        public uint* pierce_mask;
        public uint* pierces_left;
        public Reserved3 reserved;

        public struct stride_members
        {
            public uint x, y, dx, dy, mask, ignore, ignore2, radius, bounce_mask, loss,
                bounces_left, reserved, pierce_mask, pierces_left;
        }
    }

    public unsafe struct segcast_flight
    {
        public float* x, y, dx, dy;
        public uint* bounces_left;
        public uint* bounces;
        public uint* flags;
        public stride_members stride;
        public uint* pierces_left;
        public uint* ignore2;
        public Reserved3 reserved;

        public struct stride_members
        {
            public uint x, y, dx, dy, bounces_left, bounces, flags, reserved, pierces_left, ignore2;
        }
    }

    public unsafe struct segcast_impacts
    {
        public nuint capacity;
        public uint* bullet;
        public segcast_hits hits;
        public float* dx, dy;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint bullet, dx, dy, reserved;
        }
    }

    public unsafe struct segcast_targeting
    {
        public float* radius;
        public uint* layers, mask;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint radius, layers, mask, reserved;
        }
    }

    public unsafe struct segcast_agents
    {
        public nuint count;
        public float* x, y;
        public float* range;
        public float* facing_x, facing_y;
        public float* fov;
        public uint* id;
        public uint* mask;
        public stride_members stride;
        public segcast_targeting* targeting;
        public Reserved5 reserved;

        public struct stride_members
        {
            public uint x, y, range, facing_x, facing_y, fov, id, mask;
        }
    }

    public unsafe struct segcast_sightings
    {
        public nuint capacity;
        public nuint* offsets;
        public uint* target;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint offsets, target;
        }
    }

    public unsafe struct segcast_pairs
    {
        public nuint count;
        public uint* observer, target;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint observer, target;
        }
    }

    public unsafe struct segcast_polygons
    {
        public nuint capacity;
        public nuint* offsets;
        public float* x, y;
        public uint* segment;
        public stride_members stride;
        public float tolerance;
        public uint reserved_word;
        public box_members box;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint offsets, x, y, segment;
        }

        public struct box_members
        {
            public float low_x, low_y, high_x, high_y;
        }
    }

    public unsafe struct segcast_beams
    {
        public nuint count;
        public float* dx, dy;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint dx, dy;
        }
    }

    public unsafe struct segcast_scans
    {
        public segcast_hits hits;
        public float* distance;
        public float* end_x, end_y;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint distance, end_x, end_y, reserved;
        }
    }

    public unsafe struct segcast_probes
    {
        public nuint count;
        public float* x, y;
        public float* radius;
        public uint* mask, ignore, ignore2;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint x, y, radius, mask, ignore, ignore2;
        }
    }

    public unsafe struct segcast_neighbors
    {
        public uint* segment, id;
        public float* distance;
        public float* depth;
        public float* x, y;
        public float* nx, ny;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint segment, id, distance, depth, x, y, nx, ny;
        }
    }

    public unsafe struct segcast_overlap_list
    {
        public nuint capacity;
        public nuint* offsets;
        public uint* probe;
        public segcast_neighbors neighbors;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint offsets, probe;
        }
    }

    public unsafe struct segcast_points
    {
        public nuint count;
        public float* x, y;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint x, y;
        }
    }

    public unsafe struct segcast_segment_buffer
    {
        public nuint capacity;
        public float* ax, ay, bx, by;
        public uint* id;
        public stride_members stride;
        public uint* layers;
        public Reserved4 reserved;

        public struct stride_members
        {
            public uint ax, ay, bx, by, id, reserved, layers, reserved2;
        }
    }

    public unsafe struct segcast_tiles
    {
        public nuint width, height;
        public byte* solid;
        public uint* id;
        public float origin_x, origin_y;
        public float tile_width;
        public float tile_height;
        public uint unmerged;
        public uint solid_outside;
        public stride_members stride;
        public window_members window;
        public uint* material_layers;
        public Reserved3 reserved;

        public struct stride_members
        {
            public uint solid, id;
        }

        public struct window_members
        {
            public uint column, row, width, height;
        }
    }

    public unsafe struct segcast_paths
    {
        public nuint count;
        public uint* length;
        public byte* closed;
        public uint* id;
        public stride_members stride;
        public Reserved6 reserved;

        public struct stride_members
        {
            public uint length, closed, id, reserved;
        }
    }
}
