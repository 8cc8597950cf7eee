// One frame of ricochets.
import { BULLETS, writeBatch } from './batches.js';
import type { Call } from './call.js';
import { HitColumns, type ListRoom } from './outputs.js';
import type { Bullets, Flight, Impacts, Options } from './types.js';

const MOTION = ['x', 'y', 'dx', 'dy'] as const;
const OVERWRITTEN = [...MOTION, 'bouncesLeft'] as const;

function impactColumns(
  call: Call,
  capacity: number,
): { address: number; read: (count: number) => { impacts: Impacts } } {
  const hits = new HitColumns(call, capacity);
  const [bullet, dx, dy] = [0, 1, 2].map(() => call.allocateWords(capacity));
  return {
    address: call.struct([capacity, bullet, ...hits.members, dx, dy]),
    read: (count) => ({
      impacts: {
        ...hits.read(count),
        bullet: call.read(Uint32Array, bullet, count),
        dx: call.read(Float32Array, dx, count),
        dy: call.read(Float32Array, dy, count),
      },
    }),
  };
}

export function fly(
  call: Call,
  scene: number,
  room: ListRoom,
  bullets: Bullets,
  options: Options,
): Flight {
  for (const name of OVERWRITTEN) {
    if (typeof (bullets[name] as unknown) === 'number') {
      throw new TypeError(`${name} must be a typed array, because fly overwrites it`);
    }
  }
  const { address, count, columns } = writeBatch(call, BULLETS, bullets);
  const [bounces, flags] = [call.allocateWords(count), call.allocateWords(count)];
  const flight = call.struct([...OVERWRITTEN.map((name) => columns[name]), bounces, flags]);
  const settings = call.options(options);
  const answer = room.fill(call, (capacity, countAddress) => {
    const impacts = impactColumns(call, capacity);
    return {
      status: call.wasm.segcast_fly(
        scene,
        address,
        flight,
        impacts.address,
        countAddress,
        settings,
      ),
      read: impacts.read,
    };
  });
  for (const name of MOTION) bullets[name].set(call.read(Float32Array, columns[name], count));
  bullets.bouncesLeft?.set(call.read(Uint32Array, columns.bouncesLeft, count));
  return {
    bounces: call.read(Uint32Array, bounces, count),
    flags: call.read(Uint32Array, flags, count),
    ...answer,
  };
}
