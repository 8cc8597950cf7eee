#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>The first contact of one ray.</summary>
    public readonly struct Hit
    {
        internal Hit(in segcast_hit raw)
        {
            (T, Segment, Id) = (raw.t, raw.segment, raw.id);
            (Point, Normal) = (new Vector2(raw.x, raw.y), new Vector2(raw.nx, raw.ny));
        }

        /// <summary>Whether the ray hit a segment.</summary>
        public bool IsHit => Segment < Ids.Invalid;

        /// <summary>
        /// Whether the ray was bad: NaN, out of range, or with a negative radius.
        /// </summary>
        public bool IsInvalid => Segment == Ids.Invalid;

        /// <summary>The fraction of the way, from 0 to 1. A miss has 1.</summary>
        public float T { get; }

        /// <summary>The segment's number, or <see cref="Ids.None"/>.</summary>
        public uint Segment { get; }

        /// <summary>The segment's id.</summary>
        public uint Id { get; }

        /// <summary>The ray's centre at the contact, or for a miss its end.</summary>
        public Vector2 Point { get; }

        /// <summary>Of unit length, facing the ray.</summary>
        public Vector2 Normal { get; }
    }
}
