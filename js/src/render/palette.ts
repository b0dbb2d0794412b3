/** The picture's colours on light and dark pages. */

type Color = [number, number, number];

export interface Palette {
  /** For the smallest, the middling and the largest node, one after another. */
  nodeColors: number[];
  rimColor: Color;
  sparseColor: Color;
  denseColor: Color;
}

function rgb(hex: number): Color {
  return [(hex >> 16) / 255, ((hex >> 8) & 255) / 255, (hex & 255) / 255];
}

export const LIGHT: Palette = {
  nodeColors: [0x2f6fd0, 0x8a3fc0, 0xe8503a].flatMap(rgb),
  rimColor: rgb(0xffffff),
  sparseColor: rgb(0x7c93b5),
  denseColor: rgb(0x3c4f78),
};

export const DARK: Palette = {
  nodeColors: [0x5aa9f5, 0xc58cf5, 0xffc861].flatMap(rgb),
  rimColor: rgb(0x111111),
  sparseColor: rgb(0x4f6c9c),
  denseColor: rgb(0x9db8e0),
};
