// The pointer and the keyboard: they move the lamp and the wall, and dig and build.
import { type Point, TILE } from './level.js';
import type { Stage } from './stage.js';
import type { Grip } from './wall.js';
import type { World } from './world.js';

export type Tool = 'light' | 'dig' | 'build';

/** How near a press must be, in CSS pixels. */
const REACH = { mouse: 12, finger: 26 };
const WALL_STEP = 10;
const WALL_TURNS: Partial<Record<string, number>> = { KeyQ: -Math.PI / 12, KeyE: Math.PI / 12 };
const [LEFT, RIGHT, UP, DOWN] = [
  { x: -1, y: 0 },
  { x: 1, y: 0 },
  { x: 0, y: -1 },
  { x: 0, y: 1 },
];
type Directions = Partial<Record<string, Point>>;
const WALL_KEYS: Directions = { ArrowLeft: LEFT, ArrowRight: RIGHT, ArrowUp: UP, ArrowDown: DOWN };
const LAMP_KEYS: Directions = { KeyA: LEFT, KeyD: RIGHT, KeyW: UP, KeyS: DOWN };

/** One pointer's press. Other pointers are ignored until it ends. */
interface Press {
  pointer: number;
  grip: Grip;
  last: Point;
  /** Whether it holds or paints something, so that a finger must not scroll the page. */
  busy: boolean;
}

export class Input {
  tool: Tool = 'light';
  private press: Press | undefined;

  constructor(
    private readonly stage: Stage,
    private readonly world: World,
    onChange: () => void,
  ) {
    const on = <K extends keyof HTMLElementEventMap>(
      type: K,
      handle: (event: HTMLElementEventMap[K]) => void,
    ): void => {
      stage.canvas.addEventListener(type, handle, { passive: false });
      stage.canvas.addEventListener(type, onChange);
    };
    on('pointerdown', this.down.bind(this));
    on('pointermove', this.move.bind(this));
    on('keydown', this.key.bind(this));
    on('lostpointercapture', ({ pointerId }) => {
      if (pointerId === this.press?.pointer) this.press = undefined;
    });
    on('touchstart', (event) => {
      if (this.press?.busy && event.cancelable) event.preventDefault();
    });
  }

  private get lamp(): Point {
    const { x, y } = this.world.lamp.table;
    return { x: x[0], y: y[0] };
  }

  private reach({ pointerType }: PointerEvent): number {
    return (pointerType === 'mouse' ? REACH.mouse : REACH.finger) / this.stage.scale;
  }

  private down(event: PointerEvent): void {
    if (this.press || event.button !== 0) return;
    const point = this.stage.levelPoint(event);
    const reach = this.reach(event);
    const grip = this.world.wall.grip(point, reach);
    const onLamp = Math.hypot(point.x - this.lamp.x, point.y - this.lamp.y) < 1.5 * reach;
    const busy = grip.length > 0 || onLamp || this.tool !== 'light';
    this.press = { pointer: event.pointerId, grip, last: point, busy };
    this.stage.canvas.setPointerCapture(event.pointerId);
    this.move(event);
  }

  private move(event: PointerEvent): void {
    const { press, world, stage } = this;
    if (press ? event.pointerId !== press.pointer : event.pointerType === 'touch') return;
    const point = stage.levelPoint(event);
    if (press && press.grip.length > 0) {
      world.wall.drag(press.grip, point);
      return;
    }
    world.moveLamp(point);
    if (press) {
      this.useTool(press.last, point);
      press.last = point;
    }
    const overWall = !press && world.wall.grip(point, this.reach(event)).length > 0;
    stage.canvas.style.cursor = overWall ? 'move' : this.tool === 'light' ? '' : 'cell';
  }

  private key(event: KeyboardEvent): void {
    if (event.ctrlKey || event.metaKey || event.altKey) return;
    const { world, stage } = this;
    const { code } = event;
    const from = world.aim ?? this.lamp;
    if (WALL_KEYS[code]) {
      const { x, y } = stage.orient(WALL_KEYS[code]);
      world.wall.nudge({ x: WALL_STEP * x, y: WALL_STEP * y }, 0);
    } else if (WALL_TURNS[code]) {
      world.wall.nudge({ x: 0, y: 0 }, WALL_TURNS[code]);
    } else if (LAMP_KEYS[code]) {
      const { x, y } = stage.orient(LAMP_KEYS[code]);
      world.moveLamp({ x: from.x + TILE * x, y: from.y + TILE * y });
    } else if (code === 'Space' && this.tool !== 'light') {
      world.moveLamp(from);
      this.useTool(from, from);
    } else {
      return;
    }
    event.preventDefault();
  }

  private useTool(from: Point, to: Point): void {
    if (this.tool !== 'light') this.world.paint(from, to, this.tool === 'build');
  }
}
