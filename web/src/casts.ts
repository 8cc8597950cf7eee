// Ray casts.
import { RAYS, writeBatch } from './batches.js';
import type { Call } from './call.js';
import { HitColumns, type ListRoom } from './outputs.js';
import type { Answer, Contacts, Hits, Options, Rays, SafePoints } from './types.js';

export function closest(
  call: Call,
  scene: number,
  rays: Rays,
  options: Options & { safe?: boolean },
): Hits & Partial<SafePoints> & Answer {
  const { address, count } = writeBatch(call, RAYS, rays);
  const hits = new HitColumns(call, count, options.safe);
  const answer = call.check(
    call.wasm.segcast_closest(scene, address, call.struct(hits.members), call.options(options)),
  );
  return { ...hits.read(count), ...(options.safe ? hits.readSafePoints(count) : {}), ...answer };
}

export function blocked(
  call: Call,
  scene: number,
  rays: Rays,
  options: Options,
): { blocked: Uint8Array } & Answer {
  const { address, count } = writeBatch(call, RAYS, rays);
  const out = call.allocate(count);
  const answer = call.check(call.wasm.segcast_blocked(scene, address, out, call.options(options)));
  return { blocked: call.read(Uint8Array, out, count), ...answer };
}

export function all(
  call: Call,
  scene: number,
  room: ListRoom,
  rays: Rays,
  options: Options,
): Contacts {
  const batch = writeBatch(call, RAYS, rays);
  const offsets = call.allocateWords(batch.count + 1);
  const settings = call.options(options);
  return room.fill(call, (capacity, countAddress) => {
    const hits = new HitColumns(call, capacity);
    const contacts = call.struct([capacity, offsets, 0, ...hits.members]);
    return {
      status: call.wasm.segcast_all(scene, batch.address, contacts, countAddress, settings),
      read: (count) => ({
        ...hits.read(count),
        offsets: call.read(Uint32Array, offsets, batch.count + 1),
      }),
    };
  });
}
