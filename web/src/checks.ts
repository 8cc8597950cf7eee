// Checks of the numbers that C takes as unsigned.

/** WebAssembly would take undefined, NaN or 2 ** 32 for 0. */
export function wholeNumber(name: string, value: number): number {
  if (value !== value >>> 0) throw new RangeError(`${name} must be a whole number, not ${value}`);
  return value;
}

export function segmentNumber(value: number): number {
  if (value !== value >>> 0) throw new RangeError(`${value} is not a segment number`);
  return value;
}
