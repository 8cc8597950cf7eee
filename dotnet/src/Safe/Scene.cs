#nullable enable
using System;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>
    /// Indexed segments: static ones numbered from 0, moving ones after them, and chunks. Any
    /// number of threads may query it at once. A change that overlaps another call throws.
    /// </summary>
    public sealed unsafe partial class Scene : IDisposable
    {
        /// <summary>Copies and indexes the static segments, of which there may be none.</summary>
        public Scene(in Segments walls = default, MeshMode mesh = MeshMode.Auto)
        {
            segcast_scene* scene = null;
            segcast_scene_options options = default;
            var call = new Call(Function.Create) { Input = &options, Output = &scene };
            Binder binder = default;
            options.mesh = (uint)mesh;
            options.bad_index = &call.BadIndex;
            walls.Bind(ref binder, &call.Segments);
            binder.Run(&call);
            call.ToResult();
            Handle = new SceneHandle(scene);
        }

        /// <summary>What it holds.</summary>
        public SceneInfo Info
        {
            get
            {
                segcast_scene_info info;
                using SceneHandle.Lease lease = Handle.Read();
                SegcastException.Check(Native.segcast_scene_get_info(lease.Scene, &info));
                return new SceneInfo(info);
            }
        }

        internal SceneHandle Handle { get; }

        /// <summary>
        /// Frees the scene, as soon as the calls that are running on it have returned.
        /// </summary>
        public void Dispose() => Handle.Close();

        /// <summary>
        /// The scene for raw calls. Nothing guards those: keep this object alive and undisposed,
        /// and do not change it meanwhile.
        /// </summary>
        public segcast_scene* DangerousGetPointer()
        {
            using SceneHandle.Lease lease = Handle.Read();
            return lease.Scene;
        }

        /// <summary>Replaces the moving set, with all its segments switched on.</summary>
        public void SetMoving(in Segments segments) => Change(Function.SetMoving, segments);

        /// <summary>
        /// Replaces the moving set, and keeps off the numbers that were switched off.
        /// </summary>
        public void ReplaceMoving(in Segments segments) => Change(Function.ReplaceMoving, segments);

        /// <summary>
        /// Changes the moving segments in order. A column that is left out keeps its values.
        /// </summary>
        public void UpdateMoving(in Segments changes)
        {
            var call = new Call(Function.UpdateMoving);
            Binder binder = default;
            changes.Bind(ref binder, &call.Segments);
            Change(ref binder, &call);
        }

        /// <summary>
        /// Changes the moving segments with these numbers. A column that is left out keeps its
        /// values.
        /// </summary>
        public void UpdateMoving(ReadOnlySpan<uint> numbers, in Segments changes)
        {
            var call = new Call(Function.UpdateMoving);
            Binder binder = default;
            BindNumbers(numbers, ref binder, &call);
            changes.Bind(ref binder, &call.Segments, numbers.Length);
            Change(ref binder, &call);
        }

        /// <summary>Switches any segment on or off.</summary>
        public void SetEnabled(uint segment, bool enabled)
        {
            using SceneHandle.Lease lease = Handle.Change();
            SegcastException.Check(
                Native.segcast_scene_set_enabled(lease.Scene, segment, enabled ? 1u : 0));
        }

        /// <summary>Changes the layers of any segment.</summary>
        public void SetLayers(uint segment, uint layers)
        {
            using SceneHandle.Lease lease = Handle.Change();
            SegcastException.Check(Native.segcast_scene_set_layers(lease.Scene, segment, layers));
        }

        /// <summary>Adds static segments that can later be replaced or removed together.</summary>
        public Chunk AddChunk(in Segments segments) => Change(Function.AddChunk, segments);

        /// <summary>Replaces a chunk's segments, which may get new numbers.</summary>
        public void ReplaceChunk(Chunk chunk, in Segments segments) =>
            Change(Function.ReplaceChunk, segments, chunk);

        /// <summary>Removes a chunk.</summary>
        public void RemoveChunk(Chunk chunk)
        {
            using SceneHandle.Lease lease = Handle.Change();
            SegcastException.Check(Native.segcast_scene_remove_chunk(lease.Scene, chunk.Handle));
        }

        /// <summary>The numbers of a chunk's segments, until it is replaced or removed.</summary>
        public (uint First, int Count) GetChunk(Chunk chunk)
        {
            uint first;
            nuint count;
            using SceneHandle.Lease lease = Handle.Read();
            SegcastException.Check(
                Native.segcast_scene_get_chunk(lease.Scene, chunk.Handle, &first, &count));
            return (first, (int)count);
        }

        /// <summary>
        /// Reads segments back. A query's segment numbers can be passed as they are, misses
        /// included.
        /// </summary>
        public void GetSegments(ReadOnlySpan<uint> numbers, in SegmentColumns columns)
        {
            segcast_segment_columns output = default;
            var call = new Call(Function.GetSegments) { Output = &output };
            Binder binder = default;
            BindNumbers(numbers, ref binder, &call);
            binder.BeginOutputs(nameof(SegmentColumns), numbers.Length);
            columns.Bind(ref binder, &output);
            default(QueryOptions).Run(this, ref binder, &call);
            call.ToResult();
        }

        private static void BindNumbers(ReadOnlySpan<uint> numbers, ref Binder binder, Call* call)
        {
            uint packed;
            binder.BeginInputs("");
            binder.In<uint>(numbers, nameof(numbers), &call->Numbers, &packed);
            call->Count = (nuint)numbers.Length;
        }

        private Chunk Change(Function function, in Segments segments, Chunk chunk = default)
        {
            var call = new Call(function) { Chunk = chunk.Handle };
            Binder binder = default;
            segments.Bind(ref binder, &call.Segments);
            Change(ref binder, &call);
            return new Chunk(call.Chunk);
        }

        private void Change(ref Binder binder, Call* call)
        {
            using SceneHandle.Lease lease = Handle.Change();
            call->Scene = lease.Scene;
            binder.Run(call);
            call->ToResult();
        }
    }
}
