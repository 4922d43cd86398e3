import type { Sign } from "./signs";

/** A suit's sign within an SVG, centred on a point, in the current colour. */
export function SignArt({ sign, x, y, size }: { sign: Sign; x: number; y: number; size: number }) {
  return (
    <g transform={`translate(${x - size / 2} ${y - size / 2}) scale(${size / 100})`}>
      {sign.shape && <path d={sign.shape} />}
      {sign.lines && <path class="lines" d={sign.lines} />}
      {sign.cuts && <path class="cuts" d={sign.cuts} />}
    </g>
  );
}
