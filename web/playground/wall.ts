// The wall that can be moved.
import { clamp, HEIGHT, type Point, TILE, WIDTH } from './level.js';

/** The ends that a drag holds, each with its place relative to the pointer. */
export type Grip = { end: Point; offset: Point }[];

export class Wall {
  readonly ends: [Point, Point] = [
    { x: 610, y: 240 },
    { x: 610, y: 350 },
  ];

  /** An end within reach, or else both if the wall is, or else nothing. */
  grip(pointer: Point, reach: number): Grip {
    const [a, b] = this.ends;
    const [dx, dy] = [b.x - a.x, b.y - a.y];
    const along = ((pointer.x - a.x) * dx + (pointer.y - a.y) * dy) / (dx * dx + dy * dy || 1);
    const t = clamp(along, 0, 1);
    if (Math.hypot(a.x + t * dx - pointer.x, a.y + t * dy - pointer.y) > reach) return [];
    const held = t < 0.2 ? [a] : t > 0.8 ? [b] : [a, b];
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
      for (const { end, offset } of grip)
        end[axis] = clamp(pointer[axis], low, high) + offset[axis];
    }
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
}
