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

        /// <summary>Carried by its segments. Default: none.</summary>
        public Column<uint> Id { get; set; }

        /// <summary>Where a closed path has solid, whichever way it winds. Default: none.</summary>
        public Column<PathSolid> Solid { get; set; }

        /// <summary>The lowest height that it spans. Default: minus infinity.</summary>
        public Column<float> Bottom { get; set; }

        /// <summary>The highest. Default: infinity.</summary>
        public Column<float> Top { get; set; }

        /// <summary>What it absorbs. Default: 1.</summary>
        public Column<float> Density { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_paths* raw)
        {
            binder.BeginInputs(nameof(Paths));
            binder.In(Length, nameof(Length), &raw->length, &raw->stride.length);
            binder.In(Closed, nameof(Closed), &raw->closed, &raw->stride.closed);
            binder.In(Id, nameof(Id), &raw->id, &raw->stride.id);
            binder.In(Solid, nameof(Solid), &raw->solid, &raw->stride.solid);
            binder.In(Bottom, nameof(Bottom), &raw->bottom, &raw->stride.bottom);
            binder.In(Top, nameof(Top), &raw->top, &raw->stride.top);
            binder.In(Density, nameof(Density), &raw->density, &raw->stride.density);
            raw->count = binder.KnownCount == Binder.Unknown ? 1 : (nuint)binder.Count;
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

        /// <summary>Optional: the side on which solid lies. Without it walls are plain.</summary>
        public OutColumn<SolidSide> Solid { get; set; }

        /// <summary>Optional: the lowest height that it spans.</summary>
        public OutColumn<float> Bottom { get; set; }

        /// <summary>Optional: the highest.</summary>
        public OutColumn<float> Top { get; set; }

        /// <summary>Optional: what it absorbs.</summary>
        public OutColumn<float> Density { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_segment_buffer* raw)
        {
            binder.BeginOutputs(nameof(SegmentBuffer), 0);
            binder.Out(A, nameof(A), &raw->ax, &raw->stride.ax);
            binder.Out(B, nameof(B), &raw->bx, &raw->stride.bx);
            binder.Out(Id, nameof(Id), &raw->id, &raw->stride.id);
            binder.Out(Layers, nameof(Layers), &raw->layers, &raw->stride.layers);
            binder.Out(Solid, nameof(Solid), &raw->solid, &raw->stride.solid);
            binder.Out(Bottom, nameof(Bottom), &raw->bottom, &raw->stride.bottom);
            binder.Out(Top, nameof(Top), &raw->top, &raw->stride.top);
            binder.Out(Density, nameof(Density), &raw->density, &raw->stride.density);
            raw->capacity = binder.Capacity;
        }
    }
}
