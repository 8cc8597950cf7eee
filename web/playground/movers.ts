// Things that travel at a steady speed and bounce off walls.
import type { Scene, Segcast } from '../src/index.js';
import { BLOCKING, COLUMNS, type Point, TILE } from './level.js';
import type { Terrain } from './terrain.js';

/** How fast a facing turns toward the way of travel, in radians a second for each radian off. */
const TURN_RATE = 5;
/** A free tile may be under a pillar or a block, so a mover tries several. */
const TRIES = 4;
const SEED = 7;

export interface Kind {
  /** In level units a second. */
  speed: number;
  radius: number;
  range?: number;
  fov?: number;
}

export class Movers {
  /** One table serves as bullets, observers and probes. It has no rows while they wait for room. */
  readonly table;
  private readonly scene: Scene;
  private readonly flight;
  private readonly inPlace;
  private readonly speed: number;
  private wanted = 0;
  private seed = SEED;

  constructor(
    segcast: Segcast,
    private readonly terrain: Terrain,
    { speed, ...constants }: Kind,
  ) {
    const names = ['x', 'y', 'dx', 'dy', 'facingX', 'facingY'] as const;
    this.scene = terrain.scene;
    this.speed = speed;
    this.table = segcast.table(0, names, { ...constants, mask: BLOCKING });
    this.flight = { out: segcast.table(0, ['flags']) };
    this.inPlace = { out: this.table };
  }

  /** Starts again, with just these. */
  reset(posts: (Point & { heading: number })[]): void {
    this.seed = SEED + this.speed;
    this.table.resize((this.wanted = posts.length));
    for (const [i, post] of posts.entries()) this.place(i, post, post.heading);
  }

  /** Adds or removes the last ones, and leaves the others where they are. */
  setCount(count: number): void {
    if (count === this.wanted) return;
    this.wanted = count;
    this.settle();
  }

  /** If the level has room, those that wait or are buried start anew in it. */
  settle(): void {
    const { table, scene } = this;
    const { count, radius, mask } = table;
    const tiles = this.terrain.freeTiles();
    const room = tiles.length > 0 && scene.nearestFree({ ...this.within(tiles), radius, mask });
    table.resize(room && !Number.isNaN(room.x[0]) ? this.wanted : 0);
    if (!room) return;
    for (let tries = 0; tries <= TRIES; tries++) {
      for (const [i, buried] of scene.inside(table).inside.entries()) {
        if (!buried && (i < count || tries > 0)) continue;
        const place = tries < TRIES ? this.within(tiles) : { x: room.x[0], y: room.y[0] };
        this.place(i, place, 2 * Math.PI * this.random());
      }
    }
    this.free();
  }

  /** Moves each to the nearest place where it is clear. */
  free(): void {
    this.scene.nearestFree(this.table, this.inPlace);
  }

  place(i: number, { x, y }: Point, heading?: number): void {
    const { table } = this;
    table.x[i] = x;
    table.y[i] = y;
    if (heading === undefined) return;
    table.dx[i] = table.facingX[i] = Math.cos(heading);
    table.dy[i] = table.facingY[i] = Math.sin(heading);
  }

  advance(seconds: number): void {
    const { dx, dy, count } = this.table;
    for (let i = 0; i < count; i++) {
      const scale = (this.speed * seconds) / (Math.sqrt(dx[i] ** 2 + dy[i] ** 2) || 1);
      dx[i] *= scale;
      dy[i] *= scale;
    }
    this.scene.fly(this.table, this.flight);
    if (this.table.fov !== undefined) this.turn(1 - Math.exp(-TURN_RATE * seconds));
  }

  private turn(share: number): void {
    const { dx, dy, facingX, facingY, count } = this.table;
    for (let i = 0; i < count; i++) {
      const facing = Math.atan2(facingY[i], facingX[i]);
      const off = Math.atan2(dy[i], dx[i]) - facing;
      const angle = facing + share * Math.atan2(Math.sin(off), Math.cos(off));
      facingX[i] = Math.cos(angle);
      facingY[i] = Math.sin(angle);
    }
  }

  /** A random point in one of these tiles. */
  private within(tiles: number[]): Point {
    const tile = tiles[Math.floor(this.random() * tiles.length)];
    const [column, row] = [tile % COLUMNS, Math.floor(tile / COLUMNS)];
    return { x: (column + this.random()) * TILE, y: (row + this.random()) * TILE };
  }

  /** Seeded, so that the page always opens on the same picture. */
  private random(): number {
    this.seed = (Math.imul(this.seed, 1664525) + 1013904223) >>> 0;
    return this.seed / 2 ** 32;
  }
}
