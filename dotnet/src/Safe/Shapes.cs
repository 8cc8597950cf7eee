#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>
    /// Makes segments. With an empty buffer, a call only says how much room it needs.
    /// </summary>
    public static unsafe class Shapes
    {
        /// <summary>The faces of solid tiles.</summary>
        public static ListResult FromTiles(in Tiles tiles, in SegmentBuffer buffer)
        {
            Tiles.Storage input = default;
            segcast_segment_buffer list = default;
            var call = new Call(Function.FromTiles) { Input = &input.Tiles, List = &list };
            Binder binder = default;
            tiles.Bind(ref binder, &input);
            buffer.Bind(ref binder, &list);
            binder.Run(&call);
            return call.ToList();
        }

        /// <summary>
        /// The edges of polylines and polygons. A counter-clockwise polygon faces outward.
        /// </summary>
        public static ListResult FromPaths(Column<Vector2> points, in Paths paths,
            in SegmentBuffer buffer)
        {
            segcast_points input = default;
            segcast_paths rawPaths = default;
            segcast_segment_buffer list = default;
            var call = new Call(Function.FromPaths) { Input = &input, List = &list };
            Binder binder = default;
            binder.BeginInputs("");
            binder.In(points, nameof(points), &input.x, &input.stride.x);
            input.count = (nuint)binder.Count;
            call.Paths = &rawPaths;
            paths.Bind(ref binder, call.Paths);
            buffer.Bind(ref binder, &list);
            binder.Run(&call);
            return call.ToList();
        }
    }
}
