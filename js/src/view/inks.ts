/** What a view's overlay is written with. */

import type { Shot } from "../render/shot";

export const INKS = {
  light: { ink: "#1c2330", muted: "#5b6472", paper: "rgb(255 255 255 / 0.85)" },
  dark: { ink: "#eef1f6", muted: "#a9b1bf", paper: "rgb(17 17 17 / 0.85)" },
};

export function inksOf({ theme, cast }: Shot) {
  const own = cast.style.background?.color.join(" ");
  return own ? { ...INKS[theme], paper: `rgb(${own} / 0.85)` } : INKS[theme];
}

/** The font's family, for CSS. */
export function familyOf(canvas: HTMLCanvasElement, { cast }: Shot): string {
  const usual = getComputedStyle(canvas).fontFamily;
  return cast.style.labelFont ? `${CSS.escape(cast.style.labelFont)}, ${usual}` : usual;
}
