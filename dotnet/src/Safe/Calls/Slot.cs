#nullable enable
using System;

namespace Segcast.Safe
{
    // A column that waits to be pinned, and the member of a raw struct that gets its address.
    internal unsafe ref struct Slot
    {
        public const string Places = "places";

        public ReadOnlySpan<byte> Bytes;
        public long Constant;
        public byte** Target;
        public string Owner, Name;
        public int Size, Stride;
        public bool IsVector, IsOutput;

        public readonly string Label => Join(Owner, Name);

        // A bare argument has no owner.
        public static string Join(string owner, string name) =>
            owner.Length == 0 ? name : $"{owner}.{name}";

        // Whether two pinned columns share a byte. Different fields of the same structs do not.
        public readonly bool Overlaps(in Slot other)
        {
            long distance = *other.Target - *Target;
            if (Bytes.IsEmpty || other.Bytes.IsEmpty ||
                distance >= Bytes.Length || -distance >= other.Bytes.Length)
            {
                return false;
            }
            long phase = ((distance % Stride) + Stride) % Stride;
            return Stride != other.Stride || phase < Size || phase + other.Size > Stride;
        }

        // The overlaps that the library allows: bullets and probes that are moved in place.
        public readonly bool Advances(in Slot input) =>
            *Target == *input.Target && Stride == input.Stride && (Name == Places
                ? input.Owner == nameof(Probes) && input.Name == nameof(Probes.Position)
                : Owner == nameof(Flight) && input.Owner == nameof(Bullets) && Name == input.Name);
    }

    // Room for the columns of the largest call. Spans cannot be kept in an array.
    internal ref struct Slots
    {
        private Row r0, r1, r2, r3, r4, r5, r6, r7;

        public static ref Slot At(ref Slots slots, int index)
        {
            switch (index / 6)
            {
                case 0: return ref Row.At(ref slots.r0, index % 6);
                case 1: return ref Row.At(ref slots.r1, index % 6);
                case 2: return ref Row.At(ref slots.r2, index % 6);
                case 3: return ref Row.At(ref slots.r3, index % 6);
                case 4: return ref Row.At(ref slots.r4, index % 6);
                case 5: return ref Row.At(ref slots.r5, index % 6);
                case 6: return ref Row.At(ref slots.r6, index % 6);
                case 7: return ref Row.At(ref slots.r7, index % 6);
                default: throw new ArgumentOutOfRangeException(nameof(index));
            }
        }

        private ref struct Row
        {
            private Slot s0, s1, s2, s3, s4, s5;

            public static ref Slot At(ref Row row, int index)
            {
                switch (index)
                {
                    case 0: return ref row.s0;
                    case 1: return ref row.s1;
                    case 2: return ref row.s2;
                    case 3: return ref row.s3;
                    case 4: return ref row.s4;
                    default: return ref row.s5;
                }
            }
        }
    }
}
