using System.Numerics;
using Segcast.Safe;

namespace PackageTests
{
    // The structs of reference.c, and their fields as columns.
    internal struct Item
    {
        public Vector2 A, B, Delta, Move;
        public float Radius, Loss, Range, Fov;
        public uint Id, Other, Layers, Mask, Left;
        public bool Flag;
        public byte Material;
    }

    internal struct Answer
    {
        public Vector2 V0, V1, V2, V3;
        public float F0, F1;
        public uint U0, U1, U2, U3, U4;
        public bool B0, B1;
    }

    internal static class Fields
    {
        public static readonly Field<Item, Vector2> A = new((ref Item x) => ref x.A),
            B = new((ref Item x) => ref x.B),
            Delta = new((ref Item x) => ref x.Delta),
            Move = new((ref Item x) => ref x.Move);
        public static readonly Field<Item, float> Radius = new((ref Item x) => ref x.Radius),
            Loss = new((ref Item x) => ref x.Loss),
            Range = new((ref Item x) => ref x.Range),
            Fov = new((ref Item x) => ref x.Fov);
        public static readonly Field<Item, uint> Id = new((ref Item x) => ref x.Id),
            Other = new((ref Item x) => ref x.Other),
            Layers = new((ref Item x) => ref x.Layers),
            Mask = new((ref Item x) => ref x.Mask),
            Left = new((ref Item x) => ref x.Left);
        public static readonly Field<Item, bool> Flag = new((ref Item x) => ref x.Flag);
        public static readonly Field<Item, byte> Material = new((ref Item x) => ref x.Material);
        public static readonly Field<Answer, Vector2> V0 = new((ref Answer x) => ref x.V0),
            V1 = new((ref Answer x) => ref x.V1),
            V2 = new((ref Answer x) => ref x.V2),
            V3 = new((ref Answer x) => ref x.V3);
        public static readonly Field<Answer, float> F0 = new((ref Answer x) => ref x.F0),
            F1 = new((ref Answer x) => ref x.F1);
        public static readonly Field<Answer, uint> U0 = new((ref Answer x) => ref x.U0),
            U1 = new((ref Answer x) => ref x.U1),
            U2 = new((ref Answer x) => ref x.U2),
            U3 = new((ref Answer x) => ref x.U3),
            U4 = new((ref Answer x) => ref x.U4);
        public static readonly Field<Answer, bool> B0 = new((ref Answer x) => ref x.B0),
            B1 = new((ref Answer x) => ref x.B1);
    }
}
