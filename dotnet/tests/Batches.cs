using Segcast.Safe;

namespace PackageTests
{
    // The fixture's groups as the structs of the safe API, with every column.
    internal static class Batches
    {
        public static Segments Segments(this Group group) => new()
        {
            A = group.In("ax", "ay"),
            B = group.In("bx", "by"),
            Move = group.In("move_x", "move_y"),
            Id = group.Optional<uint>("id"),
            Layers = group.Optional<uint>("layers"),
            Radius = group.Optional<float>("radius"),
            OneSided = group.Optional<bool>("one_sided"),
            Solid = group.Optional<SolidSide>("solid"),
            Bottom = group.Optional<float>("bottom"),
            Top = group.Optional<float>("top"),
            Density = group.Optional<float>("density"),
        };

        public static Rays Rays(this Group group) => new()
        {
            Start = group.In("x", "y"),
            End = group.In("end_x", "end_y"),
            Delta = group.In("dx", "dy"),
            Z = group.In<float>("z"),
            EndZ = group.Optional<float>("end_z"),
            DeltaZ = group.Optional<float>("dz"),
            Radius = group.Optional<float>("radius"),
            Mask = group.Optional<uint>("mask"),
            Ignore = group.Optional<uint>("ignore"),
            Ignore2 = group.Optional<uint>("ignore2"),
        };

        public static Bullets Bullets(this Group group) => new()
        {
            Position = group.In("x", "y"),
            Delta = group.In("dx", "dy"),
            Z = group.In<float>("z"),
            DeltaZ = group.In<float>("dz"),
            Radius = group.In<float>("radius"),
            Mask = group.In<uint>("mask"),
            Ignore = group.In<uint>("ignore"),
            Ignore2 = group.In<uint>("ignore2"),
            BounceMask = group.In<uint>("bounce_mask"),
            Loss = group.In<float>("loss"),
            BouncesLeft = group.In<uint>("bounces_left"),
            PierceMask = group.In<uint>("pierce_mask"),
            PiercesLeft = group.In<uint>("pierces_left"),
        };

        public static Agents Agents(this Group group) => new()
        {
            Position = group.In("x", "y"),
            Z = group.In<float>("z"),
            Range = group.In<float>("range"),
            Facing = group.In("facing_x", "facing_y"),
            FieldOfView = group.In<float>("fov"),
            Id = group.In<uint>("id"),
            Mask = group.In<uint>("mask"),
            TargetRadius = group.In<float>("target_radius"),
            TargetLayers = group.In<uint>("target_layers"),
            TargetMask = group.In<uint>("target_mask"),
        };

        public static Pairs Pairs(this Group group) => new()
        {
            Observer = group.In<uint>("observer"),
            Target = group.In<uint>("target"),
        };

        public static Probes Probes(this Group group) => new()
        {
            Position = group.In("x", "y"),
            Radius = group.In<float>("radius"),
            Mask = group.In<uint>("mask"),
            Ignore = group.In<uint>("ignore"),
            Ignore2 = group.In<uint>("ignore2"),
        };

        public static Paths Paths(this Group group) => new()
        {
            Length = group.In<uint>("length"),
            Closed = group.In<bool>("closed"),
            Id = group.In<uint>("id"),
            Solid = group.In<PathSolid>("solid"),
            Bottom = group.In<float>("bottom"),
            Top = group.In<float>("top"),
            Density = group.In<float>("density"),
        };

        public static Tiles Tiles(this Fixture fixture, bool unmerged = false) => new()
        {
            Width = 12,
            Height = 8,
            Origin = new(3, -2),
            TileSize = new(8, 11),
            SolidOutside = true,
            Unmerged = unmerged,
            Window = (2, 1, 20, 5),
            Solid = fixture["tiles"].In<byte>("solid"),
            Id = fixture["tiles"].In<uint>("id"),
            Z = fixture["tiles"].In<float>("z"),
            MaterialLayers = fixture["materials"].In<uint>("material_layers"),
            MaterialBottom = fixture["materials"].In<float>("material_bottom"),
            MaterialTop = fixture["materials"].In<float>("material_top"),
            MaterialDensity = fixture["materials"].In<float>("material_density"),
        };

        public static Hits Hits(this Group group) => new()
        {
            T = group.Out<float>("t"),
            Segment = group.Out<uint>("segment"),
            Id = group.Out<uint>("id"),
            Entering = group.Out<sbyte>("entering"),
            Point = group.Out("x", "y"),
            Normal = group.Out("nx", "ny"),
            SafePoint = group.Out("safe_x", "safe_y"),
            Z = group.Out<float>("z"),
            NormalZ = group.Out<float>("nz"),
            SafeZ = group.Out<float>("safe_z"),
        };

        public static Contacts Contacts(this Group group) => new()
        {
            Offsets = group.Offsets,
            Ray = group.Out<uint>("ray"),
            Hits = group.Hits(),
        };

        public static Flight Flight(this Group group) => new()
        {
            Position = group.Out("x", "y"),
            Delta = group.Out("dx", "dy"),
            Z = group.Out<float>("z"),
            DeltaZ = group.Out<float>("dz"),
            BouncesLeft = group.Out<uint>("bounces_left"),
            Bounces = group.Out<uint>("bounces"),
            Flags = group.Out<BulletStates>("flags"),
            PiercesLeft = group.Out<uint>("pierces_left"),
            Ignore2 = group.Out<uint>("ignore2"),
        };

        public static Impacts Impacts(this Group group) => new()
        {
            Bullet = group.Out<uint>("bullet"),
            Delta = group.Out("dx", "dy"),
            DeltaZ = group.Out<float>("dz"),
            Hits = group.Hits(),
        };

        public static Sightings Sightings(this Group group) => new()
        {
            Offsets = group.Offsets,
            Target = group.Out<uint>("target"),
        };

        public static Polygons Polygons(this Group group) => new()
        {
            Offsets = group.Offsets,
            Vertex = group.Out("x", "y"),
            Segment = group.Out<uint>("segment"),
            Tolerance = 0.05f,
        };

        public static Scans Scans(this Group group) => new()
        {
            Distance = group.Out<float>("distance"),
            End = group.Out("end_x", "end_y"),
            Hits = group.Hits(),
        };

        public static Neighbors Neighbors(this Group group) => new()
        {
            Segment = group.Out<uint>("segment"),
            Id = group.Out<uint>("id"),
            Distance = group.Out<float>("distance"),
            Depth = group.Out<float>("depth"),
            Point = group.Out("x", "y"),
            Normal = group.Out("nx", "ny"),
        };

        public static OverlapList Overlaps(this Group group) => new()
        {
            Offsets = group.Offsets,
            Probe = group.Out<uint>("probe"),
            Neighbors = group.Neighbors(),
        };

        public static SegmentBuffer Buffer(this Group group) => new()
        {
            A = group.Out("ax", "ay"),
            B = group.Out("bx", "by"),
            Id = group.Out<uint>("id"),
            Layers = group.Out<uint>("layers"),
            Solid = group.Out<SolidSide>("solid"),
            Bottom = group.Out<float>("bottom"),
            Top = group.Out<float>("top"),
            Density = group.Out<float>("density"),
        };

        public static SegmentColumns Columns(this Group group) => new()
        {
            A = group.Out("ax", "ay"),
            B = group.Out("bx", "by"),
            Move = group.Out("move_x", "move_y"),
            Id = group.Out<uint>("id"),
            Layers = group.Out<uint>("layers"),
            Radius = group.Out<float>("radius"),
            OneSided = group.Out<bool>("one_sided"),
            Enabled = group.Out<bool>("enabled"),
            Solid = group.Out<SolidSide>("solid"),
            Bottom = group.Out<float>("bottom"),
            Top = group.Out<float>("top"),
            Density = group.Out<float>("density"),
        };
    }
}
