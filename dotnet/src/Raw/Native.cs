// Generated from segcast.h by tools/bindings/generate.py. Do not edit.
using System.Runtime.InteropServices;

namespace Segcast.Raw
{
    /// <summary>
    /// The calls and constants of segcast.h, under its names. Every argument is a number or a plain
    /// pointer, so nothing is marshalled and nothing is checked.
    /// </summary>
    public static unsafe class Native
    {
#if SEGCAST_STATIC || ((UNITY_IOS || UNITY_TVOS || UNITY_VISIONOS || UNITY_WEBGL) && !UNITY_EDITOR)
        private const string Library = "__Internal";
#else
        private const string Library = "segcast";
#endif

        public const int SEGCAST_VERSION_MAJOR = 2;
        public const int SEGCAST_VERSION_MINOR = 0;
        public const int SEGCAST_VERSION_PATCH = 0;
        public const uint SEGCAST_NONE = 0xFFFFFFFF;
        public const uint SEGCAST_INVALID = 0xFFFFFFFE;
        public const uint SEGCAST_ALL_LAYERS = 0xFFFFFFFF;
        public const uint SEGCAST_CONSTANT = 0xFFFFFFFF;
        public const uint SEGCAST_UNLIMITED = 0xFFFFFFFF;
        public const float SEGCAST_MAX_COORDINATE = 1099511627776.0F;
        public const uint SEGCAST_MAX_SEGMENTS = 100000000;
        public const uint SEGCAST_MAX_BATCH = 2000000000;
        public const uint SEGCAST_MAX_LEGS = 256;
        public const uint SEGCAST_FIRST_CHUNK_SEGMENT = 0x40000000;
        public const int SEGCAST_OK = 0;
        public const int SEGCAST_BAD_RAY = 1;
        public const int SEGCAST_BAD_AGENT = 2;
        public const int SEGCAST_BAD_TARGET = 3;
        public const int SEGCAST_BAD_PROBE = 4;
        public const int SEGCAST_NO_ROOM = -1;
        public const int SEGCAST_NO_MEMORY = -2;
        public const int SEGCAST_BAD_SEGMENT = -3;
        public const int SEGCAST_BAD_POINT = -4;
        public const int SEGCAST_BAD_INDEX = -5;
        public const int SEGCAST_NULL_ARGUMENT = -6;
        public const int SEGCAST_MISSING_COLUMN = -7;
        public const int SEGCAST_AMBIGUOUS_RAYS = -8;
        public const int SEGCAST_BAD_STRIDE = -9;
        public const int SEGCAST_BAD_OPTION = -10;
        public const int SEGCAST_COUNT_MISMATCH = -12;
        public const int SEGCAST_TOO_MANY = -13;
        public const int SEGCAST_UNKNOWN_BACKEND = -14;
        public const int SEGCAST_UNSUPPORTED_BACKEND = -15;
        public const int SEGCAST_SMALL_WORKSPACE = -16;
        public const int SEGCAST_BAD_CHUNK = -17;
        public const int SEGCAST_NO_FACES = -18;
        public const int SEGCAST_BAD_HEIGHT = -19;
        public const int SEGCAST_BAD_DENSITY = -20;
        public const int SEGCAST_BAD_SOLID = -21;
        public const int SEGCAST_BACKEND_AUTO = 0;
        public const int SEGCAST_BACKEND_SCALAR = 1;
        public const int SEGCAST_BACKEND_PORTABLE = 2;
        public const int SEGCAST_BACKEND_SSE2 = 3;
        public const int SEGCAST_BACKEND_AVX2 = 4;
        public const int SEGCAST_BACKEND_NEON = 5;
        public const int SEGCAST_BACKEND_WASM = 6;
        public const int SEGCAST_BACKEND_AVX512 = 7;
        public const int SEGCAST_PLAIN_WALL = 0;
        public const int SEGCAST_SOLID_BEHIND = 1;
        public const int SEGCAST_SOLID_IN_FRONT = -1;
        public const int SEGCAST_SEAM_BEHIND = 2;
        public const int SEGCAST_SEAM_IN_FRONT = -2;
        public const int SEGCAST_MESH_AUTO = 0;
        public const int SEGCAST_MESH_ON = 1;
        public const int SEGCAST_MESH_OFF = 2;
        public const int SEGCAST_BULLET_STOPPED = 1;
        public const int SEGCAST_BULLET_CAPPED = 2;
        public const int SEGCAST_BULLET_IN_CONTACT = 4;
        public const int SEGCAST_BULLET_INVALID = 8;
        public const int SEGCAST_BULLET_CRUSHED = 16;
        public const int SEGCAST_UNDEFINED = 2;
        public const int SEGCAST_SOLID_INSIDE = 1;
        public const int SEGCAST_SOLID_OUTSIDE = -1;

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern uint segcast_version();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* segcast_version_string();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* segcast_status_message(int status);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nuint segcast_backend_list(uint* backends, nuint capacity);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_backend_chosen(uint* backend);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_backend_find(byte* name, uint* backend);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern byte* segcast_backend_name(uint backend);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_create(segcast_segments* segments,
            segcast_scene_options* options, segcast_scene** @out);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern void segcast_scene_destroy(segcast_scene* scene);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_set_moving(segcast_scene* scene,
            segcast_segments* segments, nuint* bad_index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_replace_moving(segcast_scene* scene,
            segcast_segments* segments, nuint* bad_index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_update_moving(segcast_scene* scene, uint* numbers,
            segcast_segments* changes, nuint* bad_index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_set_enabled(segcast_scene* scene, uint segment,
            uint enabled);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_set_layers(segcast_scene* scene, uint segment,
            uint layers);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_add_chunk(segcast_scene* scene,
            segcast_segments* segments, uint* chunk, nuint* bad_index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_replace_chunk(segcast_scene* scene, uint chunk,
            segcast_segments* segments, nuint* bad_index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_remove_chunk(segcast_scene* scene, uint chunk);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_get_chunk(segcast_scene* scene, uint chunk,
            uint* first, nuint* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_get_segments(segcast_scene* scene, uint* numbers,
            nuint count, segcast_segment_columns* columns, nuint* bad_index);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scene_get_info(segcast_scene* scene,
            segcast_scene_info* info);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nuint segcast_workspace_size(nuint threads);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern nuint segcast_release_memory();

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_closest(segcast_scene* scene, segcast_rays* rays,
            segcast_hits* hits, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_flat_closest(segcast_segments* segments,
            segcast_rays* rays, segcast_hits* hits, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_blocked(segcast_scene* scene, segcast_rays* rays,
            byte* blocked, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_flat_blocked(segcast_segments* segments,
            segcast_rays* rays, byte* blocked, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_all(segcast_scene* scene, segcast_rays* rays,
            segcast_contacts* contacts, nuint* count, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_flat_all(segcast_segments* segments, segcast_rays* rays,
            segcast_contacts* contacts, nuint* count, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_absorption(segcast_scene* scene, segcast_rays* rays,
            float* absorption, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_closest_one(segcast_scene* scene, float x, float y,
            float end_x, float end_y, uint mask, uint ignore, segcast_hit* hit,
            segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_blocked_one(segcast_scene* scene, float x, float y,
            float end_x, float end_y, uint mask, uint ignore, byte* blocked,
            segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_flat_closest_one(segcast_segments* segments, float x,
            float y, float end_x, float end_y, uint mask, uint ignore, segcast_hit* hit,
            segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_flat_blocked_one(segcast_segments* segments, float x,
            float y, float end_x, float end_y, uint mask, uint ignore, byte* blocked,
            segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_cast_one(segcast_scene* scene, float x, float y,
            float end_x, float end_y, float radius, uint mask, uint ignore, uint ignore2,
            segcast_hit* hit, float* safe, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_fly(segcast_scene* scene, segcast_bullets* bullets,
            segcast_flight* flight, segcast_impacts* impacts, nuint* count,
            segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_sight_matrix(segcast_scene* scene,
            segcast_agents* observers, segcast_agents* targets, ulong* bits,
            segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_sight_lists(segcast_scene* scene,
            segcast_agents* observers, segcast_agents* targets, segcast_sightings* sightings,
            nuint* count, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_sight_nearest(segcast_scene* scene,
            segcast_agents* observers, segcast_agents* targets, uint* nearest,
            segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_sight_any(segcast_scene* scene, segcast_agents* observers,
            segcast_agents* targets, ulong* bits, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_sight_pairs(segcast_scene* scene,
            segcast_agents* observers, segcast_agents* targets, segcast_pairs* pairs, byte* visible,
            segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_exposure(segcast_scene* scene, segcast_agents* observers,
            segcast_agents* targets, segcast_pairs* pairs, float* exposure,
            segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_view(segcast_scene* scene, segcast_agents* observers,
            segcast_polygons* polygons, nuint* count, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_scan(segcast_scene* scene, segcast_agents* observers,
            segcast_beams* beams, segcast_scans* scans, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_fog(segcast_scene* scene, segcast_agents* observers,
            segcast_tiles* cells, ulong* bits, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_nearest(segcast_scene* scene, segcast_probes* probes,
            segcast_neighbors* nearest, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_overlaps(segcast_scene* scene, segcast_probes* probes,
            segcast_overlap_list* list, nuint* count, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_inside(segcast_scene* scene, segcast_probes* probes,
            byte* inside, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_nearest_free(segcast_scene* scene, segcast_probes* probes,
            float* x, float* y, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_side(float ax, float ay, float bx, float by, float px,
            float py);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_line_crosses(float ax, float ay, float bx, float by,
            float cx, float cy, float dx, float dy);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_segments_meet(float ax, float ay, float bx, float by,
            float cx, float cy, float dx, float dy);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_normal(float ax, float ay, float bx, float by, float* nx,
            float* ny);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_point_at(float ax, float ay, float bx, float by, float t,
            float* x, float* y);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_side_batch(segcast_segments* lines, segcast_points* points,
            sbyte* side, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_line_crosses_batch(segcast_segments* lines,
            segcast_segments* segments, byte* crosses, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_segments_meet_batch(segcast_segments* first,
            segcast_segments* second, byte* meet, segcast_query_options* options);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_segments_from_tiles(segcast_tiles* tiles,
            segcast_segment_buffer* buffer, nuint* count);

        [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
        public static extern int segcast_segments_from_paths(segcast_points* points,
            segcast_paths* paths, segcast_segment_buffer* buffer, nuint* count, nuint* bad_index);
    }
}
