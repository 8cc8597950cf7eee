using System;
using System.Numerics;
using Segcast.Safe;

namespace PackageTests
{
    // What a game does, with answers that can be worked out by hand.
    internal static class GameTests
    {
        private static readonly Vector2 Left = new(1, 2), Right = new(9, 2);

        public static Segments Wall(float x) => new()
        {
            A = new Vector2(x, 0),
            B = new Vector2(x, 9),
        };

        public static void Run()
        {
            OneRay();
            DoorsAndChunks();
            Digging();
            Looking();
            Geometry();
            Check.Equal(Library.Backends()[0], Library.ChosenBackend);
            Check.Equal(Library.FindBackend(Library.Name(Backend.Scalar)), Backend.Scalar);
        }

        private static void OneRay()
        {
            using var scene = new Scene(Wall(5));
            Hit hit = scene.ClosestOne(Left, Right, ignore: 0);
            Check.Equal((hit.IsHit, hit.T, hit.Segment, hit.Id), (true, 0.5f, 0u, Ids.None));
            Check.Equal((hit.Point, hit.Normal), (new Vector2(5, 2), -Vector2.UnitX));
            Check.Equal(Flat.ClosestOne(Wall(5), Left, Right), hit);
            Check.That(scene.BlockedOne(Left, Right), "the wall blocks");
            Check.That(Flat.BlockedOne(Wall(5), Left, Right), "a flat wall blocks");
            Check.Equal(scene.CastOne(Left, Right, radius: 2).T, 0.25f);
            scene.CastOne(Left, Right, out Vector2 safe);
            Check.That(safe.X > 4.9f && safe.X < 5, "the safe point is just short");
            var shield = new QueryOptions { Extra = Wall(3) };
            Check.Equal(scene.ClosestOne(Left, Right, options: shield).Segment, 1u);
            Check.That(scene.ClosestOne(Left, new Vector2(float.NaN)).IsInvalid, "NaN is invalid");
            Check.Equal(Check.Allocated(() =>
            {
                scene.ClosestOne(Left, Right);
                scene.BlockedOne(Left, Right);
                scene.CastOne(Left, Right, out _);
                Flat.ClosestOne(Wall(5), Left, Right);
                scene.SetMoving(Wall(4));
                scene.UpdateMoving(Wall(3));
                scene.ReplaceChunk(scene.AddChunk(Wall(7)), Wall(8));
            }), 0);
        }

        private static void DoorsAndChunks()
        {
            using var scene = new Scene(mesh: MeshMode.Off);
            Segments door = Wall(3);
            door.Id = 7;
            scene.SetMoving(door);
            scene.UpdateMoving(stackalloc uint[] { 0 }, Wall(4));
            Hit hit = scene.ClosestOne(Left, Right);
            Check.Equal((hit.Point.X, hit.Id), (4, 7u));
            Check.That(!scene.CastOne(Left, Right, ignore2: 7).IsHit, "the door is ignored");
            scene.SetLayers(0, 2);
            Check.That(!scene.BlockedOne(Left, Right, mask: 1), "the door has other layers");
            scene.SetEnabled(0, false);
            scene.ReplaceMoving(door);
            Check.That(!scene.BlockedOne(Left, Right), "the door stays open");

            Chunk chunk = scene.AddChunk(Wall(6));
            scene.ReplaceChunk(chunk, Wall(7));
            hit = scene.ClosestOne(Left, Right);
            Check.Equal((hit.Point.X, scene.GetChunk(chunk)), (7, (hit.Segment, 1)));
            Check.Equal((scene.Info.MovingCount, scene.Info.ChunkCount), (1, 1));
            Check.Equal(scene.Info.MeshBytes, 0);
            scene.RemoveChunk(chunk);
            Check.Throws<SegcastException>("no such chunk", () => scene.RemoveChunk(chunk));
        }

        private static void Digging()
        {
            byte[] map = { 0, 200, 0 };
            Vector2[] a = new Vector2[4], b = new Vector2[4];
            var layers = new uint[4];
            var tiles = new Tiles { Width = 3, Height = 1, Solid = map, MaterialLayers = layers };
            ListResult room = Shapes.FromTiles(tiles, default);
            Check.Equal((room.Fits, room.Needed), (false, 4));
            Check.Throws<SegcastException>("room for 4", () => _ = room.Count);
            Check.Equal(Shapes.FromTiles(tiles, new() { A = a, B = b, Layers = layers }).Count, 4);
            Check.Equal(layers[0], Masks.All);

            using var scene = new Scene(new Segments { A = a, B = b });
            var eye = new Agents { Position = new Vector2(0.5f, 0.5f) };
            var grid = new Tiles { Width = 3, Height = 1, Solid = map };
            Span<ulong> fog = stackalloc ulong[] { 4 };
            scene.Fog(eye, grid, fog, new QueryOptions { Accumulate = true });
            Check.Equal(fog[0], 7ul);
            scene.Fog(eye, grid, fog);
            Check.Equal((Results.Bit(fog, 1), Results.Bit(fog, 2)), (true, false));
        }

        private static void Looking()
        {
            using var scene = new Scene(Wall(5));
            var crowd = new Agents { Position = new[] { Left, Right, Vector2.One } };
            var matrix = new ulong[3];
            scene.SightMatrix(crowd, matrix);
            Check.Equal((Results.Sees(matrix, 3, 2, 0), Results.Sees(matrix, 3, 0, 1)), (true,
                false));

            var eye = new Agents { Position = Left, Range = 6 };
            var distances = new float[2];
            scene.Scan(eye, new[] { Vector2.UnitX, Vector2.UnitY },
                new Scans { Distance = distances });
            Check.Equal((distances[0], distances[1]), (4, 6));

            var offsets = new nuint[2];
            var corners = new Vector2[4];
            var light = new Polygons
            {
                Offsets = offsets,
                Box = (new Vector2(0, 1), new Vector2(3, 4)),
            };
            Check.Equal(scene.View(new Agents { Position = Left }, light).Needed, 4);
            light.Vertex = corners;
            scene.View(new Agents { Position = Left }, light);
            Check.Equal(Results.Row(offsets, 0), 0..4);
            Check.Equal(corners[0] + corners[1] + corners[2] + corners[3], new Vector2(6, 10));
        }

        private static void Geometry()
        {
            Vector2 up = new(5, 9), down = new(5, 3);
            Check.Equal(Predicates.Side(Left, Right, up), -1);
            Check.Equal(Predicates.Normal(Left, Right), -Vector2.UnitY);
            Check.Equal(Predicates.PointAt(Left, Right, 0.25f), new Vector2(3, 2));
            Check.That(Predicates.LineCrosses(up, down, Left, Right), "the line crosses");
            Check.That(!Predicates.SegmentsMeet(up, down, Left, Right), "the segments do not meet");
            Check.Throws<SegcastException>("NaN", () => Predicates.Side(up, down, new(float.NaN)));
            var sides = new sbyte[2];
            Predicates.Side(Wall(5), new[] { Left, Right }, sides);
            Check.Equal<(int, int)>((sides[0], sides[1]), (-1, 1));
            Check.Equal(Shapes.FromPaths(new[] { Left, Right, up }, default, default).Needed, 2);
        }
    }
}
