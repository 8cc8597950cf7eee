#nullable enable
using System;
using Segcast.Raw;

namespace Segcast.Safe
{
    public sealed unsafe partial class Scene
    {
        /// <summary>
        /// Who sees whom: a row of Results.Words(targets) words for each observer. Read it with
        /// <see cref="Results.Sees"/>.
        /// </summary>
        public Result SightMatrix(in Agents observers, in Agents targets, Span<ulong> bits,
            in QueryOptions options = default) =>
            Sight<ulong>(Function.SightMatrix, observers, targets, false, bits, options);

        /// <summary>Who sees whom in one crowd. No agent sees itself.</summary>
        public Result SightMatrix(in Agents crowd, Span<ulong> bits,
            in QueryOptions options = default) =>
            Sight<ulong>(Function.SightMatrix, crowd, default, true, bits, options);

        /// <summary>A bit for each target that any observer sees.</summary>
        public Result SightAny(in Agents observers, in Agents targets, Span<ulong> bits,
            in QueryOptions options = default) =>
            Sight<ulong>(Function.SightAny, observers, targets, false, bits, options);

        /// <summary>A bit for each agent that any other sees.</summary>
        public Result SightAny(in Agents crowd, Span<ulong> bits,
            in QueryOptions options = default) =>
            Sight<ulong>(Function.SightAny, crowd, default, true, bits, options);

        /// <summary>Each observer's nearest visible target, or <see cref="Ids.None"/>.</summary>
        public Result SightNearest(in Agents observers, in Agents targets,
            OutColumn<uint> nearest, in QueryOptions options = default) =>
            Sight(Function.SightNearest, observers, targets, false, nearest, options);

        /// <summary>The nearest other agent that each sees, or <see cref="Ids.None"/>.</summary>
        public Result SightNearest(in Agents crowd, OutColumn<uint> nearest,
            in QueryOptions options = default) =>
            Sight(Function.SightNearest, crowd, default, true, nearest, options);

        /// <summary>The targets that each observer sees.</summary>
        public ListResult SightLists(in Agents observers, in Agents targets,
            in Sightings sightings, in QueryOptions options = default) =>
            SightLists(observers, targets, false, sightings, options);

        /// <summary>The other agents that each sees.</summary>
        public ListResult SightLists(in Agents crowd, in Sightings sightings,
            in QueryOptions options = default) =>
            SightLists(crowd, default, true, sightings, options);

        /// <summary>Whether each pair's observer sees its target.</summary>
        public Result SightPairs(in Agents observers, in Agents targets, in Pairs pairs,
            OutColumn<bool> visible, in QueryOptions options = default) =>
            EachPair(Function.SightPairs, observers, targets, false, pairs, visible, options);

        /// <summary>Whether each pair's observer sees its target, in one crowd.</summary>
        public Result SightPairs(in Agents crowd, in Pairs pairs, OutColumn<bool> visible,
            in QueryOptions options = default) =>
            EachPair(Function.SightPairs, crowd, default, true, pairs, visible, options);

        /// <summary>
        /// For each pair, the share of the target's diameter that the observer sees, from 0 to 1.
        /// </summary>
        public Result Exposure(in Agents observers, in Agents targets, in Pairs pairs,
            OutColumn<float> exposure, in QueryOptions options = default) =>
            EachPair(Function.Exposure, observers, targets, false, pairs, exposure, options);

        /// <summary>The same, in one crowd.</summary>
        public Result Exposure(in Agents crowd, in Pairs pairs, OutColumn<float> exposure,
            in QueryOptions options = default) =>
            EachPair(Function.Exposure, crowd, default, true, pairs, exposure, options);

        private Result Sight<T>(Function function, in Agents observers, in Agents targets,
            bool mutual, OutColumn<T> answers, in QueryOptions options) where T : unmanaged
        {
            Crowds crowds = default;
            var call = new Call(function);
            Binder binder = default;
            Crowds.Bind(&crowds, observers, targets, mutual, ref binder, &call);
            long row = Results.Words(crowds.Targets);
            (string name, long length) = function switch
            {
                Function.SightMatrix => ("bits", row * crowds.Observers),
                Function.SightAny => ("bits", row),
                _ => ("nearest", crowds.Observers),
            };
            binder.Answers(answers, name, length, &call);
            options.Run(this, ref binder, &call);
            return call.ToResult();
        }

        private ListResult SightLists(in Agents observers, in Agents targets, bool mutual,
            in Sightings sightings, in QueryOptions options)
        {
            Crowds crowds = default;
            segcast_sightings list = default;
            var call = new Call(Function.SightLists) { List = &list };
            Binder binder = default;
            Crowds.Bind(&crowds, observers, targets, mutual, ref binder, &call);
            sightings.Bind(ref binder, &list, crowds.Observers);
            options.Run(this, ref binder, &call);
            return call.ToList();
        }

        private Result EachPair<T>(Function function, in Agents observers, in Agents targets,
            bool mutual, in Pairs pairs, OutColumn<T> answers, in QueryOptions options)
            where T : unmanaged
        {
            Crowds crowds = default;
            segcast_pairs input = default;
            var call = new Call(function) { Input = &input };
            Binder binder = default;
            Crowds.Bind(&crowds, observers, targets, mutual, ref binder, &call);
            string name = function == Function.Exposure ? "exposure" : "visible";
            binder.Answers(answers, name, pairs.Bind(ref binder, &input), &call);
            options.Run(this, ref binder, &call);
            return call.ToResult();
        }
    }
}
