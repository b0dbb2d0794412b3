/** The colours that the style leaves to the theme. */

import type { Theme } from "../model/style";

type Color = [number, number, number];

export interface Palette {
  paperColor: Color;
  /** Of a lone edge, and of a thick bundle. */
  sparseColor: Color;
  denseColor: Color;
  pathColor: Color;
}

function rgb(hex: number): Color {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}

export const PALETTES: Record<Theme, Palette> = {
  light: {
    paperColor: rgb(0xffffff),
    sparseColor: rgb(0x7c93b5),
    denseColor: rgb(0x3c4f78),
    pathColor: rgb(0xe8590c),
  },
  dark: {
    paperColor: rgb(0x111111),
    sparseColor: rgb(0x4f6c9c),
    denseColor: rgb(0x9db8e0),
    pathColor: rgb(0xffa94d),
  },
};
