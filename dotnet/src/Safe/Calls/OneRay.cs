#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    // The arguments and results of the one-ray calls.
    internal unsafe struct OneRay
    {
        public Question Asks;
        public Vector2 Start, End, SafePoint;
        public float Radius;
        public uint Mask, Ignore, Ignore2;
        public segcast_hit Hit;
        public byte Blocked;

        public OneRay(Question asks, Vector2 start, Vector2 end, uint mask, uint ignore) : this() =>
            (Asks, Start, End, Mask, Ignore) = (asks, start, end, mask, ignore);

        public enum Question { Closest, Blocked, FlatClosest, FlatBlocked, Cast, CastWithSafePoint }

        public static int Invoke(OneRay* ray, segcast_scene* scene, segcast_segments* segments,
            segcast_query_options* options)
        {
            (float x, float y) = (ray->Start.X, ray->Start.Y);
            (float endX, float endY) = (ray->End.X, ray->End.Y);
            (uint mask, uint ignore) = (ray->Mask, ray->Ignore);
            float* safe = ray->Asks == Question.CastWithSafePoint ? &ray->SafePoint.X : null;
            return ray->Asks switch
            {
                Question.Closest => Native.segcast_closest_one(scene, x, y, endX, endY, mask,
                    ignore, &ray->Hit, options),
                Question.Blocked => Native.segcast_blocked_one(scene, x, y, endX, endY, mask,
                    ignore, &ray->Blocked, options),
                Question.FlatClosest => Native.segcast_flat_closest_one(segments, x, y, endX,
                    endY, mask, ignore, &ray->Hit, options),
                Question.FlatBlocked => Native.segcast_flat_blocked_one(segments, x, y, endX,
                    endY, mask, ignore, &ray->Blocked, options),
                _ => Native.segcast_cast_one(scene, x, y, endX, endY, ray->Radius, mask, ignore,
                    ray->Ignore2, &ray->Hit, safe, options),
            };
        }

        // With no scene, the cast is flat.
        public static void Run(OneRay* ray, Scene? scene, in Segments flat, in QueryOptions options)
        {
            var call = new Call(Function.OneRay) { Input = ray };
            Binder binder = default;
            flat.Bind(ref binder, &call.Segments);
            options.Run(scene, ref binder, &call);
            call.ToResult();
        }
    }
}
