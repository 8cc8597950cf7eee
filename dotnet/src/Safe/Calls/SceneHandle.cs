#nullable enable
using System;
using System.Threading;
using Segcast.Raw;

namespace Segcast.Safe
{
    // Owns a native scene, and keeps the library's rule: many queries at once, or one change. The
    // last call to leave a disposed scene destroys it.
    internal sealed unsafe class SceneHandle
    {
        // The bits below these count the running queries.
        private const int Changing = 1 << 29, Disposed = 1 << 30;

        private readonly segcast_scene* scene;
        private int state;

        public SceneHandle(segcast_scene* scene) => this.scene = scene;

        ~SceneHandle() => Close();

        public Lease Read() => Enter(1, Changing);

        public Lease Change() => Enter(Changing, ~0);

        public void Close()
        {
            int before;
            do
            {
                before = Volatile.Read(ref state);
            }
            while (Interlocked.CompareExchange(ref state, before | Disposed, before) != before);
            if (before == 0)
            {
                Native.segcast_scene_destroy(scene);
            }
        }

        private Lease Enter(int share, int conflicts)
        {
            int before;
            do
            {
                before = Volatile.Read(ref state);
                if ((before & Disposed) != 0)
                {
                    throw new ObjectDisposedException(nameof(Scene));
                }
                if ((before & conflicts) != 0)
                {
                    throw new InvalidOperationException(
                        "A change to a scene must not overlap another call on it.");
                }
            }
            while (Interlocked.CompareExchange(ref state, before + share, before) != before);
            return new Lease(this, share);
        }

        public readonly struct Lease : IDisposable
        {
            private readonly SceneHandle? handle;
            private readonly int share;

            public Lease(SceneHandle handle, int share) => (this.handle, this.share) = (handle,
                share);

            public segcast_scene* Scene => handle == null ? null : handle.scene;

            public void Dispose()
            {
                if (handle != null && Interlocked.Add(ref handle.state, -share) == Disposed)
                {
                    Native.segcast_scene_destroy(handle.scene);
                }
            }
        }
    }
}
