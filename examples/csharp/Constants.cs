// The constants of segcast.h.
using System;

namespace Segcast
{
    /// <summary>Values with a meaning of their own in a column or a stride.</summary>
    public static class Special
    {
        public const uint None = 0xFFFFFFFF;
        public const uint Invalid = 0xFFFFFFFE;
        public const uint AllLayers = 0xFFFFFFFF;
        public const uint Constant = 0xFFFFFFFF;
        public const uint Unlimited = 0xFFFFFFFF;
    }

    /// <summary>Positive: answered, though some elements were bad. Negative: refused.</summary>
    public enum Status
    {
        Ok = 0,
        BadRay = 1,
        BadAgent = 2,
        BadTarget = 3,
        NoRoom = -1,
        NoMemory = -2,
        BadSegment = -3,
        BadPoint = -4,
        BadIndex = -5,
        NullArgument = -6,
        MissingColumn = -7,
        AmbiguousRays = -8,
        BadStride = -9,
        BadOption = -10,
        ReservedNotZero = -11,
        CountMismatch = -12,
        TooMany = -13,
        UnknownBackend = -14,
        UnsupportedBackend = -15,
    }

    /// <summary>The instruction sets. All give the same bits.</summary>
    public enum Backend
    {
        Auto = 0,
        Scalar = 1,
        Portable = 2,
        Sse2 = 3,
        Avx2 = 4,
        Neon = 5,
    }

    /// <summary>What happened to a bullet in a frame.</summary>
    [Flags]
    public enum BulletStates
    {
        Stopped = 1,
        Capped = 2,
        InContact = 4,
        Invalid = 8,
    }
}
