// The walls that stand still. Tiles are kept in chunks, so that digging remakes only a few.
import { NONE, type Scene, type Segcast, type Tiles } from '../src/index.js';
import { BLOCKS, COLUMNS, isBorder, makeTiles, PILLARS, type Point, ROWS, TILE } from './level.js';

const CHUNK = 6;
const CHUNKS_ACROSS = COLUMNS / CHUNK;
const WALLS = { id: NONE, layers: 1 };

export class Terrain {
  readonly scene: Scene;
  readonly solid = makeTiles();
  readonly tiles: Tiles = { width: COLUMNS, height: ROWS, solid: this.solid, tileWidth: TILE };
  private readonly chunks: number[];
  private readonly probe;
  private readonly found;

  constructor(private readonly segcast: Segcast) {
    const corners = BLOCKS.flat();
    const blocks = segcast.segmentsFromPaths(
      { x: Float32Array.from(corners, ({ x }) => x), y: Float32Array.from(corners, ({ y }) => y) },
      { length: Uint32Array.from(BLOCKS, ({ length }) => length), closed: true },
    );
    this.scene = segcast.createScene({ ...blocks, ...WALLS });
    for (const { x, y, radius } of PILLARS) {
      this.scene.addChunk({ ax: x, ay: y, bx: x, by: y, radius, ...WALLS });
    }
    this.chunks = Array.from({ length: CHUNKS_ACROSS * (ROWS / CHUNK) }, () =>
      this.scene.addChunk(),
    );
    for (const chunk of this.chunks.keys()) this.remake(chunk);
    this.probe = segcast.table(1, ['x', 'y'], { mask: WALLS.layers });
    this.found = { out: segcast.table(1, ['inside', 'x', 'y', 'distance']) };
  }

  /** Digs or builds one tile, and says whether that changed it. The border stays. */
  setTile(column: number, row: number, solid: boolean): boolean {
    const tile = row * COLUMNS + column;
    if (isBorder(column, row) || this.solid[tile] === Number(solid)) return false;
    this.solid[tile] = Number(solid);
    // An edge belongs to its solid tile, which may be in the next chunk.
    const touched = [tile, tile - 1, tile + 1, tile - COLUMNS, tile + COLUMNS].map(
      (near) =>
        Math.floor(near / COLUMNS / CHUNK) * CHUNKS_ACROSS + Math.floor((near % COLUMNS) / CHUNK),
    );
    for (const chunk of new Set(touched)) this.remake(chunk);
    return true;
  }

  /** Whether a circle there would be in the open. */
  isClear(point: Point, radius: number): boolean {
    const { inside, distance } = this.examine(point);
    return inside[0] === 0 && distance[0] > radius;
  }

  /** The point itself, or if it is in solid, one just outside. */
  pushOut(point: Point): Point {
    const { inside, x, y } = this.examine(point);
    if (inside[0] === 0) return point;
    const depth = Math.hypot(x[0] - point.x, y[0] - point.y);
    if (depth === 0) return this.pushOut({ x: point.x + 0.25, y: point.y + 0.125 });
    const scale = (depth + 3) / depth;
    return { x: point.x + (x[0] - point.x) * scale, y: point.y + (y[0] - point.y) * scale };
  }

  private examine({ x, y }: Point): typeof this.found.out {
    this.probe.x[0] = x;
    this.probe.y[0] = y;
    this.scene.inside(this.probe, this.found);
    return this.scene.nearest(this.probe, this.found);
  }

  private remake(chunk: number): void {
    const column = (chunk % CHUNKS_ACROSS) * CHUNK;
    const row = Math.floor(chunk / CHUNKS_ACROSS) * CHUNK;
    const window = { column, row, width: CHUNK, height: CHUNK };
    const edges = this.segcast.segmentsFromTiles({ ...this.tiles, window });
    this.scene.replaceChunk(this.chunks[chunk], { ...edges, ...WALLS });
  }
}
