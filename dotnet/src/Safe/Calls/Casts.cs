#nullable enable
using Segcast.Raw;

namespace Segcast.Safe
{
    // The batch casts, against a scene or, if that is null, against flat segments.
    internal static unsafe class Casts
    {
        public static Result Closest(Scene? scene, in Segments flat, in Rays rays, in Hits hits,
            in QueryOptions options)
        {
            segcast_rays input = default;
            segcast_hits output = default;
            var call = new Call(scene == null ? Function.FlatClosest : Function.Closest);
            Binder binder = default;
            call.Output = &output;
            binder.BeginOutputs(nameof(Hits), Bind(flat, rays, &input, ref binder, &call));
            hits.Bind(ref binder, &output);
            options.Run(scene, ref binder, &call);
            return call.ToResult();
        }

        // A call with one answer for each ray.
        public static Result Each<T>(Function function, Scene? scene, in Segments flat,
            in Rays rays, OutColumn<T> answers, string name, in QueryOptions options)
            where T : unmanaged
        {
            segcast_rays input = default;
            var call = new Call(function);
            Binder binder = default;
            binder.Answers(answers, name, Bind(flat, rays, &input, ref binder, &call), &call);
            options.Run(scene, ref binder, &call);
            return call.ToResult();
        }

        public static ListResult All(Scene? scene, in Segments flat, in Rays rays,
            in Contacts contacts, in QueryOptions options)
        {
            segcast_rays input = default;
            segcast_contacts list = default;
            var call = new Call(scene == null ? Function.FlatAll : Function.All) { List = &list };
            Binder binder = default;
            contacts.Bind(ref binder, &list, Bind(flat, rays, &input, ref binder, &call));
            options.Run(scene, ref binder, &call);
            return call.ToList();
        }

        private static int Bind(in Segments flat, in Rays rays, segcast_rays* input,
            ref Binder binder, Call* call)
        {
            call->Input = input;
            flat.Bind(ref binder, &call->Segments);
            return rays.Bind(ref binder, input);
        }
    }
}
