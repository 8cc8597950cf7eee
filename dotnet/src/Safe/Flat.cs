#nullable enable
using System.Numerics;

namespace Segcast.Safe
{
    /// <summary>
    /// Casts straight against the caller's segments, with no scene. They give the same bits, and
    /// suit up to a few hundred segments.
    /// </summary>
    public static unsafe class Flat
    {
        /// <summary>Each ray's first contact.</summary>
        public static Result Closest(in Segments segments, in Rays rays, in Hits hits,
            in QueryOptions options = default) =>
            Casts.Closest(null, segments, rays, hits, options);

        /// <summary>Whether each ray has a contact.</summary>
        public static Result Blocked(in Segments segments, in Rays rays, OutColumn<bool> blocked,
            in QueryOptions options = default) =>
            Casts.Each(Function.FlatBlocked, null, segments, rays, blocked, nameof(blocked),
                options);

        /// <summary>All contacts of each ray.</summary>
        public static ListResult All(in Segments segments, in Rays rays, in Contacts contacts,
            in QueryOptions options = default) =>
            Casts.All(null, segments, rays, contacts, options);

        /// <summary>One thin ray's first contact.</summary>
        public static Hit ClosestOne(in Segments segments, Vector2 start, Vector2 end,
            uint mask = Masks.All, uint ignore = Ids.None, in QueryOptions options = default)
        {
            var ray = new OneRay(OneRay.Question.FlatClosest, start, end, mask, ignore);
            OneRay.Run(&ray, null, segments, options);
            return new Hit(ray.Hit);
        }

        /// <summary>Whether one thin ray has a contact.</summary>
        public static bool BlockedOne(in Segments segments, Vector2 start, Vector2 end,
            uint mask = Masks.All, uint ignore = Ids.None, in QueryOptions options = default)
        {
            var ray = new OneRay(OneRay.Question.FlatBlocked, start, end, mask, ignore);
            OneRay.Run(&ray, null, segments, options);
            return ray.Blocked != 0;
        }
    }
}
