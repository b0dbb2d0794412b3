export function same(a: ArrayLike<unknown>, b: ArrayLike<unknown>): boolean {
  if (a.length !== b.length) return false;
  for (let i = 0; i < a.length; i++) if (a[i] !== b[i]) return false;
  return true;
}

/** `compute`, run again only when it is given other arguments than the last time. */
export function memo<Arguments extends unknown[], Result>(
  compute: (...inputs: Arguments) => Result,
): (...inputs: Arguments) => Result {
  let last: { inputs: Arguments; result: Result } | undefined;
  return (...inputs) => {
    if (!last || !same(inputs, last.inputs)) last = { inputs, result: compute(...inputs) };
    return last.result;
  };
}
