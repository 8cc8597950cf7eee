using System;
using System.Numerics;
using Segcast.Safe;

namespace PackageTests
{
    // Defaults, solids, heights and cover, with answers that can be worked out by hand.
    internal static class SolidTests
    {
        public static void Run()
        {
            Defaults();
            Solids();
            Heights();
            Cover();
        }

        private static Scene Square(float side, PathSolid solid, float top = float.PositiveInfinity)
        {
            Vector2[] corners = { new(0, 0), new(side, 0), new(side, side), new(0, side) };
            Vector2[] a = new Vector2[4], b = new Vector2[4];
            (var sides, var tops, var ids) = (new SolidSide[4], new float[4], new uint[4]);
            Shapes.FromPaths(corners, new Paths { Closed = true, Solid = solid, Top = top },
                new SegmentBuffer { A = a, B = b, Solid = sides, Top = tops, Id = ids });
            return new Scene(new Segments { A = a, B = b, Solid = sides, Top = tops, Id = ids });
        }

        private static void Defaults()
        {
            using Scene room = Square(10, PathSolid.None);
            var ends = new Vector2[4];
            room.Fly(new Bullets
            {
                Position = new Vector2(5, 5),
                Delta = new Vector2(8, 0),
                Ignore = new uint[] { 0, 1, 2, 3 },
            }, new Flight { Position = ends });
            Array.ForEach(ends, end => Check.Near(end.X, 7));

            var body = new Bullets { Position = new Vector2(1, 5), Delta = Vector2.UnitX };
            body.Radius = 1;
            room.Fly(body, new Flight { Position = ends });
            Check.Equal(ends[0], new Vector2(2, 5));

            var crowd = new Agents
            {
                Position = new Vector2[] { new(1, 1), new(2, 1), new(4, 1) },
                Id = new uint[] { 7, 8, 9 },
            };
            var nearest = new uint[3];
            room.SightNearest(crowd, crowd, nearest);
            Check.Equal((nearest[0], nearest[1], nearest[2]), (1u, 0u, 1u));

            Check.That(Library.ReleaseMemory() > 0, "the pool kept the queries' memory");
            room.SightNearest(crowd, nearest, new QueryOptions { Workspace = new Workspace() });
            Check.Equal(Library.ReleaseMemory(), 0);
        }

        private static void Solids()
        {
            using Scene crate = Square(10, PathSolid.Inside), room = Square(10, PathSolid.Outside);
            Vector2[] points = { new(0.2f, 5), new(-3, 5) };
            var inside = new bool[2];
            crate.Inside(new Probes { Position = points }, inside);
            Check.Equal((inside[0], inside[1]), (true, false));
            room.Inside(new Probes { Position = points }, inside);
            Check.Equal((inside[0], inside[1]), (false, true));
            using var plain = new Scene(GameTests.Wall(5));
            Check.Equal(Check.Throws<SegcastException>("solid",
                () => plain.Inside(new Probes { Position = points }, inside)).Status,
                Status.NoFaces);

            crate.NearestFree(new Probes { Position = points, Radius = 0.5f }, points);
            Check.That(points[0].X < -0.5f && points[0].X > -0.51f, "the way out is the short one");
            Check.Equal(points[1], new Vector2(-3, 5));
            room.NearestFree(new Probes { Position = points, Radius = 6 }, points);
            Check.That(float.IsNaN(points[1].X), "the room has no place for so large a body");

            var entering = new sbyte[2];
            crate.All(new Rays { Start = new Vector2(-1, 5), End = new Vector2(11, 5) },
                new Contacts { Hits = new Hits { Entering = entering } });
            Check.Equal<(int, int)>((entering[0], entering[1]), (1, -1));
        }

        private static void Heights()
        {
            Segments low = GameTests.Wall(4);
            low.Top = 2;
            using var scene = new Scene(low);
            var tower = new Agents { Position = Vector2.UnitY, Z = 5 };
            var fog = new ulong[1];
            scene.Fog(tower, new Tiles { Width = 10, Height = 1, Z = 0 }, fog);
            Check.Equal(fog[0], 0b1110001111ul);
            Check.Equal(Check.Throws<SegcastException>("height", () => scene.Blocked(
                new Rays { Start = Vector2.One, End = Vector2.One, Z = 1 }, new bool[1])).Status,
                Status.BadHeight);

            using Scene house = Square(4, PathSolid.Inside, top: 2);
            float[] t = new float[1], z = new float[1], up = new float[1];
            house.Closest(
                new Rays { Start = new Vector2(-1, 2), End = new Vector2(2), Z = 5, EndZ = 0 },
                new Hits { T = t, Z = z, NormalZ = up });
            Check.Equal((t[0], z[0], up[0]), (0.6f, 2, 1));

            (z[0], up[0]) = (3, -4);
            house.Fly(new() { Position = Vector2.One, Delta = Vector2.Zero, Z = z, DeltaZ = up },
                new Flight { Z = z, DeltaZ = up });
            Check.Near(z[0], 5);
            Check.Equal(up[0], 4);
        }

        private static void Cover()
        {
            using var door = new Scene(new Segments
            {
                A = new Vector2[] { new(9, -5), new(9, 0.4f) },
                B = new Vector2[] { new(9, 0.05f), new(9, 5) },
            });
            var crowd = new Agents { Position = new Vector2[] { new(0, 0), new(10, 0) } };
            crowd.TargetRadius = 0.5f;
            var answers = new float[2];
            door.Exposure(crowd, new Pairs { Observer = 0u, Target = 1u }, answers);
            Check.Near(answers[0], 0.35 / 0.9);

            using var smoke = new Scene(
                new Segments { A = Vector2.Zero, B = Vector2.Zero, Radius = 3, Density = 2 });
            Vector2[] ends = { new(2.8f, 0), new(-50, 0) };
            smoke.Absorption(new Rays { Start = new Vector2(2.9f, 0), End = ends }, answers);
            Check.Near(answers[0], 0.2);
            Check.Near(answers[1], 11.8);
        }
    }
}
