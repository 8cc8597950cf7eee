#nullable enable
using System;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>Positive: answered, though some elements were bad. Negative: refused.</summary>
    public enum Status
    {
        /// <summary>All is well.</summary>
        Ok = Native.SEGCAST_OK,

        /// <summary>A ray or a bullet was bad.</summary>
        BadRay = Native.SEGCAST_BAD_RAY,

        /// <summary>An observer was bad, and perhaps targets too.</summary>
        BadAgent = Native.SEGCAST_BAD_AGENT,

        /// <summary>A target was bad, and no observer.</summary>
        BadTarget = Native.SEGCAST_BAD_TARGET,

        /// <summary>A probe was bad.</summary>
        BadProbe = Native.SEGCAST_BAD_PROBE,

        /// <summary>A list outgrew its columns.</summary>
        NoRoom = Native.SEGCAST_NO_ROOM,

        /// <summary>Memory ran out.</summary>
        NoMemory = Native.SEGCAST_NO_MEMORY,

        /// <summary>A segment is NaN or out of range, or has a negative radius.</summary>
        BadSegment = Native.SEGCAST_BAD_SEGMENT,

        /// <summary>A point is NaN or out of range.</summary>
        BadPoint = Native.SEGCAST_BAD_POINT,

        /// <summary>There is no such segment or agent.</summary>
        BadIndex = Native.SEGCAST_BAD_INDEX,

        /// <summary>A required argument was left out.</summary>
        NullArgument = Native.SEGCAST_NULL_ARGUMENT,

        /// <summary>A required column was left out.</summary>
        MissingColumn = Native.SEGCAST_MISSING_COLUMN,

        /// <summary>Rays have both deltas and ends.</summary>
        AmbiguousRays = Native.SEGCAST_AMBIGUOUS_RAYS,

        /// <summary>An output's stride is less than its element.</summary>
        BadStride = Native.SEGCAST_BAD_STRIDE,

        /// <summary>An option is out of range, or this call does not allow it.</summary>
        BadOption = Native.SEGCAST_BAD_OPTION,

        /// <summary>Counts that must agree do not.</summary>
        CountMismatch = Native.SEGCAST_COUNT_MISMATCH,

        /// <summary>There are too many elements.</summary>
        TooMany = Native.SEGCAST_TOO_MANY,

        /// <summary>There is no such back end.</summary>
        UnknownBackend = Native.SEGCAST_UNKNOWN_BACKEND,

        /// <summary>That back end cannot run here.</summary>
        UnsupportedBackend = Native.SEGCAST_UNSUPPORTED_BACKEND,

        /// <summary>The workspace is too small.</summary>
        SmallWorkspace = Native.SEGCAST_SMALL_WORKSPACE,

        /// <summary>The chunk was removed, or never added.</summary>
        BadChunk = Native.SEGCAST_BAD_CHUNK,

        /// <summary>The question needs solids, and no segments were given a Solid column.</summary>
        NoFaces = Native.SEGCAST_NO_FACES,

        /// <summary>A height is NaN, a top is below its bottom, or only one end has a Z.</summary>
        BadHeight = Native.SEGCAST_BAD_HEIGHT,

        /// <summary>A density is negative, NaN or out of range.</summary>
        BadDensity = Native.SEGCAST_BAD_DENSITY,

        /// <summary>A Solid column has a value with no meaning.</summary>
        BadSolid = Native.SEGCAST_BAD_SOLID,
    }

    /// <summary>The instruction sets. All give the same bits.</summary>
    public enum Backend : uint
    {
        /// <summary>The one that SEGCAST_BACKEND names, or else the fastest.</summary>
        Auto = Native.SEGCAST_BACKEND_AUTO,

        /// <summary>The reference: every ray against every segment.</summary>
        Scalar = Native.SEGCAST_BACKEND_SCALAR,

        /// <summary>Vectors in plain C.</summary>
        Portable = Native.SEGCAST_BACKEND_PORTABLE,

        /// <summary>SSE2, on x86.</summary>
        Sse2 = Native.SEGCAST_BACKEND_SSE2,

        /// <summary>AVX2, on x86.</summary>
        Avx2 = Native.SEGCAST_BACKEND_AVX2,

        /// <summary>NEON, on Arm.</summary>
        Neon = Native.SEGCAST_BACKEND_NEON,

        /// <summary>WebAssembly SIMD.</summary>
        Wasm = Native.SEGCAST_BACKEND_WASM,

        /// <summary>AVX-512, on x86.</summary>
        Avx512 = Native.SEGCAST_BACKEND_AVX512,
    }

    /// <summary>
    /// Whether a scene has the mesh, which makes sight, polygons, scans and fog faster and building
    /// slower. Answers never depend on it.
    /// </summary>
    public enum MeshMode : uint
    {
        /// <summary>Up to a size.</summary>
        Auto = Native.SEGCAST_MESH_AUTO,

        /// <summary>Always.</summary>
        On = Native.SEGCAST_MESH_ON,

        /// <summary>Never.</summary>
        Off = Native.SEGCAST_MESH_OFF,
    }

    /// <summary>Where a segment has solid. Its front is its right with y up.</summary>
    public enum SolidSide : sbyte
    {
        /// <summary>A plain wall.</summary>
        None = Native.SEGCAST_PLAIN_WALL,

        /// <summary>A face, with solid behind it.</summary>
        Behind = Native.SEGCAST_SOLID_BEHIND,

        /// <summary>A face, with solid in front of it.</summary>
        InFront = Native.SEGCAST_SOLID_IN_FRONT,

        /// <summary>It closes a solid behind it that was cut in two. No ray meets it.</summary>
        SeamBehind = Native.SEGCAST_SEAM_BEHIND,

        /// <summary>The same, with the solid in front.</summary>
        SeamInFront = Native.SEGCAST_SEAM_IN_FRONT,
    }

    /// <summary>Where a closed path has solid.</summary>
    public enum PathSolid : sbyte
    {
        /// <summary>Plain walls.</summary>
        None = Native.SEGCAST_PLAIN_WALL,

        /// <summary>A crate.</summary>
        Inside = Native.SEGCAST_SOLID_INSIDE,

        /// <summary>A room, or a hole in a solid of the same call.</summary>
        Outside = Native.SEGCAST_SOLID_OUTSIDE,
    }

    /// <summary>What happened to a bullet in a frame.</summary>
    [Flags]
    public enum BulletStates : uint
    {
        /// <summary>It flew the whole frame.</summary>
        None = 0,

        /// <summary>It rests at the contact's safe point, with a zero delta.</summary>
        Stopped = Native.SEGCAST_BULLET_STOPPED,

        /// <summary>It ran out of legs and lost the rest of the frame.</summary>
        Capped = Native.SEGCAST_BULLET_CAPPED,

        /// <summary>It started in a contact that it may not leave, and is unchanged.</summary>
        InContact = Native.SEGCAST_BULLET_IN_CONTACT,

        /// <summary>It is bad as a ray, or its loss is; it is unchanged.</summary>
        Invalid = Native.SEGCAST_BULLET_INVALID,

        /// <summary>It is caught between a mover and a wall, and its delta is zero.</summary>
        Crushed = Native.SEGCAST_BULLET_CRUSHED,
    }
}
