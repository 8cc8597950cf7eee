using System;
using System.Numerics;
using Segcast.Safe;

namespace PackageTests
{
    // Mistakes throw and name their cause, and never reach the library's memory.
    internal static class SafetyTests
    {
        // Enough to be spread over threads.
        private static readonly Vector2[] Many = new Vector2[5000], Three = new Vector2[3];
        private static readonly Field<Item, Vector2> Position = new((ref Item x) => ref x.Position);
        private static Vector2 elsewhere;

        private static Rays Rays => new() { Start = Three, End = Vector2.One };

        private static Agents Crowd => new() { Position = Three };

        private static Probes Probes => new() { Position = Three };

        private static Bullets Bullets => new() { Position = Three, Delta = Vector2.One };

        public static void Run()
        {
            using var scene = new Scene(GameTests.Wall(5));
            ShortColumns(scene);
            Overlaps(scene);
            EmptyBatches(scene);
            BadElements(scene);
            DuringAQuery();
        }

        private static void Refused(string words, Action call) =>
            Check.Throws<ArgumentException>(words, call);

        private static void ShortColumns(Scene scene)
        {
            var two = new uint[2];
            var flags = new bool[2];
            var bits = new ulong[2];
            var offsets = new nuint[3];
            Refused("Segments.Id has length 2", () => scene.SetMoving(new()
            {
                A = Three,
                Id = two
            }));
            Refused("Segments.A", () => scene.UpdateMoving(two, new Segments { A = Three }));
            Refused("Hits.Id has room for 2, but needs 3", () => scene.Closest(Rays,
                new() { Id = two }));
            Refused("Hits.T", () => scene.Closest(Rays, new() { T = Span<float>.Empty }));
            Refused("blocked", () => scene.Blocked(Rays, flags));
            Refused("Contacts.Offsets", () => scene.All(Rays, new() { Offsets = offsets }));
            Refused("Flight.Bounces", () => scene.Fly(Bullets, new() { Bounces = two }));
            Refused("bits", () => scene.SightMatrix(Crowd, bits));
            Refused("bits", () => scene.SightAny(Crowd, new Agents { Position = Many }, bits));
            Refused("nearest", () => scene.SightNearest(Crowd, two));
            Refused("Sightings.Offsets", () => scene.SightLists(Crowd,
                new() { Offsets = offsets }));
            Refused("visible", () => scene.SightPairs(Crowd, new() { Target = new uint[3] },
                flags));
            Refused("Polygons.Offsets", () => scene.View(Crowd, new() { Offsets = offsets }));
            Refused("needs 6", () => scene.Scan(Crowd, 2, new() { Distance = new float[5] }));
            Refused("beams", () => scene.Scan(Crowd, -1, default));
            Refused("needs 3", () => scene.Fog(Crowd, new() { Width = 43, Height = 3 }, bits));
            Refused("Neighbors.Id", () => scene.Nearest(Probes, new() { Id = two }));
            Refused("OverlapList.Offsets", () => scene.Overlaps(Probes,
                new() { Offsets = offsets }));
            Refused("inside", () => scene.Inside(Probes, flags));
            Refused("places", () => scene.NearestFree(Probes, new Vector2[2]));
            Refused("absorption", () => scene.Absorption(Rays, new float[2]));
            Refused("exposure", () => scene.Exposure(Crowd, new() { Target = two }, new float[1]));
            Refused("SegmentColumns.Id", () => scene.GetSegments(new uint[3], new() { Id = two }));
            Refused("points", () => Predicates.Side(new() { A = Many }, Three, new sbyte[5000]));
            Refused("answers", () => Predicates.SegmentsMeet(default, new() { A = Three }, flags));
            Refused("Solid", () => Shapes.FromTiles(new() { Width = 2, Solid = new byte[1] },
                default));
            Refused("field", () => _ = new Field<Item, Vector2>((ref Item _) => ref elsewhere));
            Check.Throws<InvalidCastException>("size", () => Position.As<uint>());

            // A list stops at its shortest column.
            var rays = new uint[] { 9, 9, 9 };
            var list = new Contacts
            {
                Ray = rays.AsSpan(0, 2),
                Hits = new Hits { T = new float[9] }
            };
            ListResult result = scene.All(new Rays { Start = Three, End = new Vector2(9, 1) },
                list);
            Check.Equal((result.Fits, result.Needed, rays[1], rays[2]), (false, 3, 1u, 9u));
        }

        private static void Overlaps(Scene scene)
        {
            var ids = new uint[4];
            Refused("Hits.Point overlaps Rays.Start", () => scene.Closest(Rays,
                new() { Point = Three }));
            Refused("overlaps", () => scene.Closest(Rays, new()
            {
                Id = ids,
                Segment = ids.AsSpan(1)
            }));
            Refused("overlaps", () => scene.Fly(Bullets, new Flight { Delta = Three }));
            Refused("places overlaps", () => scene.NearestFree(
                new Probes { Position = Many.AsSpan(0, 3) }, Many.AsSpan(1)));
        }

        private static void EmptyBatches(Scene scene)
        {
            Column<Vector2> none = Position.Of(Array.Empty<Item>());
            var nobody = new Agents { Position = none };
            var nearest = new uint[3];
            scene.SetMoving(new Segments { A = none, B = none, Radius = 1 });
            Check.Equal(scene.Info.MovingCount, 0);
            Check.Equal(scene.Blocked(new() { Start = none, End = none }, default).Status,
                Status.Ok);
            Check.Equal(scene.SightMatrix(nobody, Span<ulong>.Empty).Status, Status.Ok);
            scene.SightNearest(Crowd, nobody, nearest);
            Check.Equal(nearest[2], Ids.None);
        }

        private static void BadElements(Scene scene)
        {
            Vector2[] points = { default, new(float.NaN) };
            Result result = scene.Blocked(new Rays { Start = points, End = points }, new bool[2]);
            Check.Equal((result.Status, result.BadIndex), (Status.BadRay, 1));
            Check.Equal(scene.Blocked(Rays, new bool[3]).BadIndex, -1);
            SegcastException error = Check.Throws<SegcastException>("element 1",
                () => new Scene(new Segments { A = points, B = points }).Dispose());
            Check.Equal((error.Status, error.BadIndex), (Status.BadSegment, 1));
            Check.Throws<SegcastException>("column", () => scene.Closest(new() { End = Three },
                default));
        }

        // The scheduler runs in the middle of a query, as another thread might.
        private static void DuringAQuery()
        {
            var scene = new Scene(GameTests.Wall(5));
            var workspace = new Workspace(2);
            bool[] blocked = Array.Empty<bool>();
            void Query(Action meanwhile)
            {
                using var threads = new ParallelFor(2, _ => meanwhile());
                var options = new QueryOptions { ParallelFor = threads, Workspace = workspace };
                blocked = new bool[Many.Length];
                scene.Blocked(new Rays { Start = Many, End = new Vector2(9, 1) }, blocked, options);
            }

            Check.Throws<InvalidOperationException>("overlap",
                () => Query(() => scene.SetMoving(default)));
            Check.Throws<InvalidOperationException>("Workspace",
                () => Query(() => Query(() => { })));

            // The collector moves a new array unless it is pinned.
            Query(() => GC.Collect(2, GCCollectionMode.Forced, blocking: true, compacting: true));
            Check.Equal(Array.IndexOf(blocked, false), -1);

            Query(scene.Dispose);
            Check.Equal(Array.IndexOf(blocked, false), -1);
            Check.Throws<ObjectDisposedException>("Scene", () => scene.Blocked(Rays, blocked));
            Check.Throws<ObjectDisposedException>("Scene", () => scene.CastOne(default, default));
            Check.Throws<ObjectDisposedException>("Scene", () => scene.SetEnabled(0, false));
            Check.Throws<ObjectDisposedException>("Scene", () => _ = scene.Info);
            scene.Dispose();
        }

        private struct Item
        {
            public Vector2 Position;
        }
    }
}
