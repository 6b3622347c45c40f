import { GROUND, pixel } from "../color/palette";
import { contextOf } from "../dom";

export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

/** The box around all that is not ground in any of `pictures`, with a margin. */
export function inkedBox(pictures: HTMLCanvasElement[], margin: number): Box {
  const { width, height } = pictures[0];
  const ground = pixel(GROUND);
  let [left, top, right, bottom] = [width, height, 0, 0];
  for (const picture of pictures) {
    const pixels = new Uint32Array(
      contextOf(picture).getImageData(0, 0, width, height).data.buffer,
    );
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const color = pixels[y * width + x];
        if (color === ground || color === 0) continue;
        left = Math.min(left, x);
        right = Math.max(right, x + 1);
        top = Math.min(top, y);
        bottom = Math.max(bottom, y + 1);
      }
    }
  }
  if (right === 0) return { left: 0, top: 0, right: width, bottom: height };
  return {
    left: Math.max(0, left - margin),
    top: Math.max(0, top - margin),
    right: Math.min(width, right + margin),
    bottom: Math.min(height, bottom + margin),
  };
}
