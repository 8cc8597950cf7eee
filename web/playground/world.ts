// The simulation: what moves, and the queries of each frame.
import { NONE, type Segcast } from '../src/index.js';
import { clamp, HEIGHT, type Point, POSTS, TILE, WIDTH } from './level.js';
import { Movers } from './movers.js';
import { Terrain } from './terrain.js';
import { Wall } from './wall.js';

export const LIDAR_BEAMS = 180;
/** After a longer stall, as in a hidden tab, the world does not try to catch up. */
const LONGEST_STEP = 0.25;

export class World {
  readonly terrain: Terrain;
  readonly wall = new Wall();
  readonly lamp: Movers;
  readonly robot: Movers;
  readonly agents: Movers;
  readonly bullets: Movers;
  /** The options of each query, which hold its answer. */
  readonly light;
  readonly cones;
  readonly lidar;
  readonly fog;
  readonly alerts;
  readonly sightings;
  /** Where the user last put the lamp. Until then it wanders. */
  aim: Point | undefined;

  private readonly moving;

  constructor(segcast: Segcast) {
    const terrain = (this.terrain = new Terrain(segcast));
    this.lamp = new Movers(segcast, terrain, { speed: 55, radius: 14, range: 520 });
    this.robot = new Movers(segcast, terrain, { speed: 38, radius: 9, range: 190, fov: 360 });
    this.agents = new Movers(segcast, terrain, { speed: 30, radius: 5, range: 135, fov: 60 });
    this.bullets = new Movers(segcast, terrain, { speed: 240, radius: 0 });
    this.lamp.setCount(1);
    this.lamp.place(0, { x: 440, y: 290 }, 3.1);
    this.robot.setCount(1);
    this.robot.place(0, { x: 830, y: 305 }, 2.9);
    this.agents.setCount(POSTS.length);
    for (const [i, post] of POSTS.entries()) this.agents.place(i, post, post.heading);

    this.moving = segcast.table(1, ['ax', 'ay', 'bx', 'by'], { id: NONE, layers: 2 });
    this.light = { out: segcast.table(0, ['offsets', 'x', 'y']), tolerance: 0.002 };
    this.cones = { out: segcast.table(0, ['offsets', 'x', 'y']) };
    this.lidar = { out: segcast.table(0, ['x', 'y', 'segment']) };
    this.fog = { out: segcast.table(0, ['bits']), accumulate: true };
    this.alerts = { out: segcast.table(0, ['nearest']) };
    this.sightings = { out: segcast.table(0, ['offsets', 'target']) };
  }

  moveLamp({ x, y }: Point): void {
    this.aim = {
      x: clamp(x, TILE + 2, WIDTH - TILE - 2),
      y: clamp(y, TILE + 2, HEIGHT - TILE - 2),
    };
  }

  /** Digs or builds each tile on the way from one point to another. */
  paint(from: Point, to: Point, solid: boolean): void {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (TILE / 4)) || 1;
    for (let step = 0; step <= steps; step++) {
      const column = Math.floor((from.x + ((to.x - from.x) * step) / steps) / TILE);
      const row = Math.floor((from.y + ((to.y - from.y) * step) / steps) / TILE);
      if (!this.terrain.setTile(column, row, solid) || !solid) continue;
      for (const movers of [this.robot, this.agents, this.bullets]) movers.evict(column, row);
    }
  }

  /** Lets time pass, which may be none, and then answers every query. */
  step(seconds: number): void {
    const { scene, tiles } = this.terrain;
    const [a, b] = this.wall.ends;
    const { ax, ay, bx, by } = this.moving;
    [ax[0], ay[0], bx[0], by[0]] = [a.x, a.y, b.x, b.y];
    scene.setMoving(this.moving);

    if (seconds > 0) {
      const time = Math.min(seconds, LONGEST_STEP);
      for (const movers of [this.robot, this.agents, this.bullets]) movers.advance(time);
      if (!this.aim) this.lamp.advance(time);
    }
    if (this.aim) this.lamp.place(0, this.terrain.pushOut(this.aim));

    const [lamp, robot, agents] = [this.lamp.table, this.robot.table, this.agents.table];
    scene.view(lamp, this.light);
    scene.view(agents, this.cones);
    scene.scan(robot, LIDAR_BEAMS, this.lidar);
    scene.fog(lamp, tiles, this.fog);
    scene.fog(robot, tiles, this.fog);
    scene.sightNearest(agents, lamp, this.alerts);
    scene.sightLists(agents, undefined, this.sightings);
  }

  countEscaped(): number {
    const { x, y, count } = this.bullets.table;
    let escaped = 0;
    for (let i = 0; i < count; i++) {
      if (!(x[i] >= TILE && x[i] <= WIDTH - TILE && y[i] >= TILE && y[i] <= HEIGHT - TILE))
        escaped++;
    }
    return escaped;
  }
}
