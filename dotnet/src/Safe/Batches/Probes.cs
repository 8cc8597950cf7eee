#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>Points that ask what is near.</summary>
    public ref struct Probes
    {
        /// <summary>Where it is. Required.</summary>
        public Column<Vector2> Position { get; set; }

        /// <summary>
        /// How far to look. Default: infinity for the nearest, and else 0.
        /// </summary>
        public Column<float> Radius { get; set; }

        /// <summary>The layers that count. Default: all.</summary>
        public Column<uint> Mask { get; set; }

        /// <summary>An id to pass over. Default: none.</summary>
        public Column<uint> Ignore { get; set; }

        /// <summary>A second id to pass over. Default: none.</summary>
        public Column<uint> Ignore2 { get; set; }

        internal readonly unsafe int Bind(ref Binder binder, segcast_probes* raw)
        {
            binder.BeginInputs(nameof(Probes));
            binder.In(Position, nameof(Position), &raw->x, &raw->stride.x);
            binder.In(Radius, nameof(Radius), &raw->radius, &raw->stride.radius);
            binder.In(Mask, nameof(Mask), &raw->mask, &raw->stride.mask);
            binder.In(Ignore, nameof(Ignore), &raw->ignore, &raw->stride.ignore);
            binder.In(Ignore2, nameof(Ignore2), &raw->ignore2, &raw->stride.ignore2);
            raw->count = (nuint)binder.Count;
            return binder.Count;
        }
    }

    /// <summary>
    /// Where nearby segments are written. A column that is left out costs nothing.
    /// </summary>
    public ref struct Neighbors
    {
        /// <summary>
        /// The segment's number, or <see cref="Ids.None"/> with nothing in reach.
        /// </summary>
        public OutColumn<uint> Segment { get; set; }

        /// <summary>The segment's id.</summary>
        public OutColumn<uint> Id { get; set; }

        /// <summary>To the segment's surface; negative inside a round one.</summary>
        public OutColumn<float> Distance { get; set; }

        /// <summary>The probe's radius less the distance.</summary>
        public OutColumn<float> Depth { get; set; }

        /// <summary>The nearest point of the surface.</summary>
        public OutColumn<Vector2> Point { get; set; }

        /// <summary>The way out, of unit length.</summary>
        public OutColumn<Vector2> Normal { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_neighbors* raw)
        {
            binder.Out(Segment, nameof(Segment), &raw->segment, &raw->stride.segment);
            binder.Out(Id, nameof(Id), &raw->id, &raw->stride.id);
            binder.Out(Distance, nameof(Distance), &raw->distance, &raw->stride.distance);
            binder.Out(Depth, nameof(Depth), &raw->depth, &raw->stride.depth);
            binder.Out(Point, nameof(Point), &raw->x, &raw->stride.x);
            binder.Out(Normal, nameof(Normal), &raw->nx, &raw->stride.nx);
        }
    }

    /// <summary>
    /// A list of neighbors, by probe and then by segment number. Its shortest column sets its
    /// capacity.
    /// </summary>
    public ref struct OverlapList
    {
        /// <summary>
        /// Optional. One more than there are probes; see <see cref="Results.Row"/>.
        /// </summary>
        public OutColumn<nuint> Offsets { get; set; }

        /// <summary>Each entry's probe.</summary>
        public OutColumn<uint> Probe { get; set; }

        /// <summary>The neighbors.</summary>
        public Neighbors Neighbors { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_overlap_list* raw, int probes)
        {
            binder.BeginOutputs(nameof(OverlapList), probes + 1L);
            binder.Out(Offsets, nameof(Offsets), &raw->offsets, &raw->stride.offsets);
            binder.BeginOutputs(nameof(OverlapList), 0);
            binder.Out(Probe, nameof(Probe), &raw->probe, &raw->stride.probe);
            Neighbors.Bind(ref binder, &raw->neighbors);
            raw->capacity = binder.Capacity;
        }
    }
}
