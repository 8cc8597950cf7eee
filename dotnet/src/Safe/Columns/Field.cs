#nullable enable
using System;
using System.Runtime.InteropServices;

namespace Segcast.Safe
{
    /// <summary>Names a field of a struct: (ref Bullet b) => ref b.Position.</summary>
    public delegate ref T FieldSelector<TItem, T>(ref TItem item);

    /// <summary>
    /// A field of the game's own struct, which makes columns of an array of those structs. Make it
    /// once and keep it.
    /// </summary>
    public sealed unsafe class Field<TItem, T> where TItem : unmanaged where T : unmanaged
    {
        private readonly int offset;

        /// <summary>Finds where the field lies in its struct.</summary>
        public Field(FieldSelector<TItem, T> selector)
        {
            TItem item = default;
            fixed (T* field = &selector(ref item))
            {
                long distance = (byte*)field - (byte*)&item;
                if (distance < 0 || distance > sizeof(TItem) - sizeof(T))
                {
                    throw new ArgumentException("It must return a field of its argument.",
                        nameof(selector));
                }
                offset = (int)distance;
            }
        }

        private Field(int offset) => this.offset = offset;

        /// <summary>
        /// The same field as another type of its size, such as an engine's vector as Vector2.
        /// </summary>
        public Field<TItem, TOther> As<TOther>() where TOther : unmanaged =>
            sizeof(TOther) == sizeof(T)
                ? new Field<TItem, TOther>(offset)
                : throw new InvalidCastException($"{typeof(TOther)} has another size.");

        /// <summary>This field of each item, to read.</summary>
        public Column<T> Of(ReadOnlySpan<TItem> items) =>
            new(MemoryMarshal.AsBytes(items).Slice(items.IsEmpty ? 0 : offset), items.Length,
                sizeof(TItem));

        /// <summary>This field of each item, to read or to write.</summary>
        public OutColumn<T> Of(Span<TItem> items) => new(Of((ReadOnlySpan<TItem>)items));

        /// <summary>This field of each item, to read or to write.</summary>
        public OutColumn<T> Of(TItem[] items) => Of(items.AsSpan());
    }
}
