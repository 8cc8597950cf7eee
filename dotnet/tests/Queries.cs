using System;
using System.IO;
using System.Numerics;
using System.Runtime.InteropServices;
using Segcast.Safe;
using static PackageTests.Fields;

namespace PackageTests
{
    // The queries of reference.c, in its order. Together they use nearly every column and option.
    internal sealed class Queries : IDisposable
    {
        private const int ItemCount = 1500, AgentCount = 70, Room = 8192;
        private static readonly uint[] Materials = { 0, 1, 6 }, Numbers = { 0, 1, 2, 3, 41,
            Ids.None };

        private readonly Item[] items = new Item[ItemCount];
        private readonly ulong[] bits = new ulong[2 * AgentCount];
        private readonly nuint[] offsets = new nuint[ItemCount + 1];
        private readonly Answer[] at = new Answer[Room];
        private readonly byte[] reference;
        private readonly Scene scene;

        public Queries(string referencePath)
        {
            reference = File.ReadAllBytes(referencePath);
            reference.AsSpan(0, Bytes(items).Length).CopyTo(Bytes(items));
            scene = new Scene(SegmentsAt(0, 40));
            scene.SetMoving(SegmentsAt(40, 10));
            Field<Answer, sbyte> side = B0.As<sbyte>();
            Field<Answer, BulletStates> flags = U2.As<BulletStates>();
            All = new Query[]
            {
                o =>
                {
                    o.Extra = SegmentsAt(200, 5);
                    o.WithMotion = o.SkipLeaving = true;
                    scene.Closest(Rays, SafeHits, o);
                },
                o =>
                {
                    o.SkipStart = true;
                    scene.Blocked(Rays, B0.Of(at), o);
                },
                o =>
                {
                    o.MaxPerRay = 2;
                    o.OnePerCollidable = true;
                    scene.All(Rays, Contacts, o);
                },
                o => Flat.Closest(SegmentsAt(0, 40), Ends, SafeHits, o),
                o =>
                {
                    o.SkipEnd = true;
                    Flat.Blocked(SegmentsAt(0, 40), Ends, B0.Of(at), o);
                },
                o => Flat.All(SegmentsAt(0, 40), Ends, Contacts, o),
                o =>
                {
                    o.MaxLegs = 2;
                    scene.Fly(Bullets, new Flight
                    {
                        Position = V0.Of(at),
                        Delta = V1.Of(at),
                        BouncesLeft = U0.Of(at),
                        Bounces = U1.Of(at),
                        Flags = flags.Of(at),
                        PiercesLeft = U3.Of(at),
                        Ignore2 = U4.Of(at),
                    }, o);
                },
                o => scene.Fly(Bullets, default, Impacts, o),
                o => scene.SightMatrix(Crowd, bits, o),
                o => scene.SightAny(Crowd, Targets, bits, o),
                o =>
                {
                    o.SkipSelf = true;
                    scene.SightNearest(Crowd, Targets, U0.Of(at), o);
                },
                o => scene.SightLists(Crowd, Sightings, o),
                o => scene.SightPairs(Crowd, Pairs, B0.Of(at), o),
                o =>
                {
                    // Jobs work in the room beyond the list.
                    at.AsSpan(scene.View(Crowd, Polygons, o).Count).Clear();
                },
                o => scene.Scan(Crowd, 9, Scans, o),
                o => scene.Fog(Crowd, Tiles, bits, o),
                o => scene.Nearest(Probes, Neighbors, o),
                o => scene.Overlaps(Probes, Overlaps, o),
                o => scene.Inside(Probes, B0.Of(at), o),
                o => Predicates.Side(SegmentsAt(0, 500), Points, side.Of(at), o),
                o => Predicates.LineCrosses(SegmentsAt(0, 500), SegmentsAt(500, 500), B0.Of(at), o),
                o => Predicates.SegmentsMeet(SegmentsAt(0, 500), SegmentsAt(500, 500), B0.Of(at),
                    o),
                o => Shapes.FromTiles(Tiles, Buffer),
                o => Shapes.FromPaths(Points, Paths, Buffer),
                o => scene.GetSegments(Numbers, Columns),
            };
        }

        public delegate void Query(QueryOptions options);

        public Query[] All { get; }

        private Rays Rays => new()
        {
            Start = B.Of(items),
            Delta = Delta.Of(items),
            Radius = Radius.Of(items),
            Mask = Mask.Of(items),
            Ignore = Id.Of(items),
            Ignore2 = Other.Of(items),
        };

        private Rays Ends => new() { Start = A.Of(items), End = B.Of(items) };

        private Hits Hits => new()
        {
            T = F0.Of(at),
            Segment = U0.Of(at),
            Id = U1.Of(at),
            Point = V0.Of(at),
            Normal = V1.Of(at),
        };

        private Hits SafeHits
        {
            get
            {
                Hits hits = Hits;
                hits.SafePoint = V2.Of(at);
                return hits;
            }
        }

        private Contacts Contacts => new() { Offsets = offsets, Ray = U2.Of(at), Hits = Hits };

        private Bullets Bullets => new()
        {
            Position = B.Of(items),
            Delta = Delta.Of(items),
            Radius = Radius.Of(items),
            Mask = Mask.Of(items),
            Ignore = Id.Of(items),
            Ignore2 = Other.Of(items),
            BounceMask = Layers.Of(items),
            Loss = Loss.Of(items),
            BouncesLeft = Left.Of(items),
            PierceMask = Left.Of(items),
            PiercesLeft = Other.Of(items),
        };

        private Impacts Impacts => new() { Bullet = U2.Of(at), Delta = V3.Of(at), Hits = SafeHits };

        private Span<Item> Agents => items.AsSpan(300, AgentCount);

        private Agents Crowd => new()
        {
            Position = A.Of(Agents),
            Range = Fields.Range.Of(Agents),
            Facing = Delta.Of(Agents),
            FieldOfView = Fov.Of(Agents),
            Id = Id.Of(Agents),
            Mask = Mask.Of(Agents),
            TargetRadius = Radius.Of(Agents),
            TargetLayers = Layers.Of(Agents),
            TargetMask = Left.Of(Agents),
        };

        private Agents Targets => new() { Position = A.Of(items), Id = Id.Of(items) };

        private Sightings Sightings => new() { Offsets = offsets, Target = U0.Of(at) };

        private Pairs Pairs => new() { Observer = Id.Of(items), Target = Other.Of(items) };

        private Polygons Polygons => new()
        {
            Offsets = offsets,
            Vertex = V0.Of(at),
            Segment = U0.Of(at),
            Tolerance = 0.05f,
        };

        private Scans Scans => new() { Hits = Hits, Distance = F1.Of(at), End = V2.Of(at) };

        private Tiles Tiles => new()
        {
            Width = 50,
            Height = 30,
            Solid = Material.Of(items),
            Origin = new Vector2(1, 2),
            TileSize = new Vector2(2, 3),
            SolidOutside = true,
            Window = (3, 4, 60, 20),
            MaterialLayers = Materials,
        };

        private Probes Probes => new()
        {
            Position = B.Of(items),
            Radius = Loss.Of(items),
            Mask = Mask.Of(items),
            Ignore = Id.Of(items),
            Ignore2 = Other.Of(items),
        };

        private Neighbors Neighbors => new()
        {
            Segment = U0.Of(at),
            Id = U1.Of(at),
            Distance = F0.Of(at),
            Depth = F1.Of(at),
            Point = V0.Of(at),
            Normal = V1.Of(at),
        };

        private OverlapList Overlaps => new()
        {
            Offsets = offsets,
            Probe = U2.Of(at),
            Neighbors = Neighbors,
        };

        private Column<Vector2> Points => A.Of(items.AsSpan(500, 500));

        private Paths Paths => new()
        {
            Closed = Flag.Of(items.AsSpan(0, 100)),
            Id = Id.Of(items.AsSpan(0, 100)),
        };

        private SegmentBuffer Buffer => new()
        {
            A = V0.Of(at),
            B = V1.Of(at),
            Id = U0.Of(at),
            Layers = U1.Of(at),
        };

        private SegmentColumns Columns => new()
        {
            A = V0.Of(at),
            B = V1.Of(at),
            Move = V2.Of(at),
            Radius = F0.Of(at),
            Id = U0.Of(at),
            Layers = U1.Of(at),
            OneSided = B0.Of(at),
            Enabled = B1.Of(at),
        };

        public void Dispose() => scene.Dispose();

        public void CompareWithC(QueryOptions options)
        {
            int position = Bytes(items).Length;
            for (int query = 0; query < All.Length; query++)
            {
                Bytes(bits).Clear();
                Bytes(offsets).Clear();
                Bytes(at).Clear();
                All[query](options);
                bool same = Next(Bytes(bits)) & Next(Bytes(offsets)) & Next(Bytes(at));
                Check.That(same, $"query {query} gives the C library's bits");
            }
            Check.Equal(position, reference.Length);

            bool Next(Span<byte> actual)
            {
                position += actual.Length;
                return actual.SequenceEqual(reference.AsSpan(position - actual.Length,
                    actual.Length));
            }
        }

        private static Span<byte> Bytes<T>(T[] array) where T : struct =>
            MemoryMarshal.AsBytes(array.AsSpan());

        private Segments SegmentsAt(int first, int count)
        {
            ReadOnlySpan<Item> some = items.AsSpan(first, count);
            return new()
            {
                A = A.Of(some),
                B = B.Of(some),
                Id = Id.Of(some),
                Layers = Layers.Of(some),
                Radius = Radius.Of(some),
                OneSided = Flag.Of(some),
                Move = Move.Of(some),
            };
        }
    }
}
