// Each suit's sign, in a square of 100. Within a face, no two have the same outline.

export interface Sign {
  /** Filled with the suit's colour. */
  shape?: string;
  /** Stroked with it. */
  lines?: string;
  /** Stroked over the shape in the colour of the paper. */
  cuts?: string;
}

export function disc(x: number, y: number, radius: number): string {
  return `M${x - radius} ${y}a${radius} ${radius} 0 1 1 ${2 * radius} 0a${radius} ${radius} 0 1 1 ${-2 * radius} 0Z`;
}

/** The point at a distance from the centre, so many turns clockwise from the top. */
function polar(distance: number, turns: number): [number, number] {
  const angle = 2 * Math.PI * turns;
  return [Math.round(50 + distance * Math.sin(angle)), Math.round(50 - distance * Math.cos(angle))];
}

function around(count: number, part: (turns: number) => string): string {
  return Array.from({ length: count }, (_, place) => part(place / count)).join("");
}

function at(distance: number, turns: number): string {
  return polar(distance, turns).join(" ");
}

export function star(points: number, outer: number, inner: number): string {
  const edges = around(points, (turns) => `L${at(outer, turns)}L${at(inner, turns + 0.5 / points)}`);
  return `M${edges.slice(1)}Z`;
}

export const SIGNS = {
  club: {
    shape: `${disc(50, 26, 22)}${disc(25, 59, 22)}${disc(75, 59, 22)}M42 40h16l-3 28q2 20 13 29H32q11-9 13-29Z`,
  },
  diamond: { shape: "M50 1Q67 28 90 50 67 72 50 99 33 72 10 50 33 28 50 1Z" },
  heart: {
    shape: "M50 95C22 68 4 52 4 31 4 16 15 7 28 7q16 0 22 17Q56 7 72 7c13 0 24 9 24 24 0 21-18 37-46 64Z",
  },
  spade: {
    shape:
      "M50 2C32 27 7 40 7 60c0 12 9 20 20 20q12 0 18-10-1 18-13 27h36q-12-9-13-27 6 10 18 10c11 0 20-8 20-20C93 40 68 27 50 2Z",
  },
  baton: {
    shape: "M12 88l24-33-7-13 7-4 7 8L60 14C70-4 100 12 88 32L72 51l12 5-3 8-17-4-40 37Q12 100 12 88Z",
    cuts: "M72 22 58 42",
  },
  coin: { shape: disc(50, 50, 46), cuts: `${disc(50, 50, 33)}${star(4, 19, 7)}` },
  cup: { shape: "M12 5h76q0 46-31 53v20q16 3 21 18H22q5-15 21-18V58Q12 51 12 5Z", cuts: "M20 22h60" },
  sword: { shape: `M50 0l13 16-3 46h24v12H57v14H43V74H16V62h24l-3-46Z${disc(50, 91, 9)}`, cuts: "M50 20v36" },
  acorn: {
    shape: "M50 2c22 10 27 28 27 46H23C23 30 28 12 50 2ZM13 54h74q-2 28-31 31v14H44V85Q15 82 13 54Z",
    cuts: "M34 62l5 10M50 62v12M66 62l-5 10",
  },
  bell: { shape: `${disc(50, 58, 39)}${disc(50, 14, 12)}`, cuts: `M10 52h80M50 78v20${disc(50, 72, 4)}` },
  flower: {
    shape: around(6, (turns) => disc(...polar(32, turns), 16)) + disc(50, 50, 24),
    cuts: disc(50, 50, 14),
  },
  shield: { shape: "M10 8q20 8 40-5 20 13 40 5v42Q88 82 50 98 12 82 10 50Z", cuts: "M24 62l26-26 26 26" },
  pinecone: {
    shape: "M50 99C28 84 16 62 16 42 16 22 30 12 45 11V0h10v11c15 1 29 11 29 31 0 20-12 42-34 57Z",
    cuts: "M24 22l54 46M16 46l48 42M76 22 22 68M84 46 36 88",
  },
  quince: {
    shape:
      "M46 22c16 0 16 12 24 20 24 22 14 56-12 56q-6 0-12-4-6 4-12 4C8 98-2 64 22 42c8-8 8-20 24-20ZM48 18Q60-6 92 6 76 28 48 18Z",
    cuts: "M27 58q-8 12 0 22",
  },
  blossom: {
    shape: around(5, (turns) => disc(...polar(26, turns), 23)) + disc(50, 50, 20),
    cuts: "M50 52a6 6 0 1 1 10-5 14 14 0 1 1-24-9 23 23 0 0 1 36 2",
  },
  linden: {
    shape: "M50 0C62 22 92 34 92 58 92 82 66 88 55 76v23H45V76C34 88 8 82 8 58 8 34 38 22 50 0Z",
    cuts: "M50 26v48M50 52 34 42M50 52l16-10M50 70 26 58M50 70l24-12",
  },
  ice: {
    lines: around(
      6,
      (turns) => `M50 50L${at(44, turns)}M${at(41, turns - 0.05)}L${at(26, turns)}L${at(41, turns + 0.05)}`,
    ),
  },
  sun: { shape: star(10, 50, 31), cuts: disc(50, 50, 22) },
  fire: {
    shape: "M52 0c2 26 36 34 36 64 0 22-18 35-38 35S12 86 12 64q0-18 14-32 2 12 9 16C34 28 40 12 52 0Z",
    cuts: "M50 88c-18-4-12-22 0-32 12 10 18 28 0 32",
  },
  leaf: { shape: "M94 4C98 60 72 94 26 82L12 98l-8-8 15-15C4 30 40 4 94 4Z", cuts: "M26 75 72 28" },
  star: { shape: star(5, 52, 22) },
} satisfies Record<string, Sign>;
