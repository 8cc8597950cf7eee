// What stands still. Tiles are kept in chunks, so that digging remakes only a few.
import { PathSolid, type Scene, type Segcast, type Tiles } from '../src/index.js';
import {
  BLOCKS,
  COLUMNS,
  isBorder,
  LAYER,
  LOW_WALLS,
  makeTiles,
  PILLARS,
  ROWS,
  SMOKE,
  TILE,
  TOWER,
} from './level.js';

const CHUNK = 6;
const CHUNKS_ACROSS = COLUMNS / CHUNK;

export class Terrain {
  readonly scene: Scene;
  readonly solid = makeTiles();
  readonly tiles: Tiles = {
    width: COLUMNS,
    height: ROWS,
    solid: this.solid,
    tileWidth: TILE,
    solidOutside: true,
  };
  private readonly chunks: number[];

  constructor(private readonly segcast: Segcast) {
    const corners = BLOCKS.flat();
    const blocks = segcast.segmentsFromPaths(
      { x: Float32Array.from(corners, ({ x }) => x), y: Float32Array.from(corners, ({ y }) => y) },
      {
        length: Uint32Array.from(BLOCKS, ({ length }) => length),
        closed: true,
        solid: PathSolid.inside,
      },
    );
    const scene = (this.scene = segcast.createScene({ ...blocks, layers: LAYER.stone }));
    for (const wall of LOW_WALLS) scene.addChunk({ ...wall, layers: LAYER.stone });
    for (const { x, y, ...shape } of [...PILLARS, TOWER]) {
      scene.addChunk({ ax: x, ay: y, bx: x, by: y, ...shape, layers: LAYER.stone });
    }
    for (const { x, y, ...shape } of SMOKE) {
      scene.addChunk({ ax: x, ay: y, bx: x, by: y, ...shape, layers: LAYER.smoke });
    }
    this.chunks = Array.from({ length: CHUNKS_ACROSS * (ROWS / CHUNK) }, () => scene.addChunk());
    this.reset();
  }

  reset(): void {
    this.solid.set(makeTiles());
    for (const chunk of this.chunks.keys()) this.remake(chunk);
  }

  freeTiles(): number[] {
    return [...this.solid.keys()].filter((tile) => this.solid[tile] === 0);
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

  private remake(chunk: number): void {
    const column = (chunk % CHUNKS_ACROSS) * CHUNK;
    const row = Math.floor(chunk / CHUNKS_ACROSS) * CHUNK;
    const window = { column, row, width: CHUNK, height: CHUNK };
    const faces = this.segcast.segmentsFromTiles({ ...this.tiles, window });
    this.scene.replaceChunk(this.chunks[chunk], { ...faces, layers: LAYER.stone });
  }
}
