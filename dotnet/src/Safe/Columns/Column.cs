#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Segcast.Safe
{
    /// <summary>
    /// An input: an array, a span, a <see cref="Field{TItem, T}"/> of structs, or one value for the
    /// whole batch. Each converts to it without a copy. A null array means the default.
    /// </summary>
    public readonly ref struct Column<T> where T : unmanaged
    {
        internal readonly ReadOnlySpan<byte> Bytes;
        internal readonly int Count, Stride;
        internal readonly T Value;
        internal readonly bool IsGiven;

        internal Column(ReadOnlySpan<byte> bytes, int count, int stride, T value = default)
        {
            Bytes = bytes;
            (Count, Stride, Value, IsGiven) = (count, stride, value, true);
        }

        internal bool IsConstant => Stride == 0;

        /// <summary>One value for the whole batch.</summary>
        public static implicit operator Column<T>(T value) => new(default, 0, 0, value);

        /// <summary>A value for each element.</summary>
        public static unsafe implicit operator Column<T>(ReadOnlySpan<T> values) =>
            new(MemoryMarshal.AsBytes(values), values.Length, sizeof(T));

        /// <summary>A value for each element.</summary>
        public static implicit operator Column<T>(Span<T> values) => (ReadOnlySpan<T>)values;

        /// <summary>A value for each element.</summary>
        public static implicit operator Column<T>(T[]? values) =>
            values == null ? default(Column<T>) : new ReadOnlySpan<T>(values);

        /// <summary>Reads what another call wrote.</summary>
        public static implicit operator Column<T>(OutColumn<T> values) => values.Column;
    }
}
