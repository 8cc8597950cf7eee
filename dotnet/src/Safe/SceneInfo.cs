#nullable enable
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>What a scene holds.</summary>
    public readonly struct SceneInfo
    {
        private readonly segcast_scene_info raw;

        internal SceneInfo(in segcast_scene_info raw) => this.raw = raw;

        /// <summary>Static segments. The moving ones are numbered from here up.</summary>
        public int StaticCount => (int)raw.static_count;

        /// <summary>Moving segments.</summary>
        public int MovingCount => (int)raw.moving_count;

        /// <summary>Chunks.</summary>
        public int ChunkCount => (int)raw.chunk_count;

        /// <summary>Segments in all the chunks.</summary>
        public int ChunkSegmentCount => (int)raw.chunk_segment_count;

        /// <summary>All its native memory.</summary>
        public long Bytes => (long)raw.bytes;

        /// <summary>The part of that which is the static index.</summary>
        public long IndexBytes => (long)raw.index_bytes;

        /// <summary>The part that is the mesh; 0 if there is none.</summary>
        public long MeshBytes => (long)raw.mesh_bytes;
    }
}
