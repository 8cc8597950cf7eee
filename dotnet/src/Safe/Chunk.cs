#nullable enable
using System;

namespace Segcast.Safe
{
    /// <summary>Names a chunk of one scene. The default names none.</summary>
    public readonly struct Chunk : IEquatable<Chunk>
    {
        internal Chunk(uint handle) => Handle = handle;

        /// <summary>The number that the raw calls take.</summary>
        public uint Handle { get; }

        /// <summary>Whether both name the same chunk.</summary>
        public static bool operator ==(Chunk left, Chunk right) => left.Equals(right);

        /// <summary>Whether they name different chunks.</summary>
        public static bool operator !=(Chunk left, Chunk right) => !left.Equals(right);

        /// <inheritdoc/>
        public bool Equals(Chunk other) => Handle == other.Handle;

        /// <inheritdoc/>
        public override bool Equals(object? obj) => obj is Chunk other && Equals(other);

        /// <inheritdoc/>
        public override int GetHashCode() => (int)Handle;
    }
}
