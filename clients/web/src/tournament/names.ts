// What a tournament, its entrants and its figures are called on the page.
import {
  type Entrant,
  Entrants,
  Format,
  type Member,
  type Tournament,
  type TournamentSettings,
} from "@cardhall/client";
import { botName, gameOf } from "../api/hall";
import { sideCount } from "../lobby/options";
import { language, t } from "../words/language";

export const FORMATS: [Format, string][] = [
  [Format.SWISS, t("Swiss")],
  [Format.ROUND_ROBIN, t("Round robin")],
  [Format.KNOCKOUT, t("Knockout")],
  [Format.GAUNTLET, t("Gauntlet")],
];

export function nameOf({ settings }: Tournament): string {
  return settings?.name || (settings?.club ? t("Club evening") : t("Tournament"));
}

/** "Rose · For pairs · Swiss". */
export function kindOf({ game, entrants, format }: TournamentSettings): string {
  const formatName = FORMATS.find(([each]) => each === format)?.[1];
  return [gameOf(game).name, entrants === Entrants.PAIRS && t("For pairs"), formatName]
    .filter(Boolean)
    .join(" · ");
}

export function hasPartners({ game, seats }: { game: string; seats: number }): boolean {
  return sideCount(gameOf(game), seats) < seats;
}

export function memberName(member: Member | undefined, name = ""): string {
  return member?.bot ? botName(member.bot) : name;
}

/** The server names an entrant of bots by the bot's id, and so too a bot that fills a pair up. */
export function entrantName({ name, members, replaced }: Entrant): string {
  const bots = members.map(
    (own, place) => (replaced.find((each) => each.place === place)?.member ?? own).bot,
  );
  const [first = "", last = ""] = [bots[0], bots.at(-1)];
  if (first && name.startsWith(first)) return botName(first) + name.slice(first.length).replace("#", " ");
  return last && name.endsWith(` & ${last}`) ? name.slice(0, -last.length) + botName(last) : name;
}

export function nameOfNumber({ entrants }: Tournament, number: number): string {
  const entrant = entrants[number - 1];
  return entrant ? entrantName(entrant) : t("Bot");
}

export interface Side {
  seats: number[];
  name: string;
}

/** Those who score together at a table, from its entrants by seat. */
export function sidesAt(tournament: Tournament, entrants: number[]): Side[] {
  const count = hasPartners(tournament.settings!) ? 2 : entrants.length;
  return Array.from({ length: count }, (_, side) => {
    const seats = [...entrants.keys()].filter((seat) => seat % count === side);
    const numbers = new Set(seats.map((seat) => entrants[seat]!));
    return { seats, name: [...numbers].map((number) => nameOfNumber(tournament, number)).join(" & ") };
  });
}

export function written(value: number, options: Intl.NumberFormatOptions = {}): string {
  return value.toLocaleString(language, { maximumFractionDigits: 2, ...options }).replace("-", "−");
}

/** The game's points as its rulebook writes them, which for some games is in tenths. */
export function inRulebookPoints({ pointUnit }: Tournament, points: number): number {
  return Number((points * pointUnit).toFixed(6));
}
