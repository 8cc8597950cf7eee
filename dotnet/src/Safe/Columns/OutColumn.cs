#nullable enable
using System;

namespace Segcast.Safe
{
    /// <summary>
    /// An output: an array, a span or a <see cref="Field{TItem, T}"/> of structs, written in place.
    /// It may be longer than the batch. A null array means that it is not wanted.
    /// </summary>
    public readonly ref struct OutColumn<T> where T : unmanaged
    {
        internal readonly Column<T> Column;

        internal OutColumn(Column<T> writable) => Column = writable;

        /// <summary>Room for each element.</summary>
        public static implicit operator OutColumn<T>(Span<T> values) => new(values);

        /// <summary>Room for each element.</summary>
        public static implicit operator OutColumn<T>(T[]? values) => new(values);
    }
}
