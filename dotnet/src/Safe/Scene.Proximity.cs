#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    public sealed unsafe partial class Scene
    {
        /// <summary>Each probe's nearest segment.</summary>
        public Result Nearest(in Probes probes, in Neighbors nearest,
            in QueryOptions options = default)
        {
            segcast_probes input = default;
            segcast_neighbors output = default;
            var call = new Call(Function.Nearest) { Input = &input, Output = &output };
            Binder binder = default;
            binder.BeginOutputs(nameof(Neighbors), probes.Bind(ref binder, &input));
            nearest.Bind(ref binder, &output);
            options.Run(this, ref binder, &call);
            return call.ToResult();
        }

        /// <summary>All segments within each probe's radius.</summary>
        public ListResult Overlaps(in Probes probes, in OverlapList overlaps,
            in QueryOptions options = default)
        {
            segcast_probes input = default;
            segcast_overlap_list list = default;
            var call = new Call(Function.Overlaps) { Input = &input, List = &list };
            Binder binder = default;
            overlaps.Bind(ref binder, &list, probes.Bind(ref binder, &input));
            options.Run(this, ref binder, &call);
            return call.ToList();
        }

        /// <summary>
        /// Whether each probe's point is in a solid or a round segment, or on its boundary.
        /// </summary>
        public Result Inside(in Probes probes, OutColumn<bool> inside,
            in QueryOptions options = default)
        {
            segcast_probes input = default;
            var call = new Call(Function.Inside) { Input = &input };
            Binder binder = default;
            binder.Answers(inside, nameof(inside), probes.Bind(ref binder, &input), &call);
            options.Run(this, ref binder, &call);
            return call.ToResult();
        }

        /// <summary>
        /// The nearest place at which each probe's circle is clear of every solid and wall, or NaN
        /// if there is none. The places may be the probes' own positions.
        /// </summary>
        public Result NearestFree(in Probes probes, OutColumn<Vector2> places,
            in QueryOptions options = default)
        {
            segcast_probes input = default;
            var call = new Call(Function.NearestFree) { Input = &input };
            Binder binder = default;
            binder.Answers(places, Slot.Places, probes.Bind(ref binder, &input), &call);
            options.Run(this, ref binder, &call);
            return call.ToResult();
        }
    }
}
