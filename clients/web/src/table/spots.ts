// The cards that can be tapped. Equal cards of a doubled pack differ only in where they are drawn.
import { type Card, type Zone, ZoneLayout } from "@cardhall/client";
import { Store } from "../page/store";

export interface Spot {
  code: string;
  inHand: boolean;
  /** Unlike that of any other card on the page. */
  key: string;
}

/** "open" is a card that some move takes, but not the turn's chief one. */
export type Standing = "playable" | "open" | "barred" | "idle";

export interface Handling {
  standingOf: (spot: Spot) => Standing;
  isPicked: (spot: Spot) => boolean;
  onTap: (spot: Spot) => void;
  hinted: string[];
}

/** Set while some move of the viewer's names a card on the table. */
export const tableHandling = new Store<Handling | undefined>(undefined);

export function spotsOf(cards: Card[], zoneId = "", inHand = false): Spot[] {
  return cards.map(({ code }, place) => {
    const equalsBefore = cards.slice(0, place).filter((card) => card.code === code).length;
    return { code, inHand, key: `${zoneId} ${code} ${equalsBefore}` };
  });
}

/** The top card of a stack, if that lies face up. */
export function topOf({ layout, cards }: Zone): Card | undefined {
  return layout === ZoneLayout.STACK && cards.every((card) => card.code) ? cards.at(-1) : undefined;
}
