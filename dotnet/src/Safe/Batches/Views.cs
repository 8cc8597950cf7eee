#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>
    /// Visibility polygons: counter-clockwise, and each a triangle fan from its observer. Its
    /// shortest column sets its capacity.
    /// </summary>
    public ref struct Polygons
    {
        /// <summary>
        /// Required. One more than there are observers; see <see cref="Results.Row"/>.
        /// </summary>
        public OutColumn<nuint> Offsets { get; set; }

        /// <summary>The vertices.</summary>
        public OutColumn<Vector2> Vertex { get; set; }

        /// <summary>
        /// Optional: what the edge to the next vertex lies on, or <see cref="Ids.None"/>.
        /// </summary>
        public OutColumn<uint> Segment { get; set; }

        /// <summary>
        /// How far a chord may be from its arc, as a share of the radius. Default: 0.01.
        /// </summary>
        public float Tolerance { get; set; }

        /// <summary>
        /// What an observer with no range is clipped to. Default: a box round everything.
        /// </summary>
        public (Vector2 Low, Vector2 High) Box { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_polygons* raw, int observers)
        {
            binder.BeginOutputs(nameof(Polygons), observers + 1L);
            binder.Out(Offsets, nameof(Offsets), &raw->offsets, &raw->stride.offsets);
            binder.BeginOutputs(nameof(Polygons), 0);
            binder.Out(Vertex, nameof(Vertex), &raw->x, &raw->stride.x);
            binder.Out(Segment, nameof(Segment), &raw->segment, &raw->stride.segment);
            raw->tolerance = Tolerance;
            (raw->box.low_x, raw->box.low_y) = (Box.Low.X, Box.Low.Y);
            (raw->box.high_x, raw->box.high_y) = (Box.High.X, Box.High.Y);
            raw->capacity = binder.Capacity;
        }
    }

    /// <summary>
    /// Where scans are written, at observer * beams + beam. Every column is optional.
    /// </summary>
    public ref struct Scans
    {
        /// <summary>To the contact, or for a miss to the ray's end.</summary>
        public OutColumn<float> Distance { get; set; }

        /// <summary>The end of the whole ray.</summary>
        public OutColumn<Vector2> End { get; set; }

        /// <summary>What a cast to that end gives.</summary>
        public Hits Hits { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_scans* raw)
        {
            binder.Out(Distance, nameof(Distance), &raw->distance, &raw->stride.distance);
            binder.Out(End, nameof(End), &raw->end_x, &raw->stride.end_x);
            Hits.Bind(ref binder, &raw->hits);
        }
    }
}
