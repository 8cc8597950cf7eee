#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>Rays, with either ends or deltas.</summary>
    public ref struct Rays
    {
        /// <summary>Where it starts. Required.</summary>
        public Column<Vector2> Start { get; set; }

        /// <summary>Where it ends.</summary>
        public Column<Vector2> End { get; set; }

        /// <summary>The way from its start to its end.</summary>
        public Column<Vector2> Delta { get; set; }

        /// <summary>The layers that count. Default: all.</summary>
        public Column<uint> Mask { get; set; }

        /// <summary>An id to pass over. Default: none.</summary>
        public Column<uint> Ignore { get; set; }

        /// <summary>A second id to pass over. Default: none.</summary>
        public Column<uint> Ignore2 { get; set; }

        /// <summary>Makes it a swept circle. Default: 0.</summary>
        public Column<float> Radius { get; set; }

        /// <summary>The height of its start. Without it, every wall is endless.</summary>
        public Column<float> Z { get; set; }

        /// <summary>The height of its end. Z needs this or DeltaZ.</summary>
        public Column<float> EndZ { get; set; }

        /// <summary>How far it climbs.</summary>
        public Column<float> DeltaZ { get; set; }

        internal readonly unsafe int Bind(ref Binder binder, segcast_rays* raw)
        {
            binder.BeginInputs(nameof(Rays));
            binder.In(Start, nameof(Start), &raw->x, &raw->stride.x);
            binder.In(End, nameof(End), &raw->end_x, &raw->stride.end_x);
            binder.In(Delta, nameof(Delta), &raw->dx, &raw->stride.dx);
            binder.In(Mask, nameof(Mask), &raw->mask, &raw->stride.mask);
            binder.In(Ignore, nameof(Ignore), &raw->ignore, &raw->stride.ignore);
            binder.In(Ignore2, nameof(Ignore2), &raw->ignore2, &raw->stride.ignore2);
            binder.In(Radius, nameof(Radius), &raw->radius, &raw->stride.radius);
            binder.In(Z, nameof(Z), &raw->z, &raw->stride.z);
            binder.In(EndZ, nameof(EndZ), &raw->end_z, &raw->stride.end_z);
            binder.In(DeltaZ, nameof(DeltaZ), &raw->dz, &raw->stride.dz);
            raw->count = (nuint)binder.Count;
            return binder.Count;
        }
    }

    /// <summary>Where contacts are written. A column that is left out costs nothing.</summary>
    public ref struct Hits
    {
        /// <summary>The fraction of the way, from 0 to 1. A miss has 1.</summary>
        public OutColumn<float> T { get; set; }

        /// <summary>
        /// The segment's number; <see cref="Ids.None"/> for a miss, and <see cref="Ids.Invalid"/>
        /// for a bad ray.
        /// </summary>
        public OutColumn<uint> Segment { get; set; }

        /// <summary>The segment's id.</summary>
        public OutColumn<uint> Id { get; set; }

        /// <summary>The ray's centre at the contact. It may lie just behind the wall.</summary>
        public OutColumn<Vector2> Point { get; set; }

        /// <summary>Of unit length, facing the ray.</summary>
        public OutColumn<Vector2> Normal { get; set; }

        /// <summary>
        /// A point just short of the contact, from which a new ray needs no epsilon. It costs about
        /// one more cast.
        /// </summary>
        public OutColumn<Vector2> SafePoint { get; set; }

        /// <summary>1 if the ray enters solid there, -1 if it leaves solid, and else 0.</summary>
        public OutColumn<sbyte> Entering { get; set; }

        /// <summary>The point's height.</summary>
        public OutColumn<float> Z { get; set; }

        /// <summary>The normal's upward part: 1 on a roof.</summary>
        public OutColumn<float> NormalZ { get; set; }

        /// <summary>The safe point's height.</summary>
        public OutColumn<float> SafeZ { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_hits* raw)
        {
            binder.Out(T, nameof(T), &raw->t, &raw->stride.t);
            binder.Out(Segment, nameof(Segment), &raw->segment, &raw->stride.segment);
            binder.Out(Id, nameof(Id), &raw->id, &raw->stride.id);
            binder.Out(Point, nameof(Point), &raw->x, &raw->stride.x);
            binder.Out(Normal, nameof(Normal), &raw->nx, &raw->stride.nx);
            binder.Out(SafePoint, nameof(SafePoint), &raw->safe_x, &raw->stride.safe_x);
            binder.Out(Entering, nameof(Entering), &raw->entering, &raw->stride.entering);
            binder.Out(Z, nameof(Z), &raw->z, &raw->stride.z);
            binder.Out(NormalZ, nameof(NormalZ), &raw->nz, &raw->stride.nz);
            binder.Out(SafeZ, nameof(SafeZ), &raw->safe_z, &raw->stride.safe_z);
        }
    }

    /// <summary>
    /// A list of contacts, by ray and then in order along the ray. Its shortest column sets its
    /// capacity.
    /// </summary>
    public ref struct Contacts
    {
        /// <summary>
        /// Optional. One more than there are rays; see <see cref="Results.Row"/>.
        /// </summary>
        public OutColumn<nuint> Offsets { get; set; }

        /// <summary>Each entry's ray.</summary>
        public OutColumn<uint> Ray { get; set; }

        /// <summary>The contacts. Safe points are refused.</summary>
        public Hits Hits { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_contacts* raw, int rays)
        {
            binder.BeginOutputs(nameof(Contacts), rays + 1L);
            binder.Out(Offsets, nameof(Offsets), &raw->offsets, &raw->stride.offsets);
            binder.BeginOutputs(nameof(Contacts), 0);
            binder.Out(Ray, nameof(Ray), &raw->ray, &raw->stride.ray);
            Hits.Bind(ref binder, &raw->hits);
            raw->capacity = binder.Capacity;
        }
    }
}
