// The simulation: what moves, and the queries of each frame.
import type { Segcast } from '../src/index.js';
import { Haze } from './haze.js';
import { clamp, HEIGHT, LAYER, type Point, POSTS, TILE, WIDTH } from './level.js';
import { Movers } from './movers.js';
import { Terrain } from './terrain.js';
import { Tower } from './tower.js';
import { Wall } from './wall.js';

export const LIDAR_BEAMS = 180;
/** After a longer stall, as in a hidden tab, the world does not try to catch up. */
const LONGEST_STEP = 0.25;

/** Two agents, of which the first sees the second, and perhaps the second sees the first. */
export type PairVisitor = (observer: number, target: number, mutual: boolean) => void;

export class World {
  readonly terrain: Terrain;
  readonly wall: Wall;
  readonly tower: Tower;
  readonly haze: Haze;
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

  /** Whether walls have changed since the last step. */
  private altered = true;
  /** Whether the lamp is as near to the aim as it can be. */
  private aimed = false;

  constructor(segcast: Segcast) {
    const terrain = (this.terrain = new Terrain(segcast));
    const { scene } = terrain;
    this.wall = new Wall(scene, () => (this.altered = true));
    this.tower = new Tower(segcast, scene);
    this.haze = new Haze(segcast, scene);
    this.lamp = new Movers(segcast, terrain, { speed: 55, radius: 8, range: 520 });
    this.robot = new Movers(segcast, terrain, { speed: 38, radius: 9, range: 190, fov: 360 });
    this.agents = new Movers(segcast, terrain, { speed: 30, radius: 5, range: 135, fov: 60 });
    this.bullets = new Movers(segcast, terrain, { speed: 240, radius: 0 });

    this.light = { out: segcast.table(0, ['offsets', 'x', 'y']), tolerance: 0.002 };
    this.cones = { out: segcast.table(0, ['offsets', 'x', 'y']) };
    this.lidar = { out: segcast.table(0, ['x', 'y', 'segment']) };
    this.fog = { out: segcast.table(0, ['bits']), accumulate: true };
    this.alerts = { out: segcast.table(0, ['nearest']) };
    this.sightings = { out: segcast.table(0, ['bits']) };
    this.reset();
  }

  reset(): void {
    this.terrain.reset();
    this.wall.reset();
    this.lamp.reset([{ x: 438, y: 290, heading: 3.1 }]);
    this.robot.reset([{ x: 830, y: 305, heading: 2.9 }]);
    this.agents.reset(POSTS);
    this.bullets.reset([]);
    this.fog.out.bits.fill(0);
    this.aim = undefined;
  }

  moveLamp({ x, y }: Point): void {
    this.aim = { x: clamp(x, 0, WIDTH), y: clamp(y, 0, HEIGHT) };
    this.aimed = false;
  }

  /** Digs or builds each tile on the way from one point to another. */
  paint(from: Point, to: Point, solid: boolean): void {
    const steps = Math.ceil(Math.hypot(to.x - from.x, to.y - from.y) / (TILE / 4)) || 1;
    for (let step = 0; step <= steps; step++) {
      const column = Math.floor((from.x + ((to.x - from.x) * step) / steps) / TILE);
      const row = Math.floor((from.y + ((to.y - from.y) * step) / steps) / TILE);
      if (this.terrain.setTile(column, row, solid)) this.altered = true;
    }
  }

  /** Lets time pass, which may be none, and then answers every query. */
  step(seconds: number): void {
    const { scene, tiles } = this.terrain;
    if (this.altered) {
      for (const movers of [this.lamp, this.robot, this.agents, this.bullets]) movers.settle();
      this.tower.survey();
      this.altered = this.aimed = false;
    }
    if (seconds > 0) {
      const time = Math.min(seconds, LONGEST_STEP);
      for (const movers of [this.robot, this.agents, this.bullets]) movers.advance(time);
      if (!this.aim) this.lamp.advance(time);
    }
    if (this.aim && !this.aimed) {
      this.lamp.place(0, this.aim);
      this.lamp.free();
      this.aimed = true;
    }

    const [lamp, robot, agents] = [this.lamp.table, this.robot.table, this.agents.table];
    scene.view(lamp, this.light);
    scene.view(agents, this.cones);
    scene.scan(robot, LIDAR_BEAMS, this.lidar);
    scene.fog(lamp, tiles, this.fog);
    scene.fog(robot, tiles, this.fog);
    scene.sightNearest(agents, lamp, this.alerts);
    scene.sightMatrix(agents, undefined, this.sightings);
    this.tower.watch(this.lamp);
    this.haze.light(this.lamp);
  }

  /** Visits each pair of agents in sight once, and returns how many there are. */
  visitPairs(visit?: PairVisitor): number {
    const { bits, wordsPerRow, count } = this.sightings.out;
    let pairs = 0;
    for (let word = 0; word < count; word++) {
      for (let left = bits[word]; left !== 0; left &= left - 1) {
        const observer = Math.floor(word / wordsPerRow);
        const target = 32 * (word % wordsPerRow) + 31 - Math.clz32(left & -left);
        const mutual = isSet(bits, 32 * wordsPerRow * target + observer);
        if (mutual && target < observer) continue;
        visit?.(observer, target, mutual);
        pairs++;
      }
    }
    return pairs;
  }

  /** Bullets in solid, which all beyond the level is. */
  countEscaped(): number {
    const { x, y, count } = this.bullets.table;
    const probes = { x: x.subarray(0, count), y: y.subarray(0, count), mask: LAYER.stone };
    return this.terrain.scene.inside(probes).inside.reduce((sum, inside) => sum + inside, 0);
  }
}

export function isSet(bits: Uint32Array, n: number): boolean {
  return ((bits[n >> 5] >>> (n & 31)) & 1) === 1;
}
