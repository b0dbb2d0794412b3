/** The outlines of nodes, on a 2D canvas. */

/** `form` is 0 for a circle, or else twice the sides, plus one if a side is at the top. */
export function traceForm(pen: CanvasPath, form: number, x: number, y: number, radius: number) {
  const sides = form >> 1;
  if (!sides) pen.arc(x, y, radius, 0, 2 * Math.PI);
  for (let corner = 0; corner < sides; corner++) {
    const angle = ((2 * corner + (form & 1)) * Math.PI) / sides;
    pen.lineTo(x + radius * Math.sin(angle), y - radius * Math.cos(angle));
  }
}
