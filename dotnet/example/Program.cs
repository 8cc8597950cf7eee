using System;
using System.Numerics;
using Segcast.Safe;

// A room with a partition.
Vector2[] a = { new(0, 0), new(10, 0), new(10, 10), new(0, 10), new(5, 0) };
Vector2[] b = { new(10, 0), new(10, 10), new(0, 10), new(0, 0), new(5, 6) };
using var scene = new Scene(new Segments { A = a, B = b });

Hit hit = scene.ClosestOne(new Vector2(1, 2), new Vector2(9, 2));
Console.WriteLine($"shot: wall {hit.Segment} at {hit.Point}");

// Guards look for each other. One value serves a whole column.
Vector2[] guards = { new(4, 1), new(6, 1), new(1, 9) };
Span<uint> nearest = stackalloc uint[guards.Length];
scene.SightNearest(new Agents { Position = guards, Range = 20 }, nearest);
foreach (uint target in nearest)
{
    Console.WriteLine(target == Ids.None ? "sees nobody" : $"sees {target}");
}

// The game's own structs fly in place.
var position = new Field<Shot, Vector2>((ref Shot shot) => ref shot.Position);
var velocity = new Field<Shot, Vector2>((ref Shot shot) => ref shot.Velocity);
Shot[] shots = { new() { Position = new(4, 1), Velocity = new(4, 0) } };
scene.Fly(
    new Bullets { Position = position.Of(shots), Delta = velocity.Of(shots) },
    new Flight { Position = position.Of(shots), Delta = velocity.Of(shots) });
Console.WriteLine($"bullet: at {shots[0].Position:F2}, moving by {shots[0].Velocity}");

internal struct Shot
{
    public Vector2 Position, Velocity;
}
