#nullable enable
using System;
using System.Numerics;
using System.Runtime.InteropServices;
using Segcast.Raw;

namespace Segcast.Safe
{
    // The one way from a span to a pointer. It checks each column's length as it is added. Run then
    // pins them all, writes their addresses into the raw structs, and makes the call.
    internal unsafe ref struct Binder
    {
        public const int Unknown = -1;

        private Slots slots;
        private int used;
        private string owner;
        private int count, shortest;
        private long needed;
        private bool hasConstant;

        // The length of the inputs since BeginInputs. Constants alone make a batch of one.
        public readonly int Count => count != Unknown ? count : hasConstant ? 1 : 0;

        // The same, but Unknown unless a column has a length.
        public readonly int KnownCount => count;

        // The length of the shortest output since BeginOutputs.
        public readonly nuint Capacity => shortest == Unknown ? 0 : (nuint)shortest;

        public void BeginInputs(string name, int length = Unknown) =>
            (owner, count, hasConstant) = (name, length, false);

        public void BeginOutputs(string name, long length) =>
            (owner, needed, shortest) = (name, length, Unknown);

        // For a Vector2, `target` and `stride` are those of x, and those of y follow them.
        public void In<T>(Column<T> column, string name, void* target, uint* stride)
            where T : unmanaged
        {
            if (!column.IsGiven)
            {
                return;
            }
            if (column.IsConstant)
            {
                hasConstant = true;
            }
            else if (count == Unknown || count == column.Count)
            {
                count = column.Count;
            }
            else
            {
                throw new ArgumentException(
                    $"{Slot.Join(owner, name)} has length {column.Count}, not {count}.");
            }
            Add(column, name, target, stride, isOutput: false);
        }

        public void Out<T>(OutColumn<T> output, string name, void* target, uint* stride)
            where T : unmanaged
        {
            Column<T> column = output.Column;
            if (!column.IsGiven)
            {
                return;
            }
            if (column.Count < needed)
            {
                throw new ArgumentException(
                    $"{Slot.Join(owner, name)} has room for {column.Count}, but needs {needed}.");
            }
            shortest = shortest == Unknown ? column.Count : Math.Min(shortest, column.Count);
            Add(column, name, target, stride, isOutput: true);
        }

        // The call's bare output. A Vector2 is two columns with one stride.
        public void Answers<T>(OutColumn<T> output, string name, long length, Call* call)
            where T : unmanaged
        {
            BeginOutputs("", length);
            uint* strides = stackalloc uint[2] { 0, 0 };
            Out(output, name, &call->Answers, strides);
            call->Options.result_stride = strides[0];
        }

        // Each level of the recursion keeps one column pinned.
        public void Run(Call* call, int pinned = 0)
        {
            if (pinned == used)
            {
                call->Invoke();
                return;
            }
            ref Slot slot = ref Slots.At(ref slots, pinned);
            long constant = slot.Constant;
            fixed (byte* first = &MemoryMarshal.GetReference(slot.Bytes))
            {
                // An empty column gets an address too, since null would mean that it was left out.
                slot.Target[0] = slot.Bytes.IsEmpty ? (byte*)&constant : first;
                if (slot.IsVector)
                {
                    slot.Target[1] = slot.Target[0] + sizeof(float);
                }
                RefuseOverlaps(pinned);
                Run(call, pinned + 1);
            }
        }

        private void Add<T>(Column<T> column, string name, void* target, uint* stride,
            bool isOutput)
            where T : unmanaged
        {
            long constant = 0;
            *(T*)&constant = column.Value;
            ref Slot slot = ref Slots.At(ref slots, used++);
            slot.Bytes = column.Bytes;
            slot.Target = (byte**)target;
            (slot.Constant, slot.Owner, slot.Name) = (constant, owner, name);
            (slot.Size, slot.Stride) = (sizeof(T), column.Stride);
            (slot.IsVector, slot.IsOutput) = (typeof(T) == typeof(Vector2), isOutput);
            stride[0] = column.IsConstant ? Native.SEGCAST_CONSTANT : (uint)column.Stride;
            if (slot.IsVector)
            {
                stride[1] = stride[0];
            }
        }

        // The library trusts what it has checked or written, such as offsets, to stay as it is.
        private void RefuseOverlaps(int index)
        {
            ref Slot slot = ref Slots.At(ref slots, index);
            for (int earlier = 0; earlier < index; earlier++)
            {
                ref Slot other = ref Slots.At(ref slots, earlier);
                if ((slot.IsOutput || other.IsOutput) &&
                    slot.Overlaps(other) && !slot.Advances(other))
                {
                    throw new ArgumentException(
                        $"{slot.Label} overlaps {other.Label}.");
                }
            }
        }
    }
}
