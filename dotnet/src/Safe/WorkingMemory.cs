#nullable enable
using System;
using System.Threading;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>Memory that serves one query at a time. A second query at once throws.</summary>
    public abstract class WorkingMemory
    {
        private readonly byte[] bytes;
        private int busy;

        private protected WorkingMemory(nuint size) => bytes = new byte[checked((int)size)];

        /// <summary>Its size in bytes.</summary>
        public int Size => bytes.Length;

        internal readonly struct Lease : IDisposable
        {
            private readonly WorkingMemory? memory;

            public Lease(WorkingMemory? memory)
            {
                if (memory != null && Interlocked.Exchange(ref memory.busy, 1) != 0)
                {
                    throw new InvalidOperationException(
                        $"Another query is using this {memory.GetType().Name}.");
                }
                this.memory = memory;
            }

            public Span<byte> Bytes => memory?.bytes;

            public void Dispose()
            {
                if (memory != null)
                {
                    Volatile.Write(ref memory.busy, 0);
                }
            }
        }
    }

    /// <summary>Memory that a query uses in place of the stack.</summary>
    public sealed class Workspace : WorkingMemory
    {
        /// <summary>Makes room for a query on up to so many threads.</summary>
        public Workspace(int threads = 1)
            : base(Native.segcast_workspace_size(Argument.Count(threads, nameof(threads))))
        {
        }
    }

    /// <summary>
    /// Memory that lets large sight queries run at full speed. Answers do not depend on it.
    /// </summary>
    public sealed class SightScratch : WorkingMemory
    {
        /// <summary>
        /// Makes room for so many observers, targets (0 for a crowd that looks at itself) and
        /// entries in lists.
        /// </summary>
        public SightScratch(int observers, int targets = 0, int listed = 0)
            : base(Native.segcast_sight_scratch_size(Argument.Count(observers, nameof(observers)),
                Argument.Count(targets, nameof(targets)), Argument.Count(listed, nameof(listed))))
        {
        }
    }
}
