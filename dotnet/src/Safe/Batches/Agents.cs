#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>Observers or targets.</summary>
    public ref struct Agents
    {
        /// <summary>Where it is. Required.</summary>
        public Column<Vector2> Position { get; set; }

        /// <summary>How far it sees. Default: infinity.</summary>
        public Column<float> Range { get; set; }

        /// <summary>Of any length. Zero, the default, sees all round.</summary>
        public Column<Vector2> Facing { get; set; }

        /// <summary>The cone's full angle in degrees. Default: 360.</summary>
        public Column<float> FieldOfView { get; set; }

        /// <summary>The id of its own body. Default: none.</summary>
        public Column<uint> Id { get; set; }

        /// <summary>The layers that block its sight. Default: all.</summary>
        public Column<uint> Mask { get; set; }

        /// <summary>Its size as a target. Default: 0.</summary>
        public Column<float> TargetRadius { get; set; }

        /// <summary>Its teams, as bits. Default: all.</summary>
        public Column<uint> TargetLayers { get; set; }

        /// <summary>The teams that it looks for. Default: all.</summary>
        public Column<uint> TargetMask { get; set; }

        /// <summary>Its height. Observers and targets both have one, or neither.</summary>
        public Column<float> Z { get; set; }

        internal readonly unsafe int Bind(ref Binder binder, segcast_agents* raw)
        {
            binder.BeginInputs(nameof(Agents));
            binder.In(Position, nameof(Position), &raw->x, &raw->stride.x);
            binder.In(Range, nameof(Range), &raw->range, &raw->stride.range);
            binder.In(Facing, nameof(Facing), &raw->facing_x, &raw->stride.facing_x);
            binder.In(FieldOfView, nameof(FieldOfView), &raw->fov, &raw->stride.fov);
            binder.In(Id, nameof(Id), &raw->id, &raw->stride.id);
            binder.In(Mask, nameof(Mask), &raw->mask, &raw->stride.mask);
            binder.In(TargetRadius, nameof(TargetRadius), &raw->target_radius,
                &raw->stride.target_radius);
            binder.In(TargetLayers, nameof(TargetLayers), &raw->target_layers,
                &raw->stride.target_layers);
            binder.In(TargetMask, nameof(TargetMask), &raw->target_mask, &raw->stride.target_mask);
            binder.In(Z, nameof(Z), &raw->z, &raw->stride.z);
            raw->count = (nuint)binder.Count;
            return binder.Count;
        }
    }

    /// <summary>Pairs of an observer and a target.</summary>
    public ref struct Pairs
    {
        /// <summary>The observer's index. Required.</summary>
        public Column<uint> Observer { get; set; }

        /// <summary>The target's index. Required.</summary>
        public Column<uint> Target { get; set; }

        internal readonly unsafe int Bind(ref Binder binder, segcast_pairs* raw)
        {
            binder.BeginInputs(nameof(Pairs));
            binder.In(Observer, nameof(Observer), &raw->observer, &raw->stride.observer);
            binder.In(Target, nameof(Target), &raw->target, &raw->stride.target);
            raw->count = (nuint)binder.Count;
            return binder.Count;
        }
    }

    /// <summary>
    /// The targets that each observer sees, in rising order. Its shortest column sets its capacity.
    /// </summary>
    public ref struct Sightings
    {
        /// <summary>
        /// Required. One more than there are observers; see <see cref="Results.Row"/>.
        /// </summary>
        public OutColumn<nuint> Offsets { get; set; }

        /// <summary>Each entry's target.</summary>
        public OutColumn<uint> Target { get; set; }

        internal readonly unsafe void Bind(ref Binder binder, segcast_sightings* raw, int observers)
        {
            binder.BeginOutputs(nameof(Sightings), observers + 1L);
            binder.Out(Offsets, nameof(Offsets), &raw->offsets, &raw->stride.offsets);
            binder.BeginOutputs(nameof(Sightings), 0);
            binder.Out(Target, nameof(Target), &raw->target, &raw->stride.target);
            raw->capacity = binder.Capacity;
        }
    }
}
