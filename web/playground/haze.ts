// How much smoke lies between the lamp and each cell of a grid.
import type { Scene, Segcast } from '../src/index.js';
import { HEIGHT, LAYER, WIDTH } from './level.js';
import type { Movers } from './movers.js';

const CELL = 15;
export const HAZE = { width: WIDTH / CELL, height: HEIGHT / CELL };

export class Haze {
  readonly cells;
  private readonly options;

  constructor(
    segcast: Segcast,
    private readonly scene: Scene,
  ) {
    const names = ['x', 'y', 'endX', 'endY', 'absorption'] as const;
    this.cells = segcast.table(HAZE.width * HAZE.height, names, { mask: LAYER.smoke });
    this.options = { out: this.cells };
    const { endX, endY, count } = this.cells;
    for (let cell = 0; cell < count; cell++) {
      endX[cell] = ((cell % HAZE.width) + 0.5) * CELL;
      endY[cell] = (Math.floor(cell / HAZE.width) + 0.5) * CELL;
    }
  }

  light({ table: lamp }: Movers): void {
    this.cells.x.fill(lamp.x[0]);
    this.cells.y.fill(lamp.y[0]);
    this.scene.absorption(this.cells, this.options);
  }
}
