// The wall that can be moved.
import { NONE, type Scene } from '../src/index.js';
import { clamp, HEIGHT, LAYER, type Point, TILE, WIDTH } from './level.js';

/** The ends that a drag holds, each with its place relative to the pointer. */
export type Grip = { end: Point; offset: Point }[];

const START = [
  { x: 610, y: 240 },
  { x: 610, y: 350 },
];
/** A press this near an end, as a share of the length, holds that end alone. */
const END_SHARE = 0.2;

export class Wall {
  readonly ends: [Point, Point] = [{ ...START[0] }, { ...START[1] }];

  constructor(
    private readonly scene: Scene,
    private readonly onMove: () => void,
  ) {}

  reset(): void {
    for (const [i, end] of this.ends.entries()) Object.assign(end, START[i]);
    this.place();
  }

  /** An end within reach, or else both if the wall is, or else nothing. */
  grip(pointer: Point, reach: number): Grip {
    const { segment, x, y } = this.scene.nearest({ ...pointer, radius: reach, mask: LAYER.wall });
    if (segment[0] === NONE) return [];
    const ways = this.ends.map((end) => Math.hypot(end.x - x[0], end.y - y[0]));
    const near = this.ends.find((_, i) => ways[i] <= END_SHARE * (ways[0] + ways[1]));
    const held = near ? [near] : this.ends;
    return held.map((end) => ({ end, offset: { x: end.x - pointer.x, y: end.y - pointer.y } }));
  }

  /** Keeps the held ends at their places relative to the pointer, as far as the level allows. */
  drag(grip: Grip, pointer: Point): void {
    for (const [axis, size] of [
      ['x', WIDTH],
      ['y', HEIGHT],
    ] as const) {
      const offsets = grip.map(({ offset }) => offset[axis]);
      const [low, high] = [TILE - Math.min(...offsets), size - TILE - Math.max(...offsets)];
      for (const { end, offset } of grip) {
        // A wall that is too long to fit this way round is cut short.
        end[axis] = clamp(clamp(pointer[axis], low, high) + offset[axis], TILE, size - TILE);
      }
    }
    this.place();
  }

  /** Moves the wall by an offset, and turns it about its middle. */
  nudge(by: Point, angle: number): void {
    const [a, b] = this.ends;
    const middle = { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2 };
    const [cos, sin] = [Math.cos(angle), Math.sin(angle)];
    const grip = this.ends.map((end) => {
      const [x, y] = [end.x - middle.x, end.y - middle.y];
      return { end, offset: { x: x * cos - y * sin, y: x * sin + y * cos } };
    });
    this.drag(grip, { x: middle.x + by.x, y: middle.y + by.y });
  }

  private place(): void {
    const [a, b] = this.ends;
    this.scene.setMoving({ ax: a.x, ay: a.y, bx: b.x, by: b.y, layers: LAYER.wall });
    this.onMove();
  }
}
