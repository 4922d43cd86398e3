// The faces that the same cards can wear, as in the common rules.
import { Suit } from "@cardhall/client";
import { type Sign, SIGNS } from "./signs";

export interface SuitLook {
  name: string;
  one: string;
  sign: Sign;
  colour: string;
}

export interface Face {
  /** Clubs, diamonds, hearts and spades. */
  suits: SuitLook[];
  /** By rank, its index in the corner and its name, where they are not the usual ones. */
  ranks: Record<string, [string, string]>;
  of: string;
  /** True if 7 to 10 and J to A are two houses, each numbered from 1 to 4. */
  houses?: boolean;
}

export interface Identity {
  suit: Suit;
  rank: string;
}

const [BLACK, RED, GOLD, GREEN, BLUE, BROWN] = [
  "#1c1c22",
  "#c0202a",
  "#9a6400",
  "#1d7036",
  "#1a5aa8",
  "#6b3f1d",
];
const TAROTS: SuitLook = { name: "tarots", one: "a tarot", sign: SIGNS.star, colour: "#5b2d90" };
const RANK_NAMES: Record<string, string> = { J: "jack", C: "cavalier", Q: "queen", K: "king", A: "ace" };
export const LOWER_HOUSE = ["7", "8", "9", "10"];
export const UPPER_HOUSE = ["J", "Q", "K", "A"];

function suits(...looks: [name: string, one: string, sign: Sign, colour: string][]): SuitLook[] {
  return looks.map(([name, one, sign, colour]) => ({ name, one, sign, colour }));
}

function house(ranks: string[], name: string, mark: string): [string, [string, string]][] {
  return ranks.map((rank, place) => [rank, [`${mark}${place + 1}`, `${name} ${place + 1}`]]);
}

export const FRENCH: Face = {
  suits: suits(
    ["clubs", "a club", SIGNS.club, BLACK],
    ["diamonds", "a diamond", SIGNS.diamond, RED],
    ["hearts", "a heart", SIGNS.heart, RED],
    ["spades", "a spade", SIGNS.spade, BLACK],
  ),
  ranks: {},
  of: "of",
};

export const SATIRE: Face = {
  ...FRENCH,
  suits: suits(
    ["Ice", "Ice", SIGNS.ice, BLUE],
    ["Sun", "Sun", SIGNS.sun, GOLD],
    ["Fire", "Fire", SIGNS.fire, RED],
    ["Leaf", "Leaf", SIGNS.leaf, GREEN],
  ),
};

export const FACES: Record<string, Face> = {
  french: FRENCH,
  italian: {
    suits: suits(
      ["bastoni", "a baton", SIGNS.baton, GREEN],
      ["denari", "a coin", SIGNS.coin, GOLD],
      ["coppe", "a cup", SIGNS.cup, RED],
      ["spade", "a sword", SIGNS.sword, BLUE],
    ),
    ranks: { J: ["F", "fante"], C: ["C", "cavallo"], Q: ["D", "donna"], K: ["R", "re"], A: ["A", "asso"] },
    of: "di",
  },
  swiss: {
    ...FRENCH,
    suits: suits(
      ["acorns", "an acorn", SIGNS.acorn, GREEN],
      ["bells", "a bell", SIGNS.bell, GOLD],
      ["flowers", "a flower", SIGNS.flower, RED],
      ["shields", "a shield", SIGNS.shield, BLACK],
    ),
  },
  damjanicus: {
    suits: suits(
      ["Pinecone", "a Pinecone", SIGNS.pinecone, BROWN],
      ["Quince", "a Quince", SIGNS.quince, GOLD],
      ["Rose", "a Rose", SIGNS.blossom, RED],
      ["Green", "a Green", SIGNS.linden, GREEN],
    ),
    ranks: Object.fromEntries([...house(LOWER_HOUSE, "small", "s"), ...house(UPPER_HOUSE, "Great", "G")]),
    of: "of",
    houses: true,
  },
  satire: SATIRE,
};

export function identify(code: string): Identity {
  if (code === "FOOL") return { suit: Suit.TAROTS, rank: "0" };
  if (code.startsWith("T")) return { suit: Suit.TAROTS, rank: code.slice(1) };
  return { suit: "CDHS".indexOf(code.slice(-1)) + 1, rank: code.slice(0, -1) };
}

export function lookOf(face: Face, suit: Suit): SuitLook {
  return face.suits[suit - 1] ?? TAROTS;
}

export function oneOfSuit(face: Face, suit: Suit): string {
  return lookOf(face, suit).one;
}

export function rankIndex(face: Face, rank: string): string {
  return face.ranks[rank]?.[0] ?? rank;
}

export function rankName(face: Face, rank: string): string {
  return face.ranks[rank]?.[1] ?? RANK_NAMES[rank] ?? rank;
}

export function cardIndex(face: Face, { suit, rank }: Identity): string {
  return suit === Suit.TAROTS ? rank : rankIndex(face, rank);
}

export function cardName(face: Face, { suit, rank }: Identity): string {
  if (suit === Suit.TAROTS) return rank === "0" ? "the Fool" : `tarot ${rank}`;
  return `${rankName(face, rank)} ${face.of} ${lookOf(face, suit).name}`;
}
