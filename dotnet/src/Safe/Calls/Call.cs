#nullable enable
using System;
using Segcast.Raw;

namespace Segcast.Safe
{
    // The calls that take columns.
    internal enum Function
    {
        Create, SetMoving, ReplaceMoving, UpdateMoving, AddChunk, ReplaceChunk, GetSegments,
        Closest, Blocked, All, Absorption, FlatClosest, FlatBlocked, FlatAll, OneRay, Fly,
        SightMatrix, SightLists, SightNearest, SightAny, SightPairs, Exposure, View, Scan, Fog,
        Nearest, Overlaps, Inside, NearestFree,
        Side, LineCrosses, SegmentsMeet, FromTiles, FromPaths,
    }

    // A native call with its arguments and results, to be made once its columns are pinned. It
    // stays on the stack of the method that fills it in.
    internal unsafe struct Call
    {
        public Function Function;
        public segcast_scene* Scene;
        public segcast_query_options Options;
        public segcast_segments Segments;
        public segcast_agents* Observers, Targets;
        public segcast_paths* Paths;
        public uint* Numbers;
        public void* Input, Output, List;
        public void* Answers, AnswersY;
        public uint Chunk;
        public nuint Count, BadIndex;
        public int Status;

        public Call(Function function) : this() => (Function, BadIndex) = (function, ~(nuint)0);

        public readonly int FirstBad => BadIndex <= int.MaxValue ? (int)BadIndex : -1;

        public readonly Result ToResult() => new(SegcastException.Check(Status, FirstBad),
            FirstBad);

        public readonly ListResult ToList() =>
            new(Status == Native.SEGCAST_NO_ROOM ? Safe.Status.NoRoom : ToResult().Status,
                FirstBad, checked((int)Count));

        public void Invoke()
        {
            fixed (Call* call = &this)
            {
                Options.bad_index = &call->BadIndex;
                Status = Dispatch(&call->Segments, &call->Options, &call->Count, &call->Chunk);
            }
        }

        private int Dispatch(segcast_segments* segments, segcast_query_options* options,
            nuint* count, uint* chunk)
        {
            var rays = (segcast_rays*)Input;
            var probes = (segcast_probes*)Input;
            var bytes = (byte*)Answers;
            var bits = (ulong*)Answers;
            var floats = (float*)Answers;
            nuint* bad = options->bad_index;
            return Function switch
            {
                Function.Create => Native.segcast_scene_create(segments,
                    (segcast_scene_options*)Input, (segcast_scene**)Output),
                Function.SetMoving => Native.segcast_scene_set_moving(Scene, segments, bad),
                Function.ReplaceMoving => Native.segcast_scene_replace_moving(Scene, segments, bad),
                Function.UpdateMoving => Native.segcast_scene_update_moving(Scene, Numbers,
                    segments, bad),
                Function.AddChunk => Native.segcast_scene_add_chunk(Scene, segments, chunk, bad),
                Function.ReplaceChunk => Native.segcast_scene_replace_chunk(Scene, Chunk,
                    segments, bad),
                Function.GetSegments => Native.segcast_scene_get_segments(Scene, Numbers, Count,
                    (segcast_segment_columns*)Output, bad),
                Function.Closest => Native.segcast_closest(Scene, rays, (segcast_hits*)Output,
                    options),
                Function.Blocked => Native.segcast_blocked(Scene, rays, bytes, options),
                Function.All => Native.segcast_all(Scene, rays, (segcast_contacts*)List, count,
                    options),
                Function.Absorption => Native.segcast_absorption(Scene, rays, floats, options),
                Function.FlatClosest => Native.segcast_flat_closest(segments, rays,
                    (segcast_hits*)Output, options),
                Function.FlatBlocked => Native.segcast_flat_blocked(segments, rays, bytes, options),
                Function.FlatAll => Native.segcast_flat_all(segments, rays,
                    (segcast_contacts*)List, count, options),
                Function.OneRay => OneRay.Invoke((OneRay*)Input, Scene, segments, options),
                Function.Fly => Native.segcast_fly(Scene, (segcast_bullets*)Input,
                    (segcast_flight*)Output, (segcast_impacts*)List, count, options),
                Function.SightMatrix => Native.segcast_sight_matrix(Scene, Observers, Targets,
                    bits, options),
                Function.SightLists => Native.segcast_sight_lists(Scene, Observers, Targets,
                    (segcast_sightings*)List, count, options),
                Function.SightNearest => Native.segcast_sight_nearest(Scene, Observers, Targets,
                    (uint*)Answers, options),
                Function.SightAny => Native.segcast_sight_any(Scene, Observers, Targets, bits,
                    options),
                Function.SightPairs => Native.segcast_sight_pairs(Scene, Observers, Targets,
                    (segcast_pairs*)Input, bytes, options),
                Function.Exposure => Native.segcast_exposure(Scene, Observers, Targets,
                    (segcast_pairs*)Input, floats, options),
                Function.View => Native.segcast_view(Scene, Observers, (segcast_polygons*)List,
                    count, options),
                Function.Scan => Native.segcast_scan(Scene, Observers, (segcast_beams*)Input,
                    (segcast_scans*)Output, options),
                Function.Fog => Native.segcast_fog(Scene, Observers, (segcast_tiles*)Input, bits,
                    options),
                Function.Nearest => Native.segcast_nearest(Scene, probes,
                    (segcast_neighbors*)Output, options),
                Function.Overlaps => Native.segcast_overlaps(Scene, probes,
                    (segcast_overlap_list*)List, count, options),
                Function.Inside => Native.segcast_inside(Scene, probes, bytes, options),
                Function.NearestFree => Native.segcast_nearest_free(Scene, probes, floats,
                    (float*)AnswersY, options),
                Function.Side => Native.segcast_side_batch(segments, (segcast_points*)Input,
                    (sbyte*)Answers, options),
                Function.LineCrosses => Native.segcast_line_crosses_batch(segments,
                    (segcast_segments*)Input, bytes, options),
                Function.SegmentsMeet => Native.segcast_segments_meet_batch(segments,
                    (segcast_segments*)Input, bytes, options),
                Function.FromTiles => Native.segcast_segments_from_tiles((segcast_tiles*)Input,
                    (segcast_segment_buffer*)List, count),
                Function.FromPaths => Native.segcast_segments_from_paths((segcast_points*)Input,
                    Paths, (segcast_segment_buffer*)List, count, bad),
                _ => throw new InvalidOperationException($"{Function} has no native call."),
            };
        }
    }
}
