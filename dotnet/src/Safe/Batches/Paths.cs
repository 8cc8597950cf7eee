#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>
    /// Polylines and polygons over one batch of points. With no column, all the points make one
    /// polyline.
    /// </summary>
    public ref struct Paths
    {
        /// <summary>Its number of points. Default: an equal share.</summary>
        public Column<uint> Length { get; set; }

        /// <summary>Whether its last point joins its first.</summary>
        public Column<bool> Closed { get; set; }

        /// <summary>Carried by its segments. Default: the path's index.</summary>
        public Column<uint> Id { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_paths* raw)
        {
            binder.BeginInputs(nameof(Paths));
            binder.In(Length, nameof(Length), &raw->length, &raw->stride.length);
            binder.In(Closed, nameof(Closed), &raw->closed, &raw->stride.closed);
            binder.In(Id, nameof(Id), &raw->id, &raw->stride.id);
            raw->count = Length.IsGiven || Closed.IsGiven || Id.IsGiven ? (nuint)binder.Count : 1;
        }
    }

    /// <summary>Room for segments that are made. Its shortest column sets its capacity.</summary>
    public ref struct SegmentBuffer
    {
        /// <summary>One end.</summary>
        public OutColumn<Vector2> A { get; set; }

        /// <summary>The other end.</summary>
        public OutColumn<Vector2> B { get; set; }

        /// <summary>Optional: the id of the tile or the path.</summary>
        public OutColumn<uint> Id { get; set; }

        /// <summary>Optional: the layers of the tile's material.</summary>
        public OutColumn<uint> Layers { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_segment_buffer* raw)
        {
            binder.BeginOutputs(nameof(SegmentBuffer), 0);
            binder.Out(A, nameof(A), &raw->ax, &raw->stride.ax);
            binder.Out(B, nameof(B), &raw->bx, &raw->stride.bx);
            binder.Out(Id, nameof(Id), &raw->id, &raw->stride.id);
            binder.Out(Layers, nameof(Layers), &raw->layers, &raw->stride.layers);
            raw->capacity = binder.Capacity;
        }
    }
}
