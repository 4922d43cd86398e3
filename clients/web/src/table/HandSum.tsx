import type { Card, Counting, View, Zone } from "@cardhall/client";
import { t } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { kindOf } from "./zones";

function sumOf(cards: Card[], { values, twoAces, aceBonus, target, modulus }: Counting): number {
  const aces = cards.filter(({ rank }) => rank === "A").length;
  if (twoAces && aces === 2 && cards.length === 2) return twoAces;
  const plain = cards.reduce((sum, { rank }) => sum + (values[rank] ?? 0), 0);
  const sum = aces && plain + aceBonus <= target ? plain + aceBonus : plain;
  return modulus ? sum % modulus : sum;
}

/** The zones that make up the hand of which this one is a part, if it is. */
export function handOf(zone: Zone, view: View, counting: Counting | undefined): Zone[] {
  if (!counting?.joinedZones.includes(kindOf(zone.id))) {
    return counting?.zones.includes(kindOf(zone.id)) ? [zone] : [];
  }
  return view.zones.filter(
    ({ id, owner, cards }) =>
      owner === zone.owner && cards.length && counting.joinedZones.includes(kindOf(id)),
  );
}

/** Stands beside the last zone of a hand, if the viewer sees all its cards. */
export function HandSum({ zone, view }: { zone: Zone; view: View }) {
  const counting = useSpeaker().game?.counting;
  const hand = handOf(zone, view, counting);
  const cards = hand.flatMap((each) => each.cards);
  if (!counting || hand.at(-1) !== zone || !cards.length || cards.some(({ code }) => !code)) return null;
  const sum = sumOf(cards, counting);
  const isBust = counting.target > 0 && sum > counting.target;
  return (
    <b class={`hand-sum ${isBust ? "bust" : ""}`} role="img" aria-label={t("Sum: {sum}", { sum })}>
      {sum}
    </b>
  );
}
