#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Segcast.Safe
{
    /// <summary>How a batch went. A call that is refused throws instead.</summary>
    public readonly struct Result
    {
        internal Result(Status status, int badIndex) => (Status, BadIndex) = (status, badIndex);

        /// <summary>Ok, or the kind of element that was bad. The others were answered.</summary>
        public Status Status { get; }

        /// <summary>The first bad element, or -1.</summary>
        public int BadIndex { get; }
    }

    /// <summary>How a call that writes a list went.</summary>
    public readonly struct ListResult
    {
        internal ListResult(Status status, int badIndex, int needed) =>
            (Status, BadIndex, Needed) = (status, badIndex, needed);

        /// <summary>Ok, NoRoom, or the kind of element that was bad.</summary>
        public Status Status { get; }

        /// <summary>The first bad element, or -1.</summary>
        public int BadIndex { get; }

        /// <summary>Whether the list fitted. If not, make room and call again.</summary>
        public bool Fits => Status != Status.NoRoom;

        /// <summary>The room that the list needs.</summary>
        public int Needed { get; }

        /// <summary>The entries written. It throws if the list did not fit.</summary>
        public int Count => Fits ? Needed : throw new SegcastException(Status,
            $"The list needs room for {Needed} entries.");
    }

    /// <summary>Reads lists and sets of bits.</summary>
    public static class Results
    {
        /// <summary>The entries of a list that belong to one ray, observer or probe.</summary>
        public static Range Row(ReadOnlySpan<nuint> offsets, int index) =>
            (int)At(offsets, index)..(int)At(offsets, index + 1);

        /// <summary>The words that hold so many bits.</summary>
        public static int Words(int bits) => (int)((Argument.Count(bits, nameof(bits)) + 63) / 64);

        /// <summary>One bit of a set, such as a tile of fog.</summary>
        public static bool Bit(ReadOnlySpan<ulong> bits, int index) =>
            ((At(bits, index >> 6) >> (index & 63)) & 1) != 0;

        /// <summary>One bit of a sight matrix with so many targets.</summary>
        public static bool Sees(ReadOnlySpan<ulong> matrix, int targets, int observer,
            int target) =>
            Bit(matrix.Slice(observer * Words(targets), Words(targets)), target);

        // The compiler cannot call the indexer of Mono 6.8's ReadOnlySpan.
        private static T At<T>(ReadOnlySpan<T> values, int index) =>
            MemoryMarshal.GetReference(values.Slice(index, 1));
    }
}
