// A shot, a ricochet and three guards, in a room with a partition.
using System;
using static System.FormattableString;

namespace Segcast.Example
{
    internal static unsafe class Program
    {
        /// <summary>A game's own struct. Strides let segcast work on its fields in place.</summary>
        private struct Bullet
        {
            public float X, Y, Dx, Dy;
        }

        private static Scene MakeRoom()
        {
            float[] startX = { 0, 10, 10, 0, 5 }, startY = { 0, 0, 10, 10, 0 };
            float[] endX = { 10, 10, 0, 0, 5 }, endY = { 0, 10, 10, 0, 6 };
            fixed (float* ax = startX, ay = startY, bx = endX, by = endY)
            {
                var walls = new Segments
                {
                    Count = (UIntPtr)startX.Length, Ax = ax, Ay = ay, Bx = bx, By = by,
                };
                NativeMethods.SceneCreate(&walls, null, out Scene room).Check();
                return room;
            }
        }

        private static void Shoot(Scene room)
        {
            NativeMethods.ClosestOne(room, 1, 2, 9, 2, Special.AllLayers, Special.None,
                out Hit hit, null).Check();
            Console.WriteLine(Invariant($"shot: wall {hit.Segment} at ({hit.X}, {hit.Y})"));
        }

        private static void Ricochet(Scene room)
        {
            Bullet[] shots =
            {
                new Bullet { X = 4, Y = 1, Dx = 3, Dy = 1 },
                new Bullet { X = 4, Y = 8, Dx = 3, Dy = 0 },
            };
            uint size = (uint)sizeof(Bullet);
            fixed (Bullet* first = shots)
            {
                var flight = new Flight
                {
                    X = &first->X, Y = &first->Y, Dx = &first->Dx, Dy = &first->Dy,
                    Stride = { X = size, Y = size, Dx = size, Dy = size },
                };
                var bullets = new Bullets
                {
                    Count = (UIntPtr)shots.Length,
                    X = flight.X, Y = flight.Y, Dx = flight.Dx, Dy = flight.Dy,
                    Stride = { X = size, Y = size, Dx = size, Dy = size },
                };
                NativeMethods.Fly(room, &bullets, &flight, null, out _, null).Check();
            }
            foreach (Bullet shot in shots)
            {
                Console.WriteLine(Invariant($"bullet: ({shot.X:F2}, {shot.Y:F2}), dx {shot.Dx}"));
            }
        }

        private static void Look(Scene room)
        {
            float[] placeX = { 4, 6, 1 }, placeY = { 1, 1, 9 };
            var nearest = new uint[placeX.Length];
            fixed (float* x = placeX, y = placeY)
            fixed (uint* seen = nearest)
            {
                var guards = new Agents { Count = (UIntPtr)placeX.Length, X = x, Y = y };
                NativeMethods.SightNearest(room, &guards, null, seen, null).Check();
            }
            foreach (uint target in nearest)
            {
                Console.WriteLine(target == Special.None ? "sees nobody" : $"sees {target}");
            }
        }

        private static void Main()
        {
            using (Scene room = MakeRoom())
            {
                Shoot(room);
                Ricochet(room);
                Look(room);
            }
        }
    }
}
