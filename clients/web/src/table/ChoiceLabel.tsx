import type { Choice, MoveForm } from "@cardhall/client";
import type { ComponentChild } from "preact";
import { CardChip, SuitChip } from "../cards/Chips";
import { rankIndex } from "../cards/faces";
import { filled } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { capital } from "../words/text";
import { formOf, verbLabel } from "./offers";

/** A choice, with an amount if it stands for a range. */
export interface Pick {
  choice: Partial<Choice>;
  amount?: number;
}

/** A choice in words. Under a heading that has its verb, that is left out. */
export function ChoiceLabel({ choice, amount, headed, form }: Pick & { headed?: boolean; form?: MoveForm }) {
  const { names, face, game } = useSpeaker();
  const { verb = "", cards = [], targets = [], suit, rank, seat, number } = choice;
  const chips = (codes: string[]) =>
    codes[0] && codes.flatMap((code, place) => [place > 0 && " ", <CardChip code={code} />]);
  const values: Record<string, ComponentChild> = {
    card: chips(cards),
    cards: chips(cards),
    targets: chips(targets),
    suit: suit && <SuitChip suit={suit} />,
    rank: rank && rankIndex(face, rank),
    other: seat !== undefined && <bdi>{names[seat]}</bdi>,
    amount: (amount ?? number)?.toString(),
  };
  const rest = filled((form ?? formOf(game, choice))?.restLabel ?? "", (name) => values[name] || "…");
  return <>{headed && rest.length ? rest : [capital(verbLabel(game, verb)), rest.length > 0 && " ", rest]}</>;
}
