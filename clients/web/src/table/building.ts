// Moves that are built by tapping their cards, in the hand and on the table, in any order.
import { type Choice, type View, ZoneRole } from "@cardhall/client";
import { type Spot, topOf } from "./spots";

type Need = Pick<Spot, "code" | "inHand">;

export interface Build {
  choice: Choice;
  needs: Need[];
}

const NOT_TAPPED = [ZoneRole.TRICK, ZoneRole.LAST_TRICK, ZoneRole.WON];

/** Takes the first fitting card out of the list, and gives it. */
function take(from: Need[], code: string, inHand: boolean): Need | undefined {
  const place = from.findIndex((each) => each.code === code && each.inHand === inHand);
  return place < 0 ? undefined : from.splice(place, 1)[0];
}

/** The choices whose cards are all in sight. Cards are looked for in the hand first, and targets on the table. */
export function buildsOf(choices: Choice[], view: View): Build[] {
  const hand = view.zones.find(({ role, owner }) => role === ZoneRole.HAND && owner === view.seat);
  const inSight = view.zones
    .filter(({ role }) => !NOT_TAPPED.includes(role))
    .flatMap((zone) =>
      zone.cards
        .slice(zone !== hand && topOf(zone) ? -1 : 0)
        .map(({ code }) => ({ code, inHand: zone === hand })),
    );
  return choices.flatMap((choice) => {
    const left = [...inSight];
    const find = (inHand: boolean) => (code: string) => take(left, code, inHand) ?? take(left, code, !inHand);
    const needs = [...choice.cards.map(find(true)), ...choice.targets.map(find(false))];
    return needs.length && needs.every((need) => need !== undefined) ? [{ choice, needs }] : [];
  });
}

/** Those that have all the picked cards. */
export function fitting(builds: Build[], picked: Spot[]): Build[] {
  return builds.filter(({ needs }) => {
    const left = [...needs];
    return picked.every(({ code, inHand }) => take(left, code, inHand));
  });
}
