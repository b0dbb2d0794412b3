/** The view as a PNG file: picture, labels and legend, as they are on the screen. */

import { context2d } from "../dom";

export function download(root: HTMLElement, picture: HTMLCanvasElement): void {
  const origin = picture.getBoundingClientRect();
  const image = document.createElement("canvas");
  [image.width, image.height] = [picture.width, picture.height];
  const pen = context2d(image);
  const paper = getComputedStyle(root).backgroundColor;
  pen.fillStyle = paper;
  pen.fillRect(0, 0, image.width, image.height);
  pen.scale(image.width / origin.width, image.height / origin.height);
  pen.translate(-origin.x, -origin.y);
  pen.textBaseline = "middle";

  const parts = "canvas, .gpugraph-legend, .gpugraph-legend span";
  for (const part of root.querySelectorAll<HTMLElement>(parts)) {
    const { x, y, width, height } = part.getBoundingClientRect();
    if (!width || part.closest("details:not([open])")) continue;
    const style = getComputedStyle(part);
    pen.globalAlpha = Number(style.opacity);
    if (part instanceof HTMLCanvasElement) pen.drawImage(part, x, y, width, height);
    else if (part instanceof HTMLSpanElement) {
      pen.font = `${style.fontWeight} ${style.fontSize} ${style.fontFamily}`;
      pen.fillStyle = style.color;
      pen.fillText(fitted(pen, part.textContent, width), x, y + height / 2);
    } else if (part.querySelector("[open]")) {
      pen.fillStyle = style.backgroundColor;
      pen.fillRect(x, y, width, height);
    }
  }
  image.toBlob((blob) => {
    if (!blob) return;
    const link = document.createElement("a");
    link.download = "graph.png";
    link.href = URL.createObjectURL(blob);
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  });
}

function fitted(pen: CanvasRenderingContext2D, text: string, width: number): string {
  const letters = [...text];
  let shown = text;
  while (pen.measureText(shown).width > width + 1 && letters.pop()) shown = `${letters.join("")}…`;
  return shown;
}
