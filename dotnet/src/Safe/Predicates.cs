#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>
    /// Exact geometry. The front of a to b is its right with y up. A coordinate that is NaN or out
    /// of range throws.
    /// </summary>
    public static unsafe class Predicates
    {
        /// <summary>
        /// 1 if the point is in front of the line through a and b, -1 behind it, and 0 on it.
        /// </summary>
        public static int Side(Vector2 a, Vector2 b, Vector2 point) =>
            Defined(Native.segcast_side(a.X, a.Y, b.X, b.Y, point.X, point.Y));

        /// <summary>
        /// Whether the infinite line through a and b shares a point with the segment from c to d.
        /// </summary>
        public static bool LineCrosses(Vector2 a, Vector2 b, Vector2 c, Vector2 d) =>
            Defined(Native.segcast_line_crosses(a.X, a.Y, b.X, b.Y, c.X, c.Y, d.X, d.Y)) != 0;

        /// <summary>Whether the segments from a to b and from c to d share a point.</summary>
        public static bool SegmentsMeet(Vector2 a, Vector2 b, Vector2 c, Vector2 d) =>
            Defined(Native.segcast_segments_meet(a.X, a.Y, b.X, b.Y, c.X, c.Y, d.X, d.Y)) != 0;

        /// <summary>The unit front normal, or zero if a = b.</summary>
        public static Vector2 Normal(Vector2 a, Vector2 b)
        {
            Vector2 normal = default;
            SegcastException.Check(Native.segcast_normal(a.X, a.Y, b.X, b.Y, &normal.X, &normal.Y));
            return normal;
        }

        /// <summary>The point a + t (b - a), which is exactly a at 0 and exactly b at 1.</summary>
        public static Vector2 PointAt(Vector2 a, Vector2 b, float t)
        {
            Vector2 point = default;
            SegcastException.Check(Native.segcast_point_at(a.X, a.Y, b.X, b.Y, t, &point.X,
                &point.Y));
            return point;
        }

        /// <summary>The side of each point. Constant columns test one against many.</summary>
        public static void Side(in Segments lines, Column<Vector2> points, OutColumn<sbyte> sides,
            in QueryOptions options = default)
        {
            segcast_points input = default;
            var call = new Call(Function.Side) { Input = &input };
            Binder binder = default;
            lines.Bind(ref binder, &call.Segments);
            binder.BeginInputs("", binder.KnownCount);
            binder.In(points, nameof(points), &input.x, &input.stride.x);
            input.count = call.Segments.count = (nuint)binder.Count;
            binder.Answers(sides, nameof(sides), (long)input.count, &call);
            options.Run(null, ref binder, &call);
            call.ToResult();
        }

        /// <summary>Whether each line shares a point with its segment.</summary>
        public static void LineCrosses(in Segments lines, in Segments segments,
            OutColumn<bool> answers, in QueryOptions options = default) =>
            Compare(Function.LineCrosses, lines, segments, answers, options);

        /// <summary>Whether each pair of segments shares a point.</summary>
        public static void SegmentsMeet(in Segments first, in Segments second,
            OutColumn<bool> answers, in QueryOptions options = default) =>
            Compare(Function.SegmentsMeet, first, second, answers, options);

        private static void Compare(Function function, in Segments first, in Segments second,
            OutColumn<bool> answers, in QueryOptions options)
        {
            segcast_segments input = default;
            var call = new Call(function) { Input = &input };
            Binder binder = default;
            first.Bind(ref binder, &call.Segments);
            second.Bind(ref binder, &input, binder.KnownCount);
            call.Segments.count = input.count;
            binder.Answers(answers, nameof(answers), (long)input.count, &call);
            options.Run(null, ref binder, &call);
            call.ToResult();
        }

        private static int Defined(int answer) => answer != Native.SEGCAST_UNDEFINED
            ? answer
            : throw new SegcastException(Status.BadPoint, Library.Message(Status.BadPoint));
    }
}
