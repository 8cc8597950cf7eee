// A build of segcast, in a batch and at one ray to a call.
import type * as Package from '../src/index.js';
import type { Form, Load } from './loads.js';

export interface Own {
  version: string;
  batch: (load: Load) => Form;
  single: (load: Load) => Form;
}

export async function open(entry: string): Promise<Own> {
  const { load, Hit } = (await import(entry)) as typeof Package;
  const segcast = await load();

  function batch({ walls, rays, asksBlocked, hasDeltas }: Load): Form {
    const scene = segcast.createScene(walls, { mesh: false });
    const names = hasDeltas
      ? (['x', 'y', 'dx', 'dy'] as const)
      : (['x', 'y', 'endX', 'endY'] as const);
    const table = segcast.table(rays.x.length, names);
    for (const name of names) table[name].set(rays[name]);
    const options = { out: segcast.table(table.count, ['t', 'segment', 'blocked']) };
    const cast = (count: number): ArrayLike<number> => {
      table.resize(count);
      return asksBlocked ? scene.blocked(table, options).blocked : scene.closest(table, options).t;
    };
    return { name: 'tables', cast };
  }

  function single({ walls, rays: { x, y, endX, endY }, asksBlocked }: Load): Form {
    const scene = segcast.createScene(walls, { mesh: false });
    const answers = new Float32Array(x.length);
    const options = { out: new Hit() };
    const closest = (count: number): Float32Array => {
      for (let i = 0; i < count; i++) {
        answers[i] = scene.closestOne(x[i], y[i], endX[i], endY[i], options).t;
      }
      return answers;
    };
    const blocked = (count: number): Float32Array => {
      for (let i = 0; i < count; i++) {
        answers[i] = scene.blockedOne(x[i], y[i], endX[i], endY[i]) ? 1 : 0;
      }
      return answers;
    };
    return { name: 'one ray', cast: asksBlocked ? blocked : closest };
  }

  return { version: segcast.version, batch, single };
}
