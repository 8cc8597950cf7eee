#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>Bullets, or round bodies, before a frame.</summary>
    public ref struct Bullets
    {
        /// <summary>Where it is. Required.</summary>
        public Column<Vector2> Position { get; set; }

        /// <summary>How far it moves in a frame. Required.</summary>
        public Column<Vector2> Delta { get; set; }

        /// <summary>The layers that count. Default: all.</summary>
        public Column<uint> Mask { get; set; }

        /// <summary>An id to pass over. Default: none.</summary>
        public Column<uint> Ignore { get; set; }

        /// <summary>A second id to pass over. Default: none.</summary>
        public Column<uint> Ignore2 { get; set; }

        /// <summary>Its radius. Default: 0.</summary>
        public Column<float> Radius { get; set; }

        /// <summary>The layers that reflect it; the others stop it. Default: all.</summary>
        public Column<uint> BounceMask { get; set; }

        /// <summary>From 0 to 1, taken from the normal component at a bounce. Default: 0.</summary>
        public Column<float> Loss { get; set; }

        /// <summary>At 0 any contact stops it. Default: <see cref="Unlimited"/>.</summary>
        public Column<uint> BouncesLeft { get; set; }

        /// <summary>The layers that are reported and passed. Default: none.</summary>
        public Column<uint> PierceMask { get; set; }

        /// <summary>At 0 such a layer stops it. Default: <see cref="Unlimited"/>.</summary>
        public Column<uint> PiercesLeft { get; set; }

        /// <summary>Its height. Without it, every wall is endless.</summary>
        public Column<float> Z { get; set; }

        /// <summary>How far it climbs in a frame. Required with Z.</summary>
        public Column<float> DeltaZ { get; set; }

        /// <summary>Bounces or pierces left that never run out.</summary>
        public const uint Unlimited = Native.SEGCAST_UNLIMITED;

        internal readonly unsafe int Bind(ref Binder binder, segcast_bullets* raw)
        {
            binder.BeginInputs(nameof(Bullets));
            binder.In(Position, nameof(Position), &raw->x, &raw->stride.x);
            binder.In(Delta, nameof(Delta), &raw->dx, &raw->stride.dx);
            binder.In(Mask, nameof(Mask), &raw->mask, &raw->stride.mask);
            binder.In(Ignore, nameof(Ignore), &raw->ignore, &raw->stride.ignore);
            binder.In(Ignore2, nameof(Ignore2), &raw->ignore2, &raw->stride.ignore2);
            binder.In(Radius, nameof(Radius), &raw->radius, &raw->stride.radius);
            binder.In(BounceMask, nameof(BounceMask), &raw->bounce_mask, &raw->stride.bounce_mask);
            binder.In(Loss, nameof(Loss), &raw->loss, &raw->stride.loss);
            binder.In(BouncesLeft, nameof(BouncesLeft), &raw->bounces_left,
                &raw->stride.bounces_left);
            binder.In(PierceMask, nameof(PierceMask), &raw->pierce_mask, &raw->stride.pierce_mask);
            binder.In(PiercesLeft, nameof(PiercesLeft), &raw->pierces_left,
                &raw->stride.pierces_left);
            binder.In(Z, nameof(Z), &raw->z, &raw->stride.z);
            binder.In(DeltaZ, nameof(DeltaZ), &raw->dz, &raw->stride.dz);
            raw->count = (nuint)binder.Count;
            return binder.Count;
        }
    }

    /// <summary>
    /// Bullets after the frame. Every column is optional, and may be the very column of that name
    /// in <see cref="Bullets"/>.
    /// </summary>
    public ref struct Flight
    {
        /// <summary>Where it is now.</summary>
        public OutColumn<Vector2> Position { get; set; }

        /// <summary>Its delta for the next frame.</summary>
        public OutColumn<Vector2> Delta { get; set; }

        /// <summary>The bounces that it has left.</summary>
        public OutColumn<uint> BouncesLeft { get; set; }

        /// <summary>Its bounces in this frame.</summary>
        public OutColumn<uint> Bounces { get; set; }

        /// <summary>What happened to it.</summary>
        public OutColumn<BulletStates> Flags { get; set; }

        /// <summary>The pierces that it has left.</summary>
        public OutColumn<uint> PiercesLeft { get; set; }

        /// <summary>
        /// The last id that it pierced. Pass it on, so that an outline of plain walls that takes
        /// two frames to cross is one passage.
        /// </summary>
        public OutColumn<uint> Ignore2 { get; set; }

        /// <summary>Its height now.</summary>
        public OutColumn<float> Z { get; set; }

        /// <summary>Its climb for the next frame.</summary>
        public OutColumn<float> DeltaZ { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_flight* raw)
        {
            binder.Out(Position, nameof(Position), &raw->x, &raw->stride.x);
            binder.Out(Delta, nameof(Delta), &raw->dx, &raw->stride.dx);
            binder.Out(BouncesLeft, nameof(BouncesLeft), &raw->bounces_left,
                &raw->stride.bounces_left);
            binder.Out(Bounces, nameof(Bounces), &raw->bounces, &raw->stride.bounces);
            binder.Out(Flags, nameof(Flags), &raw->flags, &raw->stride.flags);
            binder.Out(PiercesLeft, nameof(PiercesLeft), &raw->pierces_left,
                &raw->stride.pierces_left);
            binder.Out(Ignore2, nameof(Ignore2), &raw->ignore2, &raw->stride.ignore2);
            binder.Out(Z, nameof(Z), &raw->z, &raw->stride.z);
            binder.Out(DeltaZ, nameof(DeltaZ), &raw->dz, &raw->stride.dz);
        }
    }

    /// <summary>
    /// A frame's contacts, by bullet and then in order of time. Its shortest column sets its
    /// capacity.
    /// </summary>
    public ref struct Impacts
    {
        /// <summary>Each entry's bullet.</summary>
        public OutColumn<uint> Bullet { get; set; }

        /// <summary>The bullet's delta as it arrived.</summary>
        public OutColumn<Vector2> Delta { get; set; }

        /// <summary>The contacts. T is the fraction of the frame.</summary>
        public Hits Hits { get; set; }

        /// <summary>The bullet's climb as it arrived.</summary>
        public OutColumn<float> DeltaZ { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_impacts* raw)
        {
            binder.BeginOutputs(nameof(Impacts), 0);
            binder.Out(Bullet, nameof(Bullet), &raw->bullet, &raw->stride.bullet);
            binder.Out(Delta, nameof(Delta), &raw->dx, &raw->stride.dx);
            binder.Out(DeltaZ, nameof(DeltaZ), &raw->dz, &raw->stride.dz);
            Hits.Bind(ref binder, &raw->hits);
            raw->capacity = binder.Capacity;
        }
    }
}
