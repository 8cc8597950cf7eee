import { fly } from './bullets.js';
import { NO_OPTIONS } from './call.js';
import { EXPOSURE, VISIBLE } from './layouts.js';
import { INSIDE, NEAREST, nearestFree, OVERLAPS, query } from './queries.js';
import { RayScene } from './ray-scene.js';
import { Sight } from './sight.js';
import type * as api from './types.js';
import type { Answer, Options, Result } from './types.js';
import { fog, scan, view } from './views.js';

/** A scene with every query. */
export class Scene extends RayScene {
  private readonly sight = new Sight(this.call);

  /** Advances bullets by one frame, in place, with ricochets. */
  fly<B extends api.Bullets, O extends Options>(
    bullets: B,
    options?: O,
  ): Result<O, api.Flight & { impacts: api.ImpactExtras<B, O> }>;
  fly(bullets: api.Bullets, options = NO_OPTIONS): Answer {
    return fly(this.begin(), this.handle, bullets, options);
  }

  // ---- Sight. With no `targets`, the crowd looks at itself.

  /** The targets that each observer sees. */
  sightLists<O extends Options>(
    observers: api.Agents,
    targets?: api.Agents,
    options?: O,
  ): Result<O, api.Sightings>;
  sightLists(observers: api.Agents, targets?: api.Agents, options = NO_OPTIONS): Answer {
    return this.look(observers, targets).lists(options);
  }

  /** Each observer's nearest visible target, or NONE. */
  sightNearest<O extends Options>(
    observers: api.Agents,
    targets?: api.Agents,
    options?: O,
  ): Result<O, { nearest: Uint32Array }>;
  sightNearest(observers: api.Agents, targets?: api.Agents, options = NO_OPTIONS): Answer {
    return this.look(observers, targets).nearest(options);
  }

  /** A row of bits for each observer. */
  sightMatrix<O extends Options>(
    observers: api.Agents,
    targets?: api.Agents,
    options?: O,
  ): Result<O, api.SightBits>;
  sightMatrix(observers: api.Agents, targets?: api.Agents, options = NO_OPTIONS): Answer {
    return this.look(observers, targets).bits(false, options);
  }

  /** One row, with the bit of each target that any observer sees. */
  sightAny<O extends Options>(
    observers: api.Agents,
    targets?: api.Agents,
    options?: O,
  ): Result<O, api.SightBits>;
  sightAny(observers: api.Agents, targets?: api.Agents, options = NO_OPTIONS): Answer {
    return this.look(observers, targets).bits(true, options);
  }

  /** 1 for each pair whose observer sees its target. */
  sightPairs<O extends Options>(
    observers: api.Agents,
    targets: api.Agents | undefined,
    pairs: api.Pairs,
    options?: O,
  ): Result<O, { visible: Uint8Array }>;
  sightPairs(
    observers: api.Agents,
    targets: api.Agents | undefined,
    pairs: api.Pairs,
    options = NO_OPTIONS,
  ): Answer {
    return this.look(observers, targets).pairs(
      this.wasm.segcast_sight_pairs,
      VISIBLE,
      pairs,
      options,
    );
  }

  /** For each pair, the share of the target's diameter that the observer sees, from 0 to 1. */
  exposure<O extends Options>(
    observers: api.Agents,
    targets: api.Agents | undefined,
    pairs: api.Pairs,
    options?: O,
  ): Result<O, { exposure: Float32Array }>;
  exposure(
    observers: api.Agents,
    targets: api.Agents | undefined,
    pairs: api.Pairs,
    options = NO_OPTIONS,
  ): Answer {
    return this.look(observers, targets).pairs(
      this.wasm.segcast_exposure,
      EXPOSURE,
      pairs,
      options,
    );
  }

  // ---- Polygons, scans and fog

  /** Each observer's visibility polygon, which can be drawn as a triangle fan from it. */
  view<O extends Options>(observers: api.Agents, options?: O): Result<O, api.Polygons>;
  view(observers: api.Agents, options = NO_OPTIONS): Answer {
    return view(this.begin(), this.handle, observers, options);
  }

  /** A fan of rays from each observer, as long as its range: a lidar. */
  scan<A extends api.Agents, O extends Options>(
    observers: A,
    beams: api.Beams,
    options?: O,
  ): Result<O, api.Scans & api.HitExtras<A, O>>;
  scan(observers: api.Agents, beams: api.Beams, options = NO_OPTIONS): Answer {
    return scan(this.begin(), this.handle, observers, beams, options);
  }

  /** Fog of war. The n-th cell, row by row, is bit n % 32 of word n >> 5: 1 if it is seen. */
  fog<O extends Options>(
    observers: api.Agents,
    cells: api.Tiles,
    options?: O,
  ): Result<O, { bits: Uint32Array }>;
  fog(observers: api.Agents, cells: api.Tiles, options = NO_OPTIONS): Answer {
    return fog(this.begin(), this.handle, observers, cells, options);
  }

  // ---- Proximity

  /** Each probe's nearest segment. */
  nearest<O extends Options>(probes: api.Probes, options?: O): Result<O, api.Neighbors>;
  nearest(probes: api.Probes, options = NO_OPTIONS): Answer {
    return query(this.begin(), this.wasm.segcast_nearest, NEAREST, this.handle, probes, options);
  }

  /** All segments within each probe's radius. */
  overlaps<O extends Options>(probes: api.Probes, options?: O): Result<O, api.Overlaps>;
  overlaps(probes: api.Probes, options = NO_OPTIONS): Answer {
    return query(this.begin(), this.wasm.segcast_overlaps, OVERLAPS, this.handle, probes, options);
  }

  /** 1 for each probe that is in a solid or a round segment, or on its boundary. */
  inside<O extends Options>(probes: api.Probes, options?: O): Result<O, { inside: Uint8Array }>;
  inside(probes: api.Probes, options = NO_OPTIONS): Answer {
    return query(this.begin(), this.wasm.segcast_inside, INSIDE, this.handle, probes, options);
  }

  /** The nearest place where each probe's circle is clear, or NaN. `out` may be the probes. */
  nearestFree<O extends Options>(probes: api.Probes, options?: O): Result<O, api.Places>;
  nearestFree(probes: api.Probes, options = NO_OPTIONS): Answer {
    return nearestFree(this.begin(), this.handle, probes, options);
  }

  private look(observers: api.Agents, targets: api.Agents | undefined): Sight {
    this.begin();
    return this.sight.between(this.handle, observers, targets);
  }
}
