using System;
using System.Numerics;
using Segcast.Safe;

// A room with a low wall.
Vector2[] a = { new(0, 0), new(10, 0), new(10, 10), new(0, 10), new(5, 0) };
Vector2[] b = { new(10, 0), new(10, 10), new(0, 10), new(0, 0), new(5, 6) };
float[] tops = { 9, 9, 9, 9, 1 };
using var scene = new Scene(new Segments { A = a, B = b, Top = tops });
Console.WriteLine(scene.ClosestOne(new(1, 2), new(9, 2)).Point);

// Standing guards see over it.
Vector2[] guards = { new(4, 1), new(6, 1) };
var nearest = new uint[2];
scene.SightNearest(new Agents { Position = guards, Z = 2 }, nearest);
Console.WriteLine(nearest[0]);

// Your own structs fly in place.
var position = new Field<Shot, Vector2>((ref Shot shot) => ref shot.Position);
Shot[] shots = { new() { Position = new(4, 1) } };
scene.Fly(
    new Bullets { Position = position.Of(shots), Delta = new Vector2(4, 0) },
    new Flight { Position = position.Of(shots) });
Console.WriteLine($"{shots[0].Position:F2}");

internal struct Shot
{
    public Vector2 Position;
}
