#nullable enable
using System;
using System.Numerics;
using Segcast.Raw;

namespace Segcast.Safe
{
    /// <summary>
    /// A grid of tiles. Tile number row * Width + column has its lowest corner at Origin + (column,
    /// row) * TileSize.
    /// </summary>
    public ref struct Tiles
    {
        /// <summary>The number of columns.</summary>
        public int Width { get; set; }

        /// <summary>The number of rows.</summary>
        public int Height { get; set; }

        /// <summary>Each tile's material; 0 is free. Optional for fog.</summary>
        public Column<byte> Solid { get; set; }

        /// <summary>Each tile's id, for <see cref="Unmerged"/>. Default: none.</summary>
        public Column<uint> Id { get; set; }

        /// <summary>For fog: each tile's height to look at. Default: the observer's.</summary>
        public Column<float> Z { get; set; }

        /// <summary>The lowest corner of the grid.</summary>
        public Vector2 Origin { get; set; }

        /// <summary>Default: a width of 1, and a height equal to the width.</summary>
        public Vector2 TileSize { get; set; }

        /// <summary>Gives every solid tile its own four edges.</summary>
        public bool Unmerged { get; set; }

        /// <summary>Makes all beyond the grid solid, so that the map is closed.</summary>
        public bool SolidOutside { get; set; }

        /// <summary>
        /// The tiles to work on. It may overhang the far sides. Default: the whole grid.
        /// </summary>
        public (int Column, int Row, int Width, int Height) Window { get; set; }

        /// <summary>Layers by material. Materials beyond its end have all layers.</summary>
        public ReadOnlySpan<uint> MaterialLayers { get; set; }

        /// <summary>Bottoms by material. Beyond its end, minus infinity.</summary>
        public ReadOnlySpan<float> MaterialBottom { get; set; }

        /// <summary>Tops by material. Beyond its end, infinity.</summary>
        public ReadOnlySpan<float> MaterialTop { get; set; }

        /// <summary>Densities by material. Beyond its end, 1.</summary>
        public ReadOnlySpan<float> MaterialDensity { get; set; }

        /// <summary>The tiles in the window: fog has a bit for each.</summary>
        public readonly int Count => Window == default
            ? checked(Width * Height)
            : checked(Math.Max(0, Math.Min(Window.Width, Width - Window.Column)) *
                Math.Max(0, Math.Min(Window.Height, Height - Window.Row)));

        internal readonly unsafe void Bind(ref Binder binder, Storage* storage)
        {
            segcast_tiles* raw = &storage->Tiles;
            raw->width = Argument.Count(Width, nameof(Width));
            raw->height = Argument.Count(Height, nameof(Height));
            raw->window.column = Argument.Count(Window.Column, nameof(Window));
            raw->window.row = Argument.Count(Window.Row, nameof(Window));
            raw->window.width = Argument.Count(Window.Width, nameof(Window));
            raw->window.height = Argument.Count(Window.Height, nameof(Window));
            (raw->origin_x, raw->origin_y) = (Origin.X, Origin.Y);
            (raw->tile_width, raw->tile_height) = (TileSize.X, TileSize.Y);
            raw->unmerged = Unmerged ? 1u : 0;
            raw->solid_outside = SolidOutside ? 1u : 0;
            binder.BeginInputs(nameof(Tiles), checked(Width * Height));
            binder.In(Solid, nameof(Solid), &raw->solid, &raw->stride.solid);
            binder.In(Id, nameof(Id), &raw->id, &raw->stride.id);
            binder.In(Z, nameof(Z), &raw->z, &raw->stride.z);
            raw->material_layers = Pad(MaterialLayers, Masks.All, storage->Layers);
            raw->material_bottom = Pad(MaterialBottom, float.NegativeInfinity, storage->Bottoms);
            raw->material_top = Pad(MaterialTop, float.PositiveInfinity, storage->Tops);
            raw->material_density = Pad(MaterialDensity, 1, storage->Densities);
        }

        // The library looks up any byte in a table of materials, so it gets a whole one.
        private static unsafe T* Pad<T>(ReadOnlySpan<T> given, T standard, T* room)
            where T : unmanaged
        {
            if (given.IsEmpty)
            {
                return null;
            }
            var table = new Span<T>(room, Storage.Materials);
            table.Fill(standard);
            given.Slice(0, Math.Min(given.Length, table.Length)).CopyTo(table);
            return room;
        }

        internal unsafe struct Storage
        {
            public const int Materials = 256;

            public segcast_tiles Tiles;
            public fixed uint Layers[Materials];
            public fixed float Bottoms[Materials], Tops[Materials], Densities[Materials];
        }
    }
}
