import { SEGMENTS, writeBatch } from './batches.js';
import { fly } from './bullets.js';
import { Call } from './call.js';
import { all, blocked, closest } from './casts.js';
import { ListRoom } from './outputs.js';
import { SightQuery } from './sight.js';
import type * as api from './types.js';
import type { Wasm } from './wasm.js';

/** WebAssembly would take undefined, NaN or 2 ** 32 for segment 0. */
function segmentNumber(value: number): number {
  if (value !== value >>> 0) throw new RangeError(`${value} is not a segment number`);
  return value;
}

/** Indexed segments. Static ones are numbered from 0, and moving ones follow them. */
export class Scene {
  private handle: number;
  private readonly contactRoom = new ListRoom();
  private readonly impactRoom = new ListRoom();
  private readonly sightingRoom = new ListRoom();

  /** Use `Segcast.createScene`. */
  constructor(
    private readonly wasm: Wasm,
    segments: api.Segments,
  ) {
    this.handle = Call.run(wasm, (call) => {
      const { address } = writeBatch(call, SEGMENTS, segments);
      const options = call.struct([0, 0, 0, call.badIndexAddress]);
      const out = call.struct([0]);
      call.check(wasm.segcast_scene_create(address, options, out));
      return call.readWord(out);
    });
  }

  /** Frees the scene, which the garbage collector does not do. */
  destroy(): void {
    this.wasm.segcast_scene_destroy(this.handle);
    this.handle = 0;
  }

  /** Replaces the moving set. */
  setMoving(segments: api.Segments): void {
    this.run((call, scene) => {
      const { address } = writeBatch(call, SEGMENTS, segments);
      call.check(this.wasm.segcast_scene_set_moving(scene, address, call.badIndexAddress));
    });
  }

  setEnabled(segment: number, enabled: boolean): void {
    this.change('segcast_scene_set_enabled', segment, Number(enabled));
  }

  setLayers(segment: number, layers: number): void {
    this.change('segcast_scene_set_layers', segment, layers);
  }

  /** Each ray's first contact. With `safe`, also a point to which the way is exactly clear. */
  closest(
    rays: api.Rays,
    options: api.Options & { safe: true },
  ): api.Hits & api.SafePoints & api.Answer;
  closest(rays: api.Rays, options?: api.Options): api.Hits & api.Answer;
  closest(rays: api.Rays, options: api.Options = {}): api.Hits & api.Answer {
    return this.run((call, scene) => closest(call, scene, rays, options));
  }

  /** 1 for each ray that has a contact. */
  blocked(rays: api.Rays, options: api.Options = {}): { blocked: Uint8Array } & api.Answer {
    return this.run((call, scene) => blocked(call, scene, rays, options));
  }

  /** Every contact of each ray, in order. */
  all(rays: api.Rays, options: api.Options = {}): api.Contacts {
    return this.run((call, scene) => all(call, scene, this.contactRoom, rays, options));
  }

  /** Advances bullets by one frame, in place, with ricochets. */
  fly(bullets: api.Bullets, options: api.Options = {}): api.Flight {
    return this.run((call, scene) => fly(call, scene, this.impactRoom, bullets, options));
  }

  /** The targets that each observer sees. With no `targets`, the crowd looks at itself. */
  sightLists(observers: api.Agents, targets?: api.Agents): api.Sightings {
    return this.look(observers, targets, (query) => query.lists(this.sightingRoom));
  }

  /** Each observer's nearest visible target, or NONE. */
  sightNearest(observers: api.Agents, targets?: api.Agents): { nearest: Uint32Array } & api.Answer {
    return this.look(observers, targets, (query) => query.nearest());
  }

  /** A row of bits for each observer. */
  sightMatrix(observers: api.Agents, targets?: api.Agents): api.SightBits {
    return this.look(observers, targets, (query) => query.matrix());
  }

  /** One row, with the bit of each target that any observer sees. */
  sightAny(observers: api.Agents, targets?: api.Agents): api.SightBits {
    return this.look(observers, targets, (query) => query.any());
  }

  private run<T>(body: (call: Call, scene: number) => T): T {
    if (this.handle === 0) throw new Error('segcast: this scene has been destroyed');
    return Call.run(this.wasm, (call) => body(call, this.handle));
  }

  private change(
    name: `segcast_scene_set_${'enabled' | 'layers'}`,
    segment: number,
    value: number,
  ): void {
    this.run((call, scene) => call.check(this.wasm[name](scene, segmentNumber(segment), value)));
  }

  private look<T>(
    observers: api.Agents,
    targets: api.Agents | undefined,
    ask: (query: SightQuery) => T,
  ): T {
    return this.run((call, scene) => ask(new SightQuery(call, scene, observers, targets)));
  }
}
