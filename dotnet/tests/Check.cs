using System;

namespace PackageTests
{
    internal static class Check
    {
        public static int Count { get; private set; }

        public static void That(bool holds, string claim)
        {
            Count++;
            if (!holds)
            {
                throw new InvalidOperationException($"It is not so that {claim}.");
            }
        }

        public static void Equal<T>(T actual, T expected) =>
            That(Equals(actual, expected), $"{actual} is {expected}");

        public static void Near(float actual, double expected, double within = 1e-4) =>
            That(Math.Abs(actual - expected) <= within, $"{actual} is about {expected}");

        public static T Throws<T>(string words, Action action) where T : Exception
        {
            T? caught = null;
            try
            {
                action();
            }
            catch (T error)
            {
                caught = error;
            }
            That(caught != null && caught.Message.Contains(words),
                $"it throws '{words}': {caught}");
            return caught!;
        }

        // The first run makes what is made once.
        public static long Allocated(Action action)
        {
            action();
            long before = GC.GetAllocatedBytesForCurrentThread();
            action();
            return GC.GetAllocatedBytesForCurrentThread() - before;
        }
    }
}
