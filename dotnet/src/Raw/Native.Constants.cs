#nullable enable

namespace Segcast.Raw
{
    public static partial class Native
    {
        public const int SEGCAST_VERSION_MAJOR = 1;
        public const int SEGCAST_VERSION_MINOR = 1;
        public const int SEGCAST_VERSION_PATCH = 0;

        public const uint SEGCAST_NONE = 0xFFFFFFFF;
        public const uint SEGCAST_INVALID = 0xFFFFFFFE;
        public const uint SEGCAST_ALL_LAYERS = 0xFFFFFFFF;
        public const uint SEGCAST_CONSTANT = 0xFFFFFFFF;
        public const uint SEGCAST_UNLIMITED = 0xFFFFFFFF;

        public const float SEGCAST_MAX_COORDINATE = 1099511627776.0F;

        public const uint SEGCAST_MAX_SEGMENTS = 100000000;
        public const uint SEGCAST_MAX_BATCH = 2000000000;
        public const uint SEGCAST_MAX_LEGS = 256;
        public const uint SEGCAST_FIRST_CHUNK_SEGMENT = 0x40000000;

        public const int SEGCAST_OK = 0;
        public const int SEGCAST_BAD_RAY = 1;
        public const int SEGCAST_BAD_AGENT = 2;
        public const int SEGCAST_BAD_TARGET = 3;
        public const int SEGCAST_BAD_PROBE = 4;
        public const int SEGCAST_NO_ROOM = -1;
        public const int SEGCAST_NO_MEMORY = -2;
        public const int SEGCAST_BAD_SEGMENT = -3;
        public const int SEGCAST_BAD_POINT = -4;
        public const int SEGCAST_BAD_INDEX = -5;
        public const int SEGCAST_NULL_ARGUMENT = -6;
        public const int SEGCAST_MISSING_COLUMN = -7;
        public const int SEGCAST_AMBIGUOUS_RAYS = -8;
        public const int SEGCAST_BAD_STRIDE = -9;
        public const int SEGCAST_BAD_OPTION = -10;
        public const int SEGCAST_RESERVED_NOT_ZERO = -11;
        public const int SEGCAST_COUNT_MISMATCH = -12;
        public const int SEGCAST_TOO_MANY = -13;
        public const int SEGCAST_UNKNOWN_BACKEND = -14;
        public const int SEGCAST_UNSUPPORTED_BACKEND = -15;
        public const int SEGCAST_SMALL_WORKSPACE = -16;
        public const int SEGCAST_BAD_CHUNK = -17;

        public const uint SEGCAST_BACKEND_AUTO = 0;
        public const uint SEGCAST_BACKEND_SCALAR = 1;
        public const uint SEGCAST_BACKEND_PORTABLE = 2;
        public const uint SEGCAST_BACKEND_SSE2 = 3;
        public const uint SEGCAST_BACKEND_AVX2 = 4;
        public const uint SEGCAST_BACKEND_NEON = 5;
        public const uint SEGCAST_MESH_AUTO = 0;
        public const uint SEGCAST_MESH_ON = 1;
        public const uint SEGCAST_MESH_OFF = 2;
        public const uint SEGCAST_BULLET_STOPPED = 1;
        public const uint SEGCAST_BULLET_CAPPED = 2;
        public const uint SEGCAST_BULLET_IN_CONTACT = 4;
        public const uint SEGCAST_BULLET_INVALID = 8;
        public const uint SEGCAST_BULLET_CRUSHED = 16;

        public const int SEGCAST_UNDEFINED = 2;
    }
}
