using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Runtime.InteropServices;
using Segcast.Safe;

namespace PackageTests
{
    // What tests/bindings/fixture.c printed, by group.
    internal sealed class Fixture
    {
        private readonly Dictionary<string, Group> groups = new();

        public Fixture(string path)
        {
            foreach (string[] words in File.ReadLines(path).Select(line => line.Split(' ', '.')))
            {
                groups.TryAdd(words[0], new Group(words[0]));
                groups[words[0]].Add(words[1], words[3]);
            }
        }

        public IEnumerable<Group> Groups => groups.Values;

        public Group this[string name] => groups[name];
    }

    // Columns under the header's names: the fixture's, and room of the same size for answers.
    internal sealed class Group
    {
        private static readonly Field<Padded, Vector2> Vector = new((ref Padded x) => ref x.Value);

        private readonly Dictionary<string, (byte[] Printed, byte[] Room)> columns = new();
        private readonly Dictionary<(string X, string Y), Padded[]> inputs = new(), outputs = new();
        private nuint[]? offsets;

        public Group(string name) => Name = name;

        public string Name { get; }

        public bool IsUsed { get; private set; }

        public nuint[] Offsets => offsets ??= new nuint[In<uint>("offsets").Length];

        public void Add(string name, string digits)
        {
            byte[] bytes = Enumerable.Range(0, digits.Length / 2)
                .Select(i => Convert.ToByte(digits.Substring(2 * i, 2), 16)).ToArray();
            columns[name] = (bytes, new byte[bytes.Length]);
        }

        // A column that the group lacks is left out of the call.
        public Column<T> Optional<T>(string name) where T : unmanaged =>
            columns.ContainsKey(name) ? In<T>(name) : default(Column<T>);

        public Span<T> In<T>(string name) where T : unmanaged
        {
            IsUsed = true;
            return MemoryMarshal.Cast<byte, T>(columns[name].Printed.AsSpan());
        }

        public Column<Vector2> In(string x, string y)
        {
            if (!columns.ContainsKey(x))
            {
                return default;
            }
            if (!inputs.TryGetValue((x, y), out Padded[]? items))
            {
                float[] xs = In<float>(x).ToArray(), ys = In<float>(y).ToArray();
                items = inputs[(x, y)] = new Padded[xs.Length];
                for (int i = 0; i < items.Length; i++)
                {
                    items[i].Value = new Vector2(xs[i], ys[i]);
                }
            }
            return Vector.Of(items);
        }

        public Span<T> Room<T>(string name) where T : unmanaged =>
            MemoryMarshal.Cast<byte, T>(columns[name].Room.AsSpan());

        public OutColumn<T> Out<T>(string name) where T : unmanaged =>
            columns.ContainsKey(name) ? Room<T>(name) : default(OutColumn<T>);

        public OutColumn<Vector2> Out(string x, string y)
        {
            if (!columns.ContainsKey(x))
            {
                return default;
            }
            if (!outputs.TryGetValue((x, y), out Padded[]? items))
            {
                items = outputs[(x, y)] = new Padded[Room<float>(x).Length];
            }
            return Vector.Of(items);
        }

        // Compares the answers with the fixture's, and clears them.
        public void CheckAnswers()
        {
            IsUsed = true;
            foreach (((string x, string y), Padded[] items) in outputs)
            {
                items.Select(item => item.Value.X).ToArray().CopyTo(Room<float>(x));
                items.Select(item => item.Value.Y).ToArray().CopyTo(Room<float>(y));
                items.AsSpan().Clear();
            }
            offsets?.Select(offset => (uint)offset).ToArray().CopyTo(Room<uint>("offsets"));
            offsets.AsSpan().Clear();
            foreach ((string name, (byte[] printed, byte[] room)) in columns)
            {
                Check.That(room.SequenceEqual(printed), $"{Name}.{name} has the C library's bits");
                room.AsSpan().Clear();
            }
        }

        // Points lie within larger structs, as a game's do.
        [StructLayout(LayoutKind.Explicit, Size = 20)]
        private struct Padded
        {
            [FieldOffset(4)]
            public Vector2 Value;
        }
    }
}
