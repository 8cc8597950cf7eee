using System;
using System.Collections.Generic;
using System.Linq;
using System.Numerics;
using Segcast.Safe;

namespace PackageTests
{
    // The calls of tests/bindings/fixture.c, by the group that holds their answers.
    internal sealed class Queries : IDisposable
    {
        private readonly Fixture f;
        private readonly Scene scene;

        public Queries(Fixture fixture)
        {
            f = fixture;
            scene = new Scene(Walls);
            scene.SetMoving(f["moving"].Segments());
            scene.AddChunk(f["segments_from_paths"].Segments());
            AddCasts();
            AddSight();
            AddOthers();
        }

        public delegate void Query(QueryOptions options);

        private delegate void Answering(Group to, QueryOptions options);

        public Dictionary<string, Query> All { get; } = new();

        private Segments Walls => f["walls"].Segments();

        private Rays Rays => f["rays"].Rays();

        private Rays Thin => f["thin_rays"].Rays();

        private Agents Observers => f["observers"].Agents();

        private Agents Targets => f["targets"].Agents();

        private Probes Probes => f["probes"].Probes();

        private Segments Lines => f["lines"].Segments();

        public void Dispose() => scene.Dispose();

        public void CompareWithC(QueryOptions options)
        {
            foreach ((string name, Query query) in All)
            {
                query(options);
                f[name].CheckAnswers();
            }
            Check.Equal(string.Join(" ", f.Groups.Where(g => !g.IsUsed).Select(g => g.Name)), "");
        }

        private void Add(string name, Answering call) => All[name] = o => call(f[name], o);

        private void AddCasts()
        {
            Add("closest", (to, o) =>
            {
                o.Extra = f["extra"].Segments();
                o.WithMotion = o.SkipLeaving = true;
                scene.Closest(Rays, to.Hits(), o);
            });
            Add("blocked", (to, o) =>
            {
                o.SkipStart = true;
                scene.Blocked(Rays, to.Out<bool>("blocked"), o);
            });
            Add("all", (to, o) =>
            {
                o.MaxPerRay = 2;
                o.OnePerCollidable = o.SkipEnd = true;
                scene.All(Rays, to.Contacts(), o);
            });
            Add("absorption", (to, o) => scene.Absorption(Thin, to.Out<float>("absorption"), o));
            Add("flat_closest", (to, o) => Flat.Closest(Walls, Thin, to.Hits(), o));
            Add("flat_blocked", (to, o) => Flat.Blocked(Walls, Thin, to.Out<bool>("blocked"), o));
            Add("flat_all", (to, o) => Flat.All(Walls, Thin, to.Contacts(), o));
            Add("fly", (to, o) =>
            {
                o.MaxLegs = 2;
                scene.Fly(f["bullets"].Bullets(), to.Flight(), o);
            });
            Add("impacts", (to, o) =>
            {
                // With extra segments that nothing meets, this is the call with the most columns.
                Segments unseen = f["extra"].Segments();
                unseen.Layers = 0u;
                unseen.Solid = SolidSide.None;
                o.Extra = unseen;
                o.MaxLegs = 2;
                scene.Fly(f["bullets"].Bullets(), f["fly"].Flight(), to.Impacts(), o);
            });
        }

        private void AddSight()
        {
            Pairs Pairs() => f["pairs"].Pairs();
            Add("sight_matrix", (to, o) => scene.SightMatrix(Observers, to.Room<ulong>("bits"), o));
            Add("sight_any",
                (to, o) => scene.SightAny(Observers, Targets, to.Room<ulong>("bits"), o));
            Add("sight_nearest",
                (to, o) => scene.SightNearest(Observers, Targets, to.Out<uint>("nearest"), o));
            Add("sight_lists", (to, o) => scene.SightLists(Observers, Targets, to.Sightings(), o));
            Add("sight_pairs", (to, o) =>
                scene.SightPairs(Observers, Targets, Pairs(), to.Out<bool>("visible"), o));
            Add("exposure", (to, o) =>
                scene.Exposure(Observers, Targets, Pairs(), to.Out<float>("exposure"), o));

            Vector2[] beams = f["beams"].In<float>("dx").ToArray()
                .Zip(f["beams"].In<float>("dy").ToArray(), (x, y) => new Vector2(x, y)).ToArray();
            Add("view", (to, o) => scene.View(Observers, to.Polygons(), o));
            Add("scan", (to, o) => scene.Scan(Observers, beams.Length, to.Scans(), o));
            Add("scan_beams", (to, o) => scene.Scan(Observers, beams, to.Scans(), o));
            Add("fog",
                (to, o) => scene.Fog(f["scouts"].Agents(), f.Tiles(), to.Room<ulong>("bits"), o));
        }

        private void AddOthers()
        {
            Add("nearest", (to, o) => scene.Nearest(Probes, to.Neighbors(), o));
            Add("overlaps", (to, o) => scene.Overlaps(Probes, to.Overlaps(), o));
            Add("inside", (to, o) => scene.Inside(Probes, to.Out<bool>("inside"), o));
            Add("nearest_free", (to, o) => scene.NearestFree(Probes, to.Out("x", "y"), o));
            Add("side", (to, o) => Predicates.Side(Lines, Walls.A, to.Out<sbyte>("side"), o));
            Add("line_crosses",
                (to, o) => Predicates.LineCrosses(Lines, Walls, to.Out<bool>("crosses"), o));
            Add("segments_meet",
                (to, o) => Predicates.SegmentsMeet(Lines, Walls, to.Out<bool>("meet"), o));
            Add("segments_from_tiles", (to, _) => Shapes.FromTiles(f.Tiles(), to.Buffer()));
            Add("unmerged", (to, _) => Shapes.FromTiles(f.Tiles(unmerged: true), to.Buffer()));
            Add("segments_from_paths", (to, _) =>
                Shapes.FromPaths(f["points"].In("x", "y"), f["paths"].Paths(), to.Buffer()));
            Add("get_segments",
                (to, _) => scene.GetSegments(f["numbers"].In<uint>("segment"), to.Columns()));
        }
    }
}
