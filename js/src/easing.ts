const TIME_CONSTANT_MS = 70;

/** After this long, what remains of a glide is too small to see. */
export const GLIDE_MS = 7 * TIME_CONSTANT_MS;

/** The share of the remaining way that a glide covers in `ms`. */
export function glide(ms: number): number {
  return 1 - Math.exp(-Math.max(ms, 0) / TIME_CONSTANT_MS);
}
