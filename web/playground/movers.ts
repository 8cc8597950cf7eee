// Things that travel at a steady speed and bounce off walls.
import type { Segcast } from '../src/index.js';
import { HEIGHT, type Point, TILE, WIDTH } from './level.js';
import type { Terrain } from './terrain.js';

/** How fast a facing turns toward the way of travel, in radians a second for each radian off. */
const TURN_RATE = 5;
/** A level that is built almost solid may have no room. */
const MOST_TRIES = 200;

export interface Kind {
  /** In level units a second. */
  speed: number;
  radius: number;
  range?: number;
  fov?: number;
}

/** Seeded, so that the page always opens on the same picture. */
let seed = 7;
function random(): number {
  seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
  return seed / 2 ** 32;
}

export class Movers {
  /** One table serves both as bullets and as observers. */
  readonly table;
  private readonly flight;
  private readonly speed: number;

  constructor(
    segcast: Segcast,
    private readonly terrain: Terrain,
    { speed, ...constants }: Kind,
  ) {
    this.speed = speed;
    this.table = segcast.table(0, ['x', 'y', 'dx', 'dy', 'facingX', 'facingY'], constants);
    this.flight = { out: segcast.table(0, ['flags']), skipLeaving: true };
  }

  /** Adds or removes the last ones, and leaves the others where they are. */
  setCount(count: number): void {
    const before = this.table.count;
    this.table.resize(count);
    for (let i = before; i < count; i++) this.respawn(i);
  }

  place(i: number, { x, y }: Point, heading?: number): void {
    const { table } = this;
    table.x[i] = x;
    table.y[i] = y;
    if (heading === undefined) return;
    table.dx[i] = table.facingX[i] = Math.cos(heading);
    table.dy[i] = table.facingY[i] = Math.sin(heading);
  }

  /** Moves away those that a new tile has covered. */
  evict(column: number, row: number): void {
    const { table } = this;
    const reach = TILE / 2 + table.radius;
    for (let i = 0; i < table.count; i++) {
      const offX = Math.abs(table.x[i] - (column + 0.5) * TILE);
      const offY = Math.abs(table.y[i] - (row + 0.5) * TILE);
      if (offX <= reach && offY <= reach) this.respawn(i);
    }
  }

  advance(seconds: number): void {
    const { dx, dy, count } = this.table;
    for (let i = 0; i < count; i++) {
      const scale = (this.speed * seconds) / (Math.sqrt(dx[i] ** 2 + dy[i] ** 2) || 1);
      dx[i] *= scale;
      dy[i] *= scale;
    }
    this.terrain.scene.fly(this.table, this.flight);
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

  private respawn(i: number): void {
    for (let tries = 1; ; tries++) {
      const x = TILE + random() * (WIDTH - 2 * TILE);
      const y = TILE + random() * (HEIGHT - 2 * TILE);
      if (tries === MOST_TRIES || this.terrain.isClear({ x, y }, this.table.radius + 1)) {
        this.place(i, { x, y }, 2 * Math.PI * random());
        return;
      }
    }
  }
}
