// A card of 100 by 140. Its left third says all, since that is what shows in a fan.
import { type Card, Suit } from "@cardhall/client";
import { useMemo } from "preact/hooks";
import { t, tIn } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { cardIndex, cardName, type Face, LOWER_HOUSE, lookOf, SATIRE, UPPER_HOUSE } from "./faces";
import { FigureArt, hasFigure } from "./Figures";
import { SignArt } from "./SignArt";
import { type Sign, star } from "./signs";

/** For each number of pips, how many stand in each outer column and in the middle one. */
const COLUMNS = ["", "01", "02", "03", "20", "21", "30", "31", "32", "41", "42"];
const UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"];
const MARKS = new Map([
  ["shown", tIn("a card", "shown")],
  ["discarded", tIn("a card", "discarded")],
]);

function Pips({ count, sign }: { count: number; sign: Sign }) {
  const [outer = 0, middle = 0] = Array.from(COLUMNS[count] ?? "", Number);
  const size = count === 1 ? 52 : count < 5 ? 25 : 20;
  const column = (x: number, pips: number, height: number) =>
    Array.from({ length: pips }, (_, place) => (
      <SignArt sign={sign} x={x} y={pips === 1 ? 84 : 84 + height * (place / (pips - 1) - 0.5)} size={size} />
    ));
  const spread = count < 5 ? 14 : 18;
  const lift = count === 7 ? "translate(0 -19)" : undefined;
  return (
    <>
      {column(65 - spread, outer, count < 5 ? 56 : 76)}
      {column(65 + spread, outer, count < 5 ? 56 : 76)}
      <g transform={lift}>{column(65, middle, { 2: 56, 8: 38, 10: 51 }[count] ?? 70)}</g>
    </>
  );
}

function Picture({ suit, rank, face }: { suit: Suit; rank: string; face: Face }) {
  const { sign } = lookOf(face, suit);
  const frame = <rect class="tint" x={37} y={34} width={57} height={100} rx={5} />;
  const figure = (name: string) => (
    <>
      {frame}
      <g transform="translate(37.5 42)">
        <FigureArt rank={name} />
      </g>
      <g class="emblem">
        <SignArt sign={sign} x={65.5} y={124} size={14} />
      </g>
    </>
  );
  if (suit === Suit.JOKERS) return figure("fool");
  if (suit === Suit.TAROTS) {
    const number = Number(rank);
    if (!number) return figure("fool");
    return (
      <>
        {frame}
        <path class="gold" transform="translate(40 47) scale(.51)" d={star(number + 4, 50, 27)} />
        <SignArt sign={sign} x={65.5} y={72.5} size={19} />
        <text class="numeral" x={65.5} y={123}>
          {"X".repeat(Math.floor(number / 10)) + UNITS[number % 10]}
        </text>
      </>
    );
  }
  const house = face.houses ? [LOWER_HOUSE, UPPER_HOUSE].find((ranks) => ranks.includes(rank)) : undefined;
  if (!house && hasFigure(rank)) return figure(rank);
  return (
    <>
      {house === UPPER_HOUSE && frame}
      {house === UPPER_HOUSE && <path class="gold" d="M50 30 47 11l11 8 7-12 8 12 11-8-3 19Z" />}
      <Pips count={house ? house.indexOf(rank) + 1 : Number(rank) || 1} sign={sign} />
    </>
  );
}

function Front({ card, face }: { card: Card; face: Face }) {
  const index = cardIndex(face, card);
  const squeezed = index.length > 1 ? { textLength: 32, lengthAdjust: "spacingAndGlyphs" } : {};
  return (
    <>
      <text class="index" x={19} y={34} {...squeezed}>
        {index}
      </text>
      <SignArt sign={lookOf(face, card.suit).sign} x={19} y={55} size={27} />
      <Picture suit={card.suit} rank={card.rank} face={face} />
    </>
  );
}

function Back({ suit, face }: { suit: Suit; face: Face }) {
  const { sign } = lookOf(face, suit);
  return (
    <>
      <rect x={5} y={5} width={90} height={130} rx={6} />
      <g class="emblem">
        {suit ? (
          <>
            <SignArt sign={sign} x={22} y={26} size={30} />
            <SignArt sign={sign} x={62} y={92} size={48} />
          </>
        ) : (
          <path class="lattice" d="M13 13h74v114H13ZM50 30l26 40-26 40-26-40ZM50 52l12 18-12 18-12-18Z" />
        )}
      </g>
    </>
  );
}

export function describe(face: Face, card: Card): string {
  const back = card.suit
    ? t("{card}, face down", { card: lookOf(face, card.suit).one })
    : t("a card face down");
  return [card.code ? cardName(face, card) : back, ...card.marks.map((mark) => MARKS.get(mark) ?? mark)].join(
    ", ",
  );
}

export function CardArt({ card }: { card: Card }) {
  const { face } = useSpeaker();
  const { code, suit, marks } = card;
  return useMemo(() => {
    const colour = code || suit ? lookOf(code ? face : SATIRE, suit, card.rank).colour : undefined;
    const shown = marks.includes("shown");
    const kind = code ? (suit === Suit.TAROTS ? "tarot" : "") : "back";
    return (
      <svg
        class={`card ${kind} ${marks.length > Number(shown) ? "marked" : ""}`}
        viewBox="0 0 100 140"
        role="img"
        aria-label={describe(face, card)}
        data-code={code || undefined}
        style={{ color: colour }}
      >
        {code ? <Front card={card} face={face} /> : <Back suit={suit} face={face} />}
        {shown && <path class="eye" d="M6 84q13-15 26 0-13 15-26 0Zm11 0a2 2 0 1 0 4 0 2 2 0 1 0-4 0" />}
      </svg>
    );
  }, [face, code, suit, marks.join()]);
}
