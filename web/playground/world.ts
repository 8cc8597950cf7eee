// The simulation. Every use of segcast in the playground is here.
import type { Bullets, Scene, Segcast, Sightings } from '../src/index.js';
import { freePoint, isInside, makeWalls, type Point } from './level.js';

export const AGENT_RADIUS = 4;
const SIGHT_RANGE = 170;
const FIELD_OF_VIEW = 100;

export interface Frame {
  sightings: Sightings;
  milliseconds: { total: number; sight: number; ricochets: number };
}

function scatter(count: number, speed: number): Bullets {
  const [x, y, dx, dy] = [0, 1, 2, 3].map(() => new Float32Array(count));
  for (let i = 0; i < count; i++) {
    const angle = 2 * Math.PI * Math.random();
    ({ x: x[i], y: y[i] } = freePoint(AGENT_RADIUS + 1));
    dx[i] = speed * Math.cos(angle);
    dy[i] = speed * Math.sin(angle);
  }
  return { x, y, dx, dy };
}

export class World {
  readonly walls = makeWalls();
  /** The ends of the wall that can be dragged. */
  readonly door: [Point, Point] = [
    { x: 500, y: 200 },
    { x: 500, y: 400 },
  ];
  agents = scatter(0, 0);
  bullets = scatter(0, 0);
  private readonly scene: Scene;

  constructor(segcast: Segcast) {
    this.scene = segcast.createScene(this.walls);
  }

  setAgentCount(count: number): void {
    this.agents = scatter(count, 0.6);
  }

  setBulletCount(count: number): void {
    this.bullets = scatter(count, 4);
  }

  step(paused: boolean): Frame {
    const [a, b] = this.door;
    const start = performance.now();
    this.scene.setMoving({ ax: a.x, ay: a.y, bx: b.x, by: b.y });
    const updated = performance.now();
    if (!paused) {
      this.scene.fly(this.bullets);
      this.scene.fly(this.agents); // they wander like slow bullets
    }
    const flown = performance.now();
    const { x, y, dx: facingX, dy: facingY } = this.agents;
    const crowd = { x, y, facingX, facingY, range: SIGHT_RANGE, fov: FIELD_OF_VIEW };
    const sightings = this.scene.sightLists(crowd);
    const end = performance.now();
    return {
      sightings,
      milliseconds: { total: end - start, sight: end - flown, ricochets: flown - updated },
    };
  }

  countEscaped(): number {
    const { x, y } = this.bullets;
    return x.reduce((escaped, _, i) => escaped + Number(!isInside(x[i], y[i])), 0);
  }
}
