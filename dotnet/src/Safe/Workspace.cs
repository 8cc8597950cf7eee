#nullable enable
using System;
using System.Threading;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>
    /// Memory that a query uses in place of the library's pool, so that it never calls malloc. It
    /// serves one query at a time, and a second at once throws.
    /// </summary>
    public sealed class Workspace
    {
        private readonly byte[] bytes;
        private int busy;

        /// <summary>Makes room for a query on up to so many threads.</summary>
        public Workspace(int threads = 1) => bytes = new byte[
            checked((int)Native.segcast_workspace_size(Argument.Count(threads, nameof(threads))))];

        /// <summary>Its size in bytes.</summary>
        public int Size => bytes.Length;

        internal readonly struct Lease : IDisposable
        {
            private readonly Workspace? owner;

            public Lease(Workspace? workspace)
            {
                if (workspace != null && Interlocked.Exchange(ref workspace.busy, 1) != 0)
                {
                    throw new InvalidOperationException("Another query is using this Workspace.");
                }
                owner = workspace;
            }

            public Span<byte> Bytes => owner?.bytes;

            public void Dispose()
            {
                if (owner != null)
                {
                    Volatile.Write(ref owner.busy, 0);
                }
            }
        }
    }
}
