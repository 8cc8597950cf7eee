using System.Numerics;
using Segcast;
using Segcast.Raw;
using Safe = Segcast.Safe;

namespace PackageTests
{
    // The binding of examples/csharp, the raw calls and the safe API, in one file.
    internal static unsafe class CoexistenceTests
    {
        public static void Run()
        {
            using var scene = new Safe.Scene(GameTests.Wall(5));
            Safe.Hit safe = scene.ClosestOne(new Vector2(1, 2), new Vector2(9, 2));

            segcast_hit raw;
            Check.Equal(Native.SEGCAST_OK, Native.segcast_closest_one(scene.DangerousGetPointer(),
                1, 2, 9, 2, Native.SEGCAST_ALL_LAYERS, Native.SEGCAST_NONE, &raw, null));

            float x = 5, low = 0, high = 9;
            var wall = new Segments { Count = (nuint)1, Ax = &x, Ay = &low, Bx = &x, By = &high };
            NativeMethods.SceneCreate(&wall, null, out Scene room).Check();
            using (room)
            {
                NativeMethods.ClosestOne(room, 1, 2, 9, 2, Special.AllLayers, Special.None,
                    out Hit hit, null).Check();
                Check.Equal((safe.T, raw.t, hit.T), (0.5f, 0.5f, 0.5f));
            }
        }
    }
}
