import { FALSE_MARK, TORN_MARK } from "../color/coloring";

export type Pen = CanvasRenderingContext2D;

export function font(size: number, weight = 400): string {
  return `${weight} ${size}px ${getComputedStyle(document.body).fontFamily}`;
}

export function disc(pen: Pen, x: number, y: number, radius: number, color: string): void {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  pen.fillStyle = color;
  pen.fill();
}

export function stroke(pen: Pen, color: string, width: number): void {
  pen.strokeStyle = color;
  pen.lineWidth = width;
  pen.lineCap = "round";
  pen.lineJoin = "round";
  pen.stroke();
}

/** In white, to go on a dark cell: a cross for false neighbours and a ring for a tear. */
export function drawMark(pen: Pen, mark: number, x: number, y: number, radius: number): void {
  pen.beginPath();
  if (mark === TORN_MARK) pen.arc(x, y, radius, 0, 2 * Math.PI);
  if (mark === FALSE_MARK) {
    const arm = 0.8 * radius;
    for (const slope of [1, -1]) {
      pen.moveTo(x - arm, y - slope * arm);
      pen.lineTo(x + arm, y + slope * arm);
    }
  }
  stroke(pen, "white", Math.max(0.9, 0.36 * radius));
}

/** A mark on a disc of its own. */
export function drawBadge(
  pen: Pen,
  mark: number,
  x: number,
  y: number,
  radius: number,
  color: string,
): void {
  disc(pen, x, y, radius + 0.9, "white");
  disc(pen, x, y, radius, color);
  drawMark(pen, mark, x, y, 0.52 * radius);
}
