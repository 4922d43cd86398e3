import type { Card } from "@cardhall/client";
import { CardArt, describe } from "../cards/CardArt";
import { t } from "../words/language";
import { useSpeaker } from "../words/speaker";
import type { Handling, Spot, Standing } from "./spots";

function labelOf(card: string, standing: Standing): string {
  if (standing === "playable") return t("{card}, playable", { card });
  return standing === "barred" ? t("{card}, not allowed", { card }) : card;
}

interface Props {
  card: Card;
  spot: Spot;
  handling: Handling;
  tabIndex?: number;
  onFocus?: () => void;
}

export function CardButton({ card, spot, handling, ...focus }: Props) {
  const standing = handling.standingOf(spot);
  return (
    <button
      class={`card-button ${standing} ${handling.hinted.includes(card.code) ? "hinted" : ""}`}
      aria-label={labelOf(describe(useSpeaker().face, card), standing)}
      aria-pressed={handling.isPicked(spot) || undefined}
      onClick={() => handling.onTap(spot)}
      {...focus}
    >
      <CardArt card={card} />
    </button>
  );
}
