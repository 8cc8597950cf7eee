#nullable enable
using System;
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    public sealed unsafe partial class Scene
    {
        /// <summary>Each observer's visibility polygon.</summary>
        public ListResult View(in Agents observers, in Polygons polygons,
            in QueryOptions options = default)
        {
            Crowds crowds = default;
            segcast_polygons list = default;
            var call = new Call(Function.View) { List = &list };
            Binder binder = default;
            Crowds.Bind(&crowds, observers, ref binder, &call);
            polygons.Bind(ref binder, &list, crowds.Observers);
            options.Run(this, ref binder, &call);
            return call.ToList();
        }

        /// <summary>
        /// A lidar: so many rays from each observer, evenly spaced over its cone.
        /// </summary>
        public Result Scan(in Agents observers, int beams, in Scans scans,
            in QueryOptions options = default) =>
            Scan(observers, (int)Argument.Count(beams, nameof(beams)), default, scans, options);

        /// <summary>
        /// A lidar with these directions in the sensor's frame, whose x is the facing.
        /// </summary>
        public Result Scan(in Agents observers, ReadOnlySpan<Vector2> directions, in Scans scans,
            in QueryOptions options = default) =>
            Scan(observers, directions.Length, directions, scans, options);

        /// <summary>
        /// Fog of war: a bit for each tile that an observer sees, row by row. It takes
        /// Results.Words(tiles.Count) words.
        /// </summary>
        public Result Fog(in Agents observers, in Tiles tiles, Span<ulong> bits,
            in QueryOptions options = default)
        {
            Crowds crowds = default;
            Tiles.Storage input = default;
            var call = new Call(Function.Fog) { Input = &input.Tiles };
            Binder binder = default;
            Crowds.Bind(&crowds, observers, ref binder, &call);
            tiles.Bind(ref binder, &input);
            binder.Answers<ulong>(bits, nameof(bits), Results.Words(tiles.Count), &call);
            options.Run(this, ref binder, &call);
            return call.ToResult();
        }

        private Result Scan(in Agents observers, int beams, Column<Vector2> directions,
            in Scans scans, in QueryOptions options)
        {
            Crowds crowds = default;
            segcast_beams input = new() { count = (nuint)beams };
            segcast_scans output = default;
            var call = new Call(Function.Scan) { Input = &input, Output = &output };
            Binder binder = default;
            Crowds.Bind(&crowds, observers, ref binder, &call);
            binder.BeginInputs("", beams);
            binder.In(directions, nameof(directions), &input.dx, &input.stride.dx);
            binder.BeginOutputs(nameof(Scans), (long)crowds.Observers * beams);
            scans.Bind(ref binder, &output);
            options.Run(this, ref binder, &call);
            return call.ToResult();
        }
    }
}
