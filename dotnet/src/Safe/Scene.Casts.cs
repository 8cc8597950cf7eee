#nullable enable
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    public sealed unsafe partial class Scene
    {
        /// <summary>Each ray's first contact.</summary>
        public Result Closest(in Rays rays, in Hits hits, in QueryOptions options = default) =>
            Casts.Closest(this, default, rays, hits, options);

        /// <summary>Whether each ray has a contact. A bad ray counts as blocked.</summary>
        public Result Blocked(in Rays rays, OutColumn<bool> blocked,
            in QueryOptions options = default) =>
            Casts.Each(Function.Blocked, this, default, rays, blocked, nameof(blocked), options);

        /// <summary>All contacts of each ray.</summary>
        public ListResult All(in Rays rays, in Contacts contacts,
            in QueryOptions options = default) =>
            Casts.All(this, default, rays, contacts, options);

        /// <summary>
        /// Each ray's sum of density times its length in each solid and round segment, plus the
        /// density of each plain wall that it crosses.
        /// </summary>
        public Result Absorption(in Rays rays, OutColumn<float> absorption,
            in QueryOptions options = default) =>
            Casts.Each(Function.Absorption, this, default, rays, absorption, nameof(absorption),
                options);

        /// <summary>
        /// One thin ray's first contact. A batch is several times as fast for each ray.
        /// </summary>
        public Hit ClosestOne(Vector2 start, Vector2 end, uint mask = Masks.All,
            uint ignore = Ids.None, in QueryOptions options = default)
        {
            var ray = new OneRay(OneRay.Question.Closest, start, end, mask, ignore);
            Run(&ray, options);
            return new Hit(ray.Hit);
        }

        /// <summary>Whether one thin ray has a contact. A bad ray counts as blocked.</summary>
        public bool BlockedOne(Vector2 start, Vector2 end, uint mask = Masks.All,
            uint ignore = Ids.None, in QueryOptions options = default)
        {
            var ray = new OneRay(OneRay.Question.Blocked, start, end, mask, ignore);
            Run(&ray, options);
            return ray.Blocked != 0;
        }

        /// <summary>The first contact of one ray with a radius and two ignored ids.</summary>
        public Hit CastOne(Vector2 start, Vector2 end, float radius = 0, uint mask = Masks.All,
            uint ignore = Ids.None, uint ignore2 = Ids.None, in QueryOptions options = default)
        {
            var ray = new OneRay(OneRay.Question.Cast, start, end, mask, ignore);
            (ray.Radius, ray.Ignore2) = (radius, ignore2);
            Run(&ray, options);
            return new Hit(ray.Hit);
        }

        /// <summary>
        /// The same, with a point just short of the contact from which a new ray needs no epsilon.
        /// </summary>
        public Hit CastOne(Vector2 start, Vector2 end, out Vector2 safePoint, float radius = 0,
            uint mask = Masks.All, uint ignore = Ids.None, uint ignore2 = Ids.None,
            in QueryOptions options = default)
        {
            var ray = new OneRay(OneRay.Question.CastWithSafePoint, start, end, mask, ignore);
            (ray.Radius, ray.Ignore2) = (radius, ignore2);
            Run(&ray, options);
            safePoint = ray.SafePoint;
            return new Hit(ray.Hit);
        }

        /// <summary>
        /// Advances bullets by a frame, with ricochets. With a loss of 1, it moves and slides
        /// round characters.
        /// </summary>
        public Result Fly(in Bullets bullets, in Flight flight,
            in QueryOptions options = default) =>
            Fly(bullets, flight, default, null, options).ToResult();

        /// <summary>
        /// The same, and lists the contacts. If they do not fit, no bullet has moved.
        /// </summary>
        public ListResult Fly(in Bullets bullets, in Flight flight, in Impacts impacts,
            in QueryOptions options = default)
        {
            segcast_impacts list = default;
            return Fly(bullets, flight, impacts, &list, options).ToList();
        }

        private Call Fly(in Bullets bullets, in Flight flight, in Impacts impacts,
            segcast_impacts* list, in QueryOptions options)
        {
            segcast_bullets input = default;
            segcast_flight output = default;
            var call = new Call(Function.Fly) { Input = &input, Output = &output, List = list };
            Binder binder = default;
            binder.BeginOutputs(nameof(Flight), bullets.Bind(ref binder, &input));
            flight.Bind(ref binder, &output);
            if (list != null)
            {
                impacts.Bind(ref binder, list);
            }
            options.Run(this, ref binder, &call);
            return call;
        }

        // One ray needs no threads, and usually has nothing to pin.
        private void Run(OneRay* ray, in QueryOptions options)
        {
            if (options.Extra.IsGiven || options.Workspace != null)
            {
                OneRay.Run(ray, this, default, options);
                return;
            }
            segcast_query_options raw = default;
            options.WriteValues(ref raw);
            using SceneHandle.Lease lease = Handle.Read();
            SegcastException.Check(OneRay.Invoke(ray, lease.Scene, null, &raw));
        }
    }
}
