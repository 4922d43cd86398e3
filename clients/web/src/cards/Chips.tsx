// Cards and suits within a sentence.
import { Suit } from "@cardhall/client";
import { t } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { cardIndex, cardName, identify, lookOf, type SuitLook } from "./faces";
import { SignArt } from "./SignArt";

function Mark({ look }: { look: SuitLook }) {
  return (
    <svg viewBox="0 0 100 100" aria-hidden="true">
      <SignArt sign={look.sign} x={50} y={50} size={100} />
    </svg>
  );
}

export function CardChip({ code }: { code: string }) {
  const { face } = useSpeaker();
  const card = identify(code);
  const look = lookOf(face, card.suit, card.rank);
  return (
    <span class="chip" role="img" aria-label={cardName(face, card)} style={{ color: look.colour }}>
      {card.suit === Suit.TAROTS && card.rank === "0" ? t("Fool") : cardIndex(face, card)}
      <Mark look={look} />
    </span>
  );
}

export function SuitChip({ suit }: { suit: Suit }) {
  const look = lookOf(useSpeaker().face, suit);
  return (
    <span class="chip" style={{ color: look.colour }}>
      <Mark look={look} />
      {look.name}
    </span>
  );
}
