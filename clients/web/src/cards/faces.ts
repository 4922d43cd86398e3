// The faces that the same cards can wear, as in the common rules.
import { Suit } from "@cardhall/client";
import { t, tIn } from "../words/language";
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
  cardName: (names: { rank: string; suit: string }) => string;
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
const TAROTS: SuitLook = {
  name: tIn("a suit", "tarots"),
  one: tIn("a card of a suit", "a tarot"),
  sign: SIGNS.star,
  colour: "#5b2d90",
};
const JOKERS: SuitLook = {
  name: tIn("a suit", "jokers"),
  one: tIn("a card of a suit", "a joker"),
  sign: SIGNS.star,
  colour: BLACK,
};
const RANK_NAMES: Record<string, string> = {
  J: t("jack"),
  C: t("cavalier"),
  Q: t("queen"),
  K: t("king"),
  A: t("ace"),
};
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
    [tIn("a suit", "clubs"), tIn("a card of a suit", "a club"), SIGNS.club, BLACK],
    [tIn("a suit", "diamonds"), tIn("a card of a suit", "a diamond"), SIGNS.diamond, RED],
    [tIn("a suit", "hearts"), tIn("a card of a suit", "a heart"), SIGNS.heart, RED],
    [tIn("a suit", "spades"), tIn("a card of a suit", "a spade"), SIGNS.spade, BLACK],
  ),
  ranks: {},
  cardName: (names) => t("{rank} of {suit}", names),
};

export const SATIRE: Face = {
  ...FRENCH,
  suits: suits(
    [tIn("a suit", "Ice"), tIn("a card of a suit", "Ice"), SIGNS.ice, BLUE],
    [tIn("a suit", "Sun"), tIn("a card of a suit", "Sun"), SIGNS.sun, GOLD],
    [tIn("a suit", "Fire"), tIn("a card of a suit", "Fire"), SIGNS.fire, RED],
    [tIn("a suit", "Leaf"), tIn("a card of a suit", "Leaf"), SIGNS.leaf, GREEN],
  ),
};

export const FACES: Record<string, Face> = {
  french: FRENCH,
  italian: {
    suits: suits(
      [tIn("a suit", "bastoni"), tIn("a card of a suit", "a baton"), SIGNS.baton, GREEN],
      [tIn("a suit", "denari"), tIn("a card of a suit", "a coin"), SIGNS.coin, GOLD],
      [tIn("a suit", "coppe"), tIn("a card of a suit", "a cup"), SIGNS.cup, RED],
      [tIn("a suit", "spade"), tIn("a card of a suit", "a sword"), SIGNS.sword, BLUE],
    ),
    ranks: {
      J: ["F", tIn("a rank", "fante")],
      C: ["C", tIn("a rank", "cavallo")],
      Q: ["D", tIn("a rank", "donna")],
      K: ["R", tIn("a rank", "re")],
      A: ["A", tIn("a rank", "asso")],
    },
    cardName: (names) => t("{rank} di {suit}", names),
  },
  swiss: {
    ...FRENCH,
    suits: suits(
      [tIn("a suit", "acorns"), tIn("a card of a suit", "an acorn"), SIGNS.acorn, GREEN],
      [tIn("a suit", "bells"), tIn("a card of a suit", "a bell"), SIGNS.bell, GOLD],
      [tIn("a suit", "flowers"), tIn("a card of a suit", "a flower"), SIGNS.flower, RED],
      [tIn("a suit", "shields"), tIn("a card of a suit", "a shield"), SIGNS.shield, BLACK],
    ),
  },
  damjanicus: {
    ...FRENCH,
    suits: suits(
      [tIn("a suit", "Pinecone"), tIn("a card of a suit", "a Pinecone"), SIGNS.pinecone, BROWN],
      [tIn("a suit", "Quince"), tIn("a card of a suit", "a Quince"), SIGNS.quince, GOLD],
      [tIn("a suit", "Rose"), tIn("a card of a suit", "a Rose"), SIGNS.blossom, RED],
      [tIn("a suit", "Green"), tIn("a card of a suit", "a Green"), SIGNS.linden, GREEN],
    ),
    ranks: Object.fromEntries([
      ...house(LOWER_HOUSE, tIn("the lower house", "small"), "s"),
      ...house(UPPER_HOUSE, tIn("the upper house", "Great"), "G"),
    ]),
    houses: true,
  },
  satire: SATIRE,
};

export function identify(code: string): Identity {
  if (code === "FOOL") return { suit: Suit.TAROTS, rank: "0" };
  if (code.endsWith("JOKER")) return { suit: Suit.JOKERS, rank: code === "JOKER" ? "0" : "1" };
  if (code.startsWith("T")) return { suit: Suit.TAROTS, rank: code.slice(1) };
  return { suit: "CDHS".indexOf(code.slice(-1)) + 1, rank: code.slice(0, -1) };
}

export function lookOf(face: Face, suit: Suit, rank = ""): SuitLook {
  if (suit === Suit.JOKERS) return rank === "1" ? { ...JOKERS, colour: RED } : JOKERS;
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
  if (suit === Suit.JOKERS) return tIn("the index of a joker", "JK");
  return suit === Suit.TAROTS ? rank : rankIndex(face, rank);
}

export function cardName(face: Face, { suit, rank }: Identity): string {
  if (suit === Suit.JOKERS) return rank === "0" ? t("the joker") : t("the red joker");
  if (suit === Suit.TAROTS) return rank === "0" ? t("the Fool") : t("tarot {number}", { number: rank });
  return face.cardName({ rank: rankName(face, rank), suit: lookOf(face, suit).name });
}
