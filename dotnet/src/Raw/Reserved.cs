#nullable enable

namespace Segcast.Raw
{
    // Room to grow, which must stay zero. With 32-bit pointers some structs end in more of it than
    // the header has, which does no harm: the library never embeds those or takes arrays of them.

    public struct Reserved3
    {
        public nuint word0, word1, word2;
    }

    public struct Reserved4
    {
        public nuint word0, word1, word2, word3;
    }

    public struct Reserved5
    {
        public nuint word0, word1, word2, word3, word4;
    }

    public struct Reserved6
    {
        public nuint word0, word1, word2, word3, word4, word5;
    }

    public struct Reserved7
    {
        public nuint word0, word1, word2, word3, word4, word5, word6;
    }
}
