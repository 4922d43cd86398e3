// Live tables at the positions that are hardest to draw.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "./plugin";
import type { Server } from "./server";

const NAMES = "Ann Bartholomew Csilla Dario Eszter Farid Giulia Hana Ivo Jolanda Kemal Lucia".split(" ");

export const CLASSICS = ["oh-hell", "euchre", "gin-rummy", "crazy-eights", "scopa", "doppelkopf"];
export const GAMES = `scarto tarocchi karnoeffel libera fortuna two-headed-lion great-satire great-anarchy
  rainbow-satire minor-satire rose subrosa baccarat munta blackjack seventeen-and-four ajnc hearts`
  .split(/\s+/)
  .concat(CLASSICS);

export interface Scene {
  game: string;
  players: number;
  options?: object;
  packs?: string[];
  clock?: object;
  rated?: boolean;
  /** The moves so far, or how many to make. */
  moves?: string[] | number;
}

export function examplePath(name: string): string {
  return join(ROOT, "tests/engines/examples", `${name}.json`);
}

/** One of the rules' examples, after so many of its moves. */
export function example(name: string, moves: number): Scene {
  const record = JSON.parse(readFileSync(examplePath(name), "utf8")) as Scene & { moves: string[] };
  return { ...record, moves: record.moves.slice(0, moves) };
}

const titles = example("subrosa--titles-to-choose", 0);

export const HARD_SCENES = {
  "28-cards": { game: "scarto", players: 3 },
  "four-rounds": example("rose--four-round-trick", 15),
  "titles-to-choose": titles,
  "titles-declared": {
    ...titles,
    moves: ["title run QS KS AS 7S 8S", "play 9C", "title smalls", "discard 7D", "title four J", "play JC"],
  },
  "twelve-seats": {
    game: "baccarat",
    players: 12,
    packs: ["AS AH AD 2S 2H 2D"],
    moves: 24,
    clock: { bank: "600s" },
  },
  split: example("blackjack--split-double-and-short", 4),
  "coloured-backs": { game: "rainbow-satire", players: 4, moves: ["active"] },
} satisfies Record<string, Scene>;

/** Positions at which a move is built from several cards, or from one of two equal ones. */
export const BUILDING_SCENES = {
  capture: { game: "scopa", players: 2, packs: ["5C 5H 2S 3S KD 5D AC"] },
  eight: {
    game: "crazy-eights",
    players: 4,
    packs: ["8C 2H 3S 9S KD 2C 3C 4C 5C 6C 2D 3D 4D 5D 6D 4H 5H 6H 7H 9H JS"],
  },
  melds: {
    game: "gin-rummy",
    players: 2,
    packs: ["2H 3H 4H 5H KC KD KH AD 2C 3D 6H 7H KS 2S 3S 4S 8S 10S QS AC QD"],
    moves: ["take", "knock QD"],
  },
  "equal-cards": {
    game: "doppelkopf",
    players: 4,
    packs: ["10H 10H QC JD JD AD AC AC 9C KS AH 9D"],
    moves: ["pass", "pass", "pass", "pass"],
  },
} satisfies Record<string, Scene>;

/** Sets a scene up. Gives the table's address, the seats' tokens, and that of the seat to move. */
export async function stage(
  server: Server,
  { game, players, options, packs, clock, rated, moves = [] }: Scene,
) {
  const seats = Array<object>(players).fill({});
  const request = { game, seats, options, packs, clock, rated, hints: !rated };
  const tableId = (await server.call<{ table: { id: string } }>("TableService/CreateTable", request)).table
    .id;
  const tokens = await Promise.all(NAMES.slice(0, players).map((name) => server.guest(name)));
  for (const token of tokens) await server.call("TableService/JoinTable", { tableId }, token);
  const toMove = async () => tokens[(await server.view(tableId)).toAct ?? 0]!;
  const move = async (given?: string) => {
    const token = await toMove();
    const { turn, choices = [] } = await server.view(tableId, token);
    const { text, amount } = choices.find((choice) => choice.amount) ?? choices[0]!;
    const made = given ?? (amount ? `${text} ${Math.ceil((amount.min + amount.max) / 2)}` : text);
    await server.call("TableService/PlayMove", { tableId, turn, move: made }, token);
  };
  for (const given of typeof moves === "number" ? Array<undefined>(moves) : moves) await move(given);
  return { tableId, address: `#/table/${tableId}`, tokens, token: await toMove(), move };
}
