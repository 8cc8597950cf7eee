#nullable enable
using System;
using System.Runtime.InteropServices;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>Segment numbers and ids with a meaning of their own.</summary>
    public static class Ids
    {
        /// <summary>No segment or target. As an id, it matches nothing.</summary>
        public const uint None = Native.SEGCAST_NONE;

        /// <summary>The segment that is reported for a bad ray or probe.</summary>
        public const uint Invalid = Native.SEGCAST_INVALID;

        /// <summary>Segments in chunks are numbered from here up.</summary>
        public const uint FirstChunkSegment = Native.SEGCAST_FIRST_CHUNK_SEGMENT;
    }

    /// <summary>Sets of layers.</summary>
    public static class Masks
    {
        /// <summary>Every layer.</summary>
        public const uint All = Native.SEGCAST_ALL_LAYERS;
    }

    /// <summary>The native library's version, words, memory and back ends.</summary>
    public static unsafe class Library
    {
        /// <summary>The largest size of a coordinate or a radius: 2^40.</summary>
        public const float MaxCoordinate = Native.SEGCAST_MAX_COORDINATE;

        /// <summary>The version of the native library that is loaded.</summary>
        public static Version Version => new(Text(Native.segcast_version_string()));

        /// <summary>The back end that <see cref="Backend.Auto"/> stands for.</summary>
        public static Backend ChosenBackend
        {
            get
            {
                uint backend;
                SegcastException.Check(Native.segcast_backend_chosen(&backend));
                return (Backend)backend;
            }
        }

        /// <summary>
        /// Frees the working memory that queries have left for the next, and returns its size.
        /// </summary>
        public static long ReleaseMemory() => (long)Native.segcast_release_memory();

        /// <summary>The back ends that can run here, fastest first.</summary>
        public static Backend[] Backends()
        {
            var backends = new Backend[(int)Native.segcast_backend_list(null, 0)];
            fixed (Backend* first = backends)
            {
                _ = Native.segcast_backend_list((uint*)first, (nuint)backends.Length);
            }
            return backends;
        }

        /// <summary>
        /// The back end of that name, such as "avx2". It throws unless that can run here.
        /// </summary>
        public static Backend FindBackend(string name)
        {
            uint backend;
            fixed (byte* text = System.Text.Encoding.UTF8.GetBytes(name + "\0"))
            {
                SegcastException.Check(Native.segcast_backend_find(text, &backend));
            }
            return (Backend)backend;
        }

        /// <summary>A back end's name.</summary>
        public static string Name(Backend backend) =>
            Text(Native.segcast_backend_name((uint)backend));

        /// <summary>One sentence that names the cause.</summary>
        public static string Message(Status status) =>
            Text(Native.segcast_status_message((int)status));

        private static string Text(byte* text) =>
            Marshal.PtrToStringAnsi((IntPtr)text) ?? "unknown";
    }
}
