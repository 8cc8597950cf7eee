#nullable enable
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>
    /// Options for a query. It refuses one that it cannot honour, if that would change an answer.
    /// </summary>
    public ref struct QueryOptions
    {
        /// <summary>Forces a back end.</summary>
        public Backend Backend { get; set; }

        /// <summary>Ignores the segments that a ray's start touches.</summary>
        public bool SkipStart { get; set; }

        /// <summary>Ignores the segments that a ray's end touches.</summary>
        public bool SkipEnd { get; set; }

        /// <summary>
        /// Lets a round ray leave or slide along a wall that it touches, as bullets always may.
        /// </summary>
        public bool SkipLeaving { get; set; }

        /// <summary>Makes segments travel by their motion during a cast.</summary>
        public bool WithMotion { get; set; }

        /// <summary>All contacts: keeps each ray's first so many. Default: all.</summary>
        public uint MaxPerRay { get; set; }

        /// <summary>All contacts: keeps a ray's first with each id.</summary>
        public bool OnePerCollidable { get; set; }

        /// <summary>Bullets: legs, and pierces, in a frame, up to 256. Default: 16.</summary>
        public uint MaxLegs { get; set; }

        /// <summary>Fog and SightAny: keeps the bits that are already set.</summary>
        public bool Accumulate { get; set; }

        /// <summary>A few more segments, for this query alone.</summary>
        public Segments Extra { get; set; }

        /// <summary>Spreads a large batch over threads. Results do not depend on it.</summary>
        public ParallelFor? ParallelFor { get; set; }

        /// <summary>Memory to use in place of the library's pool.</summary>
        public Workspace? Workspace { get; set; }

        internal readonly void WriteValues(ref segcast_query_options raw)
        {
            raw.backend = (uint)Backend;
            raw.skip_start = SkipStart ? 1u : 0;
            raw.skip_end = SkipEnd ? 1u : 0;
            raw.skip_leaving = SkipLeaving ? 1u : 0;
            raw.with_motion = WithMotion ? 1u : 0;
            raw.max_per_ray = MaxPerRay;
            raw.one_per_collidable = OnePerCollidable ? 1u : 0;
            raw.max_legs = MaxLegs;
            raw.accumulate = Accumulate ? 1u : 0;
        }

        // Makes a query, holding for its duration the scene and all that these options lend it.
        internal readonly unsafe void Run(Scene? scene, ref Binder binder, Call* call)
        {
            segcast_query_options* raw = &call->Options;
            segcast_segments extra = default;
            WriteValues(ref *raw);
            if (Extra.IsGiven)
            {
                Extra.Bind(ref binder, &extra);
                raw->extra = &extra;
            }
            using SceneHandle.Lease lease = scene?.Handle.Read() ?? default;
            using Workspace.Lease workspace = new(Workspace);
            using ParallelFor.Lease threads = new(ParallelFor, raw);
            fixed (byte* workspaceBytes = workspace.Bytes)
            {
                raw->workspace = workspaceBytes;
                raw->workspace_size = (nuint)workspace.Bytes.Length;
                call->Scene = lease.Scene;
                binder.Run(call);
            }
            threads.ThrowIfFailed();
        }
    }
}
