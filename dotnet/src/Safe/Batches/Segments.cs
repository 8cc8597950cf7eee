#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>Segments from A to B, ends included.</summary>
    public ref struct Segments
    {
        /// <summary>One end. Required.</summary>
        public Column<Vector2> A { get; set; }

        /// <summary>The other end. Required.</summary>
        public Column<Vector2> B { get; set; }

        /// <summary>The collidable that it belongs to. Default: <see cref="Ids.None"/>.</summary>
        public Column<uint> Id { get; set; }

        /// <summary>Its layers, as bits. Default: all.</summary>
        public Column<uint> Layers { get; set; }

        /// <summary>Makes it a capsule, or a circle if A = B. Default: 0.</summary>
        public Column<float> Radius { get; set; }

        /// <summary>
        /// Stops only rays that head against its front, which is its right with y up.
        /// </summary>
        public Column<bool> OneSided { get; set; }

        /// <summary>How far a moving or extra segment travels in the coming frame.</summary>
        public Column<Vector2> Move { get; set; }

        /// <summary>The side on which solid lies. Default: none.</summary>
        public Column<SolidSide> Solid { get; set; }

        /// <summary>The lowest height that it spans. Default: minus infinity.</summary>
        public Column<float> Bottom { get; set; }

        /// <summary>The highest. Default: infinity.</summary>
        public Column<float> Top { get; set; }

        /// <summary>What it absorbs. Default: 1.</summary>
        public Column<float> Density { get; set; }

        internal readonly bool IsGiven => A.IsGiven || B.IsGiven;

        internal readonly unsafe int Bind(ref Binder binder, segcast_segments* raw,
            int count = Binder.Unknown)
        {
            binder.BeginInputs(nameof(Segments), count);
            binder.In(A, nameof(A), &raw->ax, &raw->stride.ax);
            binder.In(B, nameof(B), &raw->bx, &raw->stride.bx);
            binder.In(Id, nameof(Id), &raw->id, &raw->stride.id);
            binder.In(Layers, nameof(Layers), &raw->layers, &raw->stride.layers);
            binder.In(Radius, nameof(Radius), &raw->radius, &raw->stride.radius);
            binder.In(OneSided, nameof(OneSided), &raw->one_sided, &raw->stride.one_sided);
            binder.In(Move, nameof(Move), &raw->move_x, &raw->stride.move_x);
            binder.In(Solid, nameof(Solid), &raw->solid, &raw->stride.solid);
            binder.In(Bottom, nameof(Bottom), &raw->bottom, &raw->stride.bottom);
            binder.In(Top, nameof(Top), &raw->top, &raw->stride.top);
            binder.In(Density, nameof(Density), &raw->density, &raw->stride.density);
            raw->count = (nuint)binder.Count;
            return binder.Count;
        }
    }

    /// <summary>Where segments are read back to. Every column is optional.</summary>
    public ref struct SegmentColumns
    {
        /// <summary>One end.</summary>
        public OutColumn<Vector2> A { get; set; }

        /// <summary>The other end.</summary>
        public OutColumn<Vector2> B { get; set; }

        /// <summary>The collidable.</summary>
        public OutColumn<uint> Id { get; set; }

        /// <summary>Its layers.</summary>
        public OutColumn<uint> Layers { get; set; }

        /// <summary>Its radius.</summary>
        public OutColumn<float> Radius { get; set; }

        /// <summary>Whether it is one-sided.</summary>
        public OutColumn<bool> OneSided { get; set; }

        /// <summary>Its motion.</summary>
        public OutColumn<Vector2> Move { get; set; }

        /// <summary>Whether it is switched on.</summary>
        public OutColumn<bool> Enabled { get; set; }

        /// <summary>The side on which solid lies.</summary>
        public OutColumn<SolidSide> Solid { get; set; }

        /// <summary>The lowest height that it spans.</summary>
        public OutColumn<float> Bottom { get; set; }

        /// <summary>The highest.</summary>
        public OutColumn<float> Top { get; set; }

        /// <summary>What it absorbs.</summary>
        public OutColumn<float> Density { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_segment_columns* raw)
        {
            binder.Out(A, nameof(A), &raw->ax, &raw->stride.ax);
            binder.Out(B, nameof(B), &raw->bx, &raw->stride.bx);
            binder.Out(Id, nameof(Id), &raw->id, &raw->stride.id);
            binder.Out(Layers, nameof(Layers), &raw->layers, &raw->stride.layers);
            binder.Out(Radius, nameof(Radius), &raw->radius, &raw->stride.radius);
            binder.Out(OneSided, nameof(OneSided), &raw->one_sided, &raw->stride.one_sided);
            binder.Out(Move, nameof(Move), &raw->move_x, &raw->stride.move_x);
            binder.Out(Enabled, nameof(Enabled), &raw->enabled, &raw->stride.enabled);
            binder.Out(Solid, nameof(Solid), &raw->solid, &raw->stride.solid);
            binder.Out(Bottom, nameof(Bottom), &raw->bottom, &raw->stride.bottom);
            binder.Out(Top, nameof(Top), &raw->top, &raw->stride.top);
            binder.Out(Density, nameof(Density), &raw->density, &raw->stride.density);
        }
    }
}
