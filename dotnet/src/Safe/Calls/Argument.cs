#nullable enable
using System;

namespace Segcast.Safe
{
    internal static class Argument
    {
        public static uint Count(int value, string name, int least = 0) => value >= least
            ? (uint)value
            : throw new ArgumentOutOfRangeException(name, value, $"It must be at least {least}.");
    }
}
