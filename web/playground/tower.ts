// The lookout on the tower, who sees over low walls but not just behind them.
import type { Scene, Segcast } from '../src/index.js';
import { BLOCKING, HEIGHT, TOWER, WIDTH } from './level.js';
import type { Movers } from './movers.js';

/** The height of all that moves. It is below the low walls, so only the lookout needs a `z`. */
const BODY_HEIGHT = 8;
const CELL = 4;

export const LOOKOUT = { x: TOWER.x, y: TOWER.y, z: TOWER.top + 20, range: 230, mask: BLOCKING };
export const GROUND = {
  width: WIDTH / CELL,
  height: HEIGHT / CELL,
  tileWidth: CELL,
  z: BODY_HEIGHT,
};

export class Tower {
  /** A bit for each cell of the ground in which a body would be seen. */
  readonly watched;
  /** The share of the lamp that the lookout sees. */
  exposure = 0;

  constructor(
    segcast: Segcast,
    private readonly scene: Scene,
  ) {
    this.watched = segcast.table(0, ['bits']);
  }

  survey(): void {
    this.scene.fog(LOOKOUT, GROUND, { out: this.watched });
  }

  watch({ table: { x, y, radius, count } }: Movers): void {
    const body = { x: x[0], y: y[0], z: BODY_HEIGHT, targetRadius: radius };
    const pair = { observer: 0, target: 0 };
    this.exposure = count > 0 ? this.scene.exposure(LOOKOUT, body, pair).exposure[0] : 0;
  }
}
