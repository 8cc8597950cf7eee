using System;
using System.Threading;
using Segcast.Safe;

namespace PackageTests
{
    // Every batch query gives the C library's bits and allocates nothing, however it is run.
    internal static class QueryTests
    {
        public static void Run(Queries queries)
        {
            queries.CompareWithC(default);
            queries.CompareWithC(new QueryOptions { Backend = Backend.Scalar });
            using var threads = new ParallelFor(3);
            var workspace = new Workspace(3);
            QueryOptions Lent() => new() { ParallelFor = threads, Workspace = workspace };
            queries.CompareWithC(Lent());

            Check.That(Check.Allocated(() => GC.KeepAlive(new byte[9])) > 0, "garbage is counted");
            foreach (Queries.Query query in queries.All.Values)
            {
                Check.Equal(Check.Allocated(() => query(default)), 0);
                Check.Equal(Check.Allocated(() => query(Lent())), 0);
            }

            int scheduled = 0;
            using var jobs = new ParallelFor(2, help =>
            {
                scheduled++;
                ThreadPool.QueueUserWorkItem(_ => help());
            });
            queries.CompareWithC(new QueryOptions { ParallelFor = jobs });
            Check.That(scheduled > 0, "the game's job system is used");
        }
    }
}
