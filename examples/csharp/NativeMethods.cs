using System;
using System.Runtime.InteropServices;

namespace Segcast
{
    /// <summary>The calls of segcast.h for scenes, rays, bullets and sight.</summary>
    public static unsafe class NativeMethods
    {
        private const string Library = "segcast";
        private const CallingConvention C = CallingConvention.Cdecl;

        [DllImport(Library, EntryPoint = "segcast_version", CallingConvention = C)]
        public static extern uint Version();

        [DllImport(Library, EntryPoint = "segcast_status_message", CallingConvention = C)]
        internal static extern IntPtr StatusMessage(Status status);

        [DllImport(Library, EntryPoint = "segcast_backend_chosen", CallingConvention = C)]
        public static extern Status BackendChosen(out Backend backend);

        [DllImport(Library, EntryPoint = "segcast_scene_create", CallingConvention = C)]
        public static extern Status SceneCreate(Segments* segments, SceneOptions* options,
            out Scene scene);

        [DllImport(Library, EntryPoint = "segcast_scene_destroy", CallingConvention = C)]
        internal static extern void SceneDestroy(IntPtr scene);

        [DllImport(Library, EntryPoint = "segcast_scene_set_moving", CallingConvention = C)]
        public static extern Status SceneSetMoving(Scene scene, Segments* segments,
            UIntPtr* badIndex);

        [DllImport(Library, EntryPoint = "segcast_scene_update_moving", CallingConvention = C)]
        public static extern Status SceneUpdateMoving(Scene scene, uint* numbers,
            Segments* changes, UIntPtr* badIndex);

        [DllImport(Library, EntryPoint = "segcast_scene_set_enabled", CallingConvention = C)]
        public static extern Status SceneSetEnabled(Scene scene, uint segment, uint enabled);

        [DllImport(Library, EntryPoint = "segcast_scene_set_layers", CallingConvention = C)]
        public static extern Status SceneSetLayers(Scene scene, uint segment, uint layers);

        [DllImport(Library, EntryPoint = "segcast_closest", CallingConvention = C)]
        public static extern Status Closest(Scene scene, Rays* rays, Hits* hits,
            QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_blocked", CallingConvention = C)]
        public static extern Status Blocked(Scene scene, Rays* rays, byte* blocked,
            QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_all", CallingConvention = C)]
        public static extern Status All(Scene scene, Rays* rays, Contacts* contacts,
            out UIntPtr count, QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_flat_closest", CallingConvention = C)]
        public static extern Status FlatClosest(Segments* segments, Rays* rays, Hits* hits,
            QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_flat_blocked", CallingConvention = C)]
        public static extern Status FlatBlocked(Segments* segments, Rays* rays, byte* blocked,
            QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_flat_all", CallingConvention = C)]
        public static extern Status FlatAll(Segments* segments, Rays* rays,
            Contacts* contacts, out UIntPtr count, QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_closest_one", CallingConvention = C)]
        public static extern Status ClosestOne(Scene scene, float x, float y, float endX,
            float endY, uint mask, uint ignore, out Hit hit, QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_blocked_one", CallingConvention = C)]
        public static extern Status BlockedOne(Scene scene, float x, float y, float endX,
            float endY, uint mask, uint ignore, out byte blocked, QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_fly", CallingConvention = C)]
        public static extern Status Fly(Scene scene, Bullets* bullets, Flight* flight,
            Impacts* impacts, out UIntPtr count, QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_sight_scratch_size", CallingConvention = C)]
        public static extern UIntPtr SightScratchSize(UIntPtr observers, UIntPtr targets,
            UIntPtr listed);

        [DllImport(Library, EntryPoint = "segcast_sight_matrix", CallingConvention = C)]
        public static extern Status SightMatrix(Scene scene, Agents* observers, Agents* targets,
            ulong* bits, QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_sight_lists", CallingConvention = C)]
        public static extern Status SightLists(Scene scene, Agents* observers, Agents* targets,
            Sightings* sightings, out UIntPtr count, QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_sight_nearest", CallingConvention = C)]
        public static extern Status SightNearest(Scene scene, Agents* observers, Agents* targets,
            uint* nearest, QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_sight_any", CallingConvention = C)]
        public static extern Status SightAny(Scene scene, Agents* observers, Agents* targets,
            ulong* bits, QueryOptions* options);

        [DllImport(Library, EntryPoint = "segcast_sight_pairs", CallingConvention = C)]
        public static extern Status SightPairs(Scene scene, Agents* observers, Agents* targets,
            Pairs* pairs, byte* visible, QueryOptions* options);
    }
}
