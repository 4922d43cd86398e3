import type { Seat, Table } from "@cardhall/client";
import { hall } from "../api/hall";
import { t } from "./language";

export function capital(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

export function signed(written: string): string {
  if (written.startsWith("-")) return `−${written.slice(1)}`;
  return /[1-9]/.test(written) ? `+${written}` : written;
}

/** A record names a bot by its kind and a number, and has no players' ids. */
function isBot({ bot, player }: Seat): boolean {
  if (!player) return bot !== "";
  return !player.id && hall.bots.includes(player.name.replace(/(:\S+)?( \d+)?$/, ""));
}

/** What the seats are called. Those with the same name are numbered. */
export function seatNames(table: Table): string[] {
  const names = table.seats.map((seat) => (isBot(seat) ? t("Bot") : seat.player?.name || t("Seat")));
  const among = (name: string, end?: number) => names.slice(0, end).filter((each) => each === name).length;
  return names.map((name, seat) => (among(name) > 1 ? `${name} ${among(name, seat + 1)}` : name));
}

/** The seats in groups that score together. */
export function sidesOf(table: Table): number[][] {
  const sides = new Map<number, number[]>();
  table.seats.forEach(({ side }, seat) =>
    sides.set(side ?? seat, [...(sides.get(side ?? seat) ?? []), seat]),
  );
  return [...sides.values()];
}
