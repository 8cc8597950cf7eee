// Generated from segcast.h by tools/bindings/generate.py. Do not edit.

namespace Segcast.Raw
{
    public unsafe struct segcast_segments
    {
        public nuint count;
        public float* ax, ay, bx, by;
        public uint* id, layers;
        public float* radius;
        public byte* one_sided;
        public float* move_x, move_y;
        public sbyte* solid;
        public float* bottom, top, density;
        public stride_members stride;

        public struct stride_members
        {
            public uint ax, ay, bx, by, id, layers, radius, one_sided, move_x, move_y, solid,
                bottom, top, density;
        }
    }

    public unsafe struct segcast_rays
    {
        public nuint count;
        public float* x, y, dx, dy, end_x, end_y;
        public uint* mask, ignore, ignore2;
        public float* radius, z, dz, end_z;
        public stride_members stride;

        public struct stride_members
        {
            public uint x, y, dx, dy, end_x, end_y, mask, ignore, ignore2, radius, z, dz, end_z;
        }
    }

    public unsafe struct segcast_hits
    {
        public float* t;
        public uint* segment, id;
        public float* x, y, nx, ny, safe_x, safe_y;
        public sbyte* entering;
        public float* z, nz, safe_z;
        public stride_members stride;

        public struct stride_members
        {
            public uint t, segment, id, x, y, nx, ny, safe_x, safe_y, entering, z, nz, safe_z;
        }
    }

    public struct segcast_scene
    {
    }

    public unsafe struct segcast_allocator
    {
        public System.IntPtr allocate, release;
        public void* user;
    }

    public unsafe struct segcast_scene_options
    {
        public segcast_allocator allocator;
        public nuint* bad_index;
        public uint mesh;
    }

    public unsafe struct segcast_segment_columns
    {
        public float* ax, ay, bx, by, radius, move_x, move_y;
        public uint* id, layers;
        public byte* one_sided, enabled;
        public sbyte* solid;
        public float* bottom, top, density;
        public stride_members stride;

        public struct stride_members
        {
            public uint ax, ay, bx, by, radius, move_x, move_y, id, layers, one_sided, enabled,
                solid, bottom, top, density;
        }
    }

    public struct segcast_scene_info
    {
        public nuint static_count, moving_count, bytes, index_bytes, mesh_bytes, chunk_count,
            chunk_segment_count;
    }

    public unsafe struct segcast_query_options
    {
        public uint backend, skip_start, skip_end, max_per_ray, one_per_collidable, max_legs,
            result_stride, skip_leaving, with_motion, accumulate;
        public segcast_segments* extra;
        public System.IntPtr parallel_for;
        public void* parallel_user;
        public nuint* bad_index;
        public void* workspace;
        public nuint workspace_size;
    }

    public unsafe struct segcast_contacts
    {
        public nuint capacity;
        public nuint* offsets;
        public uint* ray;
        public segcast_hits hits;
        public stride_members stride;

        public struct stride_members
        {
            public uint offsets, ray;
        }
    }

    public struct segcast_hit
    {
        public float t;
        public uint segment, id;
        public float x, y, nx, ny;
    }

    public unsafe struct segcast_bullets
    {
        public nuint count;
        public float* x, y, dx, dy;
        public uint* mask, ignore, ignore2;
        public float* radius;
        public uint* bounce_mask;
        public float* loss;
        public uint* bounces_left, pierce_mask, pierces_left;
        public float* z, dz;
        public stride_members stride;

        public struct stride_members
        {
            public uint x, y, dx, dy, mask, ignore, ignore2, radius, bounce_mask, loss,
                bounces_left, pierce_mask, pierces_left, z, dz;
        }
    }

    public unsafe struct segcast_flight
    {
        public float* x, y, dx, dy;
        public uint* bounces_left, bounces, flags, pierces_left, ignore2;
        public float* z, dz;
        public stride_members stride;

        public struct stride_members
        {
            public uint x, y, dx, dy, bounces_left, bounces, flags, pierces_left, ignore2, z, dz;
        }
    }

    public unsafe struct segcast_impacts
    {
        public nuint capacity;
        public uint* bullet;
        public segcast_hits hits;
        public float* dx, dy, dz;
        public stride_members stride;

        public struct stride_members
        {
            public uint bullet, dx, dy, dz;
        }
    }

    public unsafe struct segcast_agents
    {
        public nuint count;
        public float* x, y, range, facing_x, facing_y, fov;
        public uint* id, mask;
        public float* target_radius;
        public uint* target_layers, target_mask;
        public float* z;
        public stride_members stride;

        public struct stride_members
        {
            public uint x, y, range, facing_x, facing_y, fov, id, mask, target_radius,
                target_layers, target_mask, z;
        }
    }

    public unsafe struct segcast_sightings
    {
        public nuint capacity;
        public nuint* offsets;
        public uint* target;
        public stride_members stride;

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
        public float tolerance;
        public box_members box;
        public stride_members stride;

        public struct box_members
        {
            public float low_x, low_y, high_x, high_y;
        }

        public struct stride_members
        {
            public uint offsets, x, y, segment;
        }
    }

    public unsafe struct segcast_beams
    {
        public nuint count;
        public float* dx, dy;
        public stride_members stride;

        public struct stride_members
        {
            public uint dx, dy;
        }
    }

    public unsafe struct segcast_scans
    {
        public segcast_hits hits;
        public float* distance, end_x, end_y;
        public stride_members stride;

        public struct stride_members
        {
            public uint distance, end_x, end_y;
        }
    }

    public unsafe struct segcast_probes
    {
        public nuint count;
        public float* x, y, radius;
        public uint* mask, ignore, ignore2;
        public stride_members stride;

        public struct stride_members
        {
            public uint x, y, radius, mask, ignore, ignore2;
        }
    }

    public unsafe struct segcast_neighbors
    {
        public uint* segment, id;
        public float* distance, depth, x, y, nx, ny;
        public stride_members stride;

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

        public struct stride_members
        {
            public uint x, y;
        }
    }

    public unsafe struct segcast_segment_buffer
    {
        public nuint capacity;
        public float* ax, ay, bx, by;
        public uint* id, layers;
        public sbyte* solid;
        public float* bottom, top, density;
        public stride_members stride;

        public struct stride_members
        {
            public uint ax, ay, bx, by, id, layers, solid, bottom, top, density;
        }
    }

    public unsafe struct segcast_tiles
    {
        public nuint width, height;
        public byte* solid;
        public uint* id;
        public float origin_x, origin_y, tile_width, tile_height;
        public uint unmerged, solid_outside;
        public window_members window;
        public uint* material_layers;
        public float* material_bottom, material_top, material_density, z;
        public stride_members stride;

        public struct window_members
        {
            public uint column, row, width, height;
        }

        public struct stride_members
        {
            public uint solid, id, z;
        }
    }

    public unsafe struct segcast_paths
    {
        public nuint count;
        public uint* length;
        public byte* closed;
        public uint* id;
        public sbyte* solid;
        public float* bottom, top, density;
        public stride_members stride;

        public struct stride_members
        {
            public uint length, closed, id, solid, bottom, top, density;
        }
    }
}
