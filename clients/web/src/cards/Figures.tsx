// The pictures on the court cards and the Fool, in a frame of 56 by 92.
import { disc } from "./signs";

const ROBE = "M2 92V78q2-16 19-20h14q17 4 19 20v14Z";
const HEAD = "M17 32h22v12q0 13-11 14-11-1-11-14Z";
const EYES = `${disc(23.5, 41, 1.3)}${disc(32.5, 41, 1.3)}`;

interface Figure {
  behind?: string;
  dress?: string;
  gold: string;
}

const FIGURES: Record<string, Figure> = {
  K: { dress: "M17 45q11 7 22 0 1 17-11 23-12-6-11-23Z", gold: "M15 34 11 11l10 10 7-15 7 15 10-10-4 23Z" },
  Q: {
    behind: "M28 24q17 0 17 20 0 10 5 18H6q5-8 5-18 0-20 17-20Z",
    gold: `M17 33l-2-13 8 5 5-10 5 10 8-5-2 13Z${disc(28, 12, 3)}${disc(14, 17, 2.4)}${disc(42, 17, 2.4)}`,
  },
  J: {
    dress: "M11 35q-2-15 17-15t17 13Z",
    gold: "M32 24Q34 6 52 5q0 16-20 19ZM17 58l11 8 11-8v5l-11 8-11-8Z",
  },
  fool: {
    dress: "M16 35Q14 22 5 27q4-16 17-4 0-10 6-15 6 5 6 15 13-12 17 4-9-5-11 8Z",
    gold: `${disc(5, 30, 3.5)}${disc(28, 7, 3.5)}${disc(51, 30, 3.5)}M19 57l-7 12 11-4 5 9 5-9 11 4-7-12Z`,
  },
};

export function hasFigure(rank: string): boolean {
  return rank === "C" || rank in FIGURES;
}

export function FigureArt({ rank }: { rank: string }) {
  const figure = FIGURES[rank];
  if (!figure) {
    return (
      <>
        <path d="M8 92q0-26 17-42-6 0-11 7-8 2-10-6l13-25 1-14 8 8q28 4 28 50v22Z" />
        <path class="gold" d="M27 19q29 3 28 50l-7-4q0-32-21-46Z" />
        <path class="paper" d={disc(21, 33, 2)} />
      </>
    );
  }
  return (
    <>
      {figure.behind && <path class="gold" d={figure.behind} />}
      <path d={ROBE} />
      <path class="skin" d={HEAD} />
      <path d={`${EYES}${figure.dress ?? ""}`} />
      <path class="skin" d="M24.5 50q3.5 3 7 0" />
      <path class="gold" d={figure.gold} />
    </>
  );
}
