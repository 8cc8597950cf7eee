#nullable enable
using System;
using System.Runtime.ExceptionServices;
using System.Runtime.InteropServices;
using System.Threading;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>
    /// Spreads a query over threads, the caller's among them. While it serves one query, any other
    /// that names it runs on its own thread alone.
    /// </summary>
    public sealed unsafe class ParallelFor : IDisposable
    {
        // The field keeps the delegate alive for as long as its pointer.
        private static readonly Callback Entry = RunJobs;
        private static readonly IntPtr EntryPointer = Marshal.GetFunctionPointerForDelegate(Entry);

        private readonly Action<Action> schedule;
        private readonly Action help;
        private readonly SemaphoreSlim? wake;
        private volatile bool disposed;
        private int busy, unclaimed, unfinished;
        private IntPtr run, work;
        private ExceptionDispatchInfo? failure;

        /// <summary>
        /// Starts threads - 1 background threads, which sleep between queries until this is
        /// disposed of.
        /// </summary>
        public ParallelFor(int threads)
        {
            Threads = (int)Argument.Count(threads, nameof(threads), 1);
            help = Help;
            wake = new SemaphoreSlim(0);
            schedule = _ => wake.Release();
            for (int i = 1; i < threads; i++)
            {
                new Thread(Serve) { IsBackground = true, Name = "segcast" }.Start();
            }
        }

        /// <summary>
        /// Uses the game's job system. A query hands <paramref name="schedule"/> up to threads - 1
        /// actions to start on other threads. It never waits for one to start, so they may run late
        /// or not at all.
        /// </summary>
        public ParallelFor(int threads, Action<Action> schedule)
        {
            Threads = (int)Argument.Count(threads, nameof(threads), 1);
            help = Help;
            this.schedule = schedule ?? throw new ArgumentNullException(nameof(schedule));
        }

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        private delegate void Callback(IntPtr user, nuint count, IntPtr run, IntPtr work);

        /// <summary>The most threads that work on a query.</summary>
        public int Threads { get; }

        /// <summary>Ends its threads. A query that is running still finishes.</summary>
        public void Dispose()
        {
            disposed = true;
            wake?.Release(Threads);
        }

        [MonoPInvokeCallback(typeof(Callback))]
        private static void RunJobs(IntPtr user, nuint count, IntPtr run, IntPtr work)
        {
            var self = (ParallelFor)GCHandle.FromIntPtr(user).Target!;
            (self.run, self.work, self.unfinished) = (run, work, (int)count);
            Volatile.Write(ref self.unclaimed, (int)count);
            try
            {
                for (int i = 1; i < Math.Min(self.Threads, (int)count); i++)
                {
                    self.schedule(self.help);
                }
            }
            catch (Exception error) // It must not unwind through the library.
            {
                self.failure = ExceptionDispatchInfo.Capture(error);
            }
            self.Help();
            while (Volatile.Read(ref self.unfinished) != 0)
            {
                Thread.Yield();
            }
        }

        // A claimed job keeps its query waiting, so `run` and `work` are valid after a claim.
        private void Help()
        {
            for (int left; (left = Volatile.Read(ref unclaimed)) > 0;)
            {
                if (Interlocked.CompareExchange(ref unclaimed, left - 1, left) == left)
                {
                    var job = (delegate* unmanaged[Cdecl]<IntPtr, nuint, nuint, void>)run;
                    job(work, (nuint)(left - 1), (nuint)left);
                    Interlocked.Decrement(ref unfinished);
                }
            }
        }

        private void Serve()
        {
            while (!disposed)
            {
                wake!.Wait();
                Help();
            }
        }

        internal readonly struct Lease : IDisposable
        {
            private readonly ParallelFor? owner;
            private readonly IntPtr user;

            public Lease(ParallelFor? threads, segcast_query_options* options) : this()
            {
                if (threads != null && threads.disposed)
                {
                    throw new ObjectDisposedException(nameof(ParallelFor));
                }
                if (threads != null && Interlocked.Exchange(ref threads.busy, 1) == 0)
                {
                    (owner, user) = (threads, GCHandle.ToIntPtr(GCHandle.Alloc(threads)));
                    options->parallel_for = EntryPointer;
                    options->parallel_user = (void*)user;
                }
            }

            public void ThrowIfFailed() => owner?.failure?.Throw();

            public void Dispose()
            {
                if (owner != null)
                {
                    GCHandle.FromIntPtr(user).Free();
                    owner.failure = null;
                    Volatile.Write(ref owner.busy, 0);
                }
            }
        }

        // Ahead-of-time compilers look for an attribute of this name on a callback.
        [AttributeUsage(AttributeTargets.Method)]
        private sealed class MonoPInvokeCallbackAttribute : Attribute
        {
            public MonoPInvokeCallbackAttribute(Type type) => Type = type;

            public Type Type { get; }
        }
    }
}
