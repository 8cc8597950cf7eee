// The structs of segcast.h, which says what each member means. All are blittable.
using System;

namespace Segcast
{
    /// <summary>Segments from a to b.</summary>
    public unsafe struct Segments
    {
        public UIntPtr Count;
        public float* Ax, Ay, Bx, By;
        public uint* Id, Layers;
        public float* Radius;
        public byte* OneSided;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint Ax, Ay, Bx, By, Id, Layers, Radius, OneSided;
        }
    }

    /// <summary>Rays from (X, Y), with either deltas or ends.</summary>
    public unsafe struct Rays
    {
        public UIntPtr Count;
        public float* X, Y, Dx, Dy, EndX, EndY;
        public uint* Mask, Ignore, Ignore2;
        public float* Radius;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint X, Y, Dx, Dy, EndX, EndY, Mask, Ignore, Ignore2, Radius;
        }
    }

    /// <summary>Where contacts are written. A null column costs nothing.</summary>
    public unsafe struct Hits
    {
        public float* T;
        public uint* Segment, Id;
        public float* X, Y, Nx, Ny, SafeX, SafeY;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint T, Segment, Id, X, Y, Nx, Ny, SafeX, SafeY, Reserved;
        }
    }

    /// <summary>The first contact of a single ray.</summary>
    public unsafe struct Hit
    {
        public float T;
        public uint Segment, Id;
        public float X, Y, Nx, Ny;
        public fixed uint Reserved[5];
    }

    /// <summary>A list of contacts, by ray and then in order along the ray.</summary>
    public unsafe struct Contacts
    {
        public UIntPtr Capacity;
        public UIntPtr* Offsets;
        public uint* Ray;
        public Hits Hits;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint Offsets, Ray;
        }
    }

    /// <summary>Bullets at (X, Y) that move by (Dx, Dy) in a frame.</summary>
    public unsafe struct Bullets
    {
        public UIntPtr Count;
        public float* X, Y, Dx, Dy;
        public uint* Mask, Ignore, Ignore2;
        public float* Radius;
        public uint* BounceMask;
        public float* Loss;
        public uint* BouncesLeft;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint X, Y, Dx, Dy, Mask, Ignore, Ignore2, Radius, BounceMask, Loss;
            public uint BouncesLeft, Reserved;
        }
    }

    /// <summary>Bullets after the frame. A column may be the very one that was read.</summary>
    public unsafe struct Flight
    {
        public float* X, Y, Dx, Dy;
        public uint* BouncesLeft, Bounces;
        public BulletStates* Flags;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint X, Y, Dx, Dy, BouncesLeft, Bounces, Flags, Reserved;
        }
    }

    /// <summary>A frame's contacts, by bullet and then in order of time.</summary>
    public unsafe struct Impacts
    {
        public UIntPtr Capacity;
        public uint* Bullet;
        public Hits Hits;
        public float* Dx, Dy;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint Bullet, Dx, Dy, Reserved;
        }
    }

    /// <summary>Observers or targets.</summary>
    public unsafe struct Agents
    {
        public UIntPtr Count;
        public float* X, Y, Range, FacingX, FacingY, Fov;
        public uint* Id, Mask;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint X, Y, Range, FacingX, FacingY, Fov, Id, Mask;
        }
    }

    /// <summary>The targets that each observer sees.</summary>
    public unsafe struct Sightings
    {
        public UIntPtr Capacity;
        public UIntPtr* Offsets;
        public uint* Target;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint Offsets, Target;
        }
    }

    /// <summary>Pairs of an observer and a target.</summary>
    public unsafe struct Pairs
    {
        public UIntPtr Count;
        public uint* Observer, Target;
        public Strides Stride;
        public Reserved6 Reserved;

        public struct Strides
        {
            public uint Observer, Target;
        }
    }

    /// <summary>Pointers to C functions, or zeros for malloc and free.</summary>
    public struct Allocator
    {
        public IntPtr Allocate, Release, User;
    }

    /// <summary>Options for making a scene.</summary>
    public unsafe struct SceneOptions
    {
        public Allocator Allocator;
        public UIntPtr* BadIndex;
        public Reserved8 Reserved;
    }

    /// <summary>Options for a query. Zero means the default.</summary>
    public unsafe struct QueryOptions
    {
        public Backend Backend;
        public uint SkipStart, SkipEnd, MaxPerRay, OnePerCollidable, MaxLegs;
        public uint ResultStride, ReservedWord;
        public Segments* Extra;
        public IntPtr ParallelFor, ParallelUser, Scratch;
        public UIntPtr ScratchSize;
        public UIntPtr* BadIndex;
        public Reserved8 Reserved;
    }

    /// <summary>Room to grow, which must stay zero.</summary>
    public struct Reserved6
    {
        public UIntPtr Word0, Word1, Word2, Word3, Word4, Word5;
    }

    /// <summary>Room to grow, which must stay zero.</summary>
    public struct Reserved8
    {
        public Reserved6 Words;
        public UIntPtr Word6, Word7;
    }
}
