import { type Card, type View, ZoneLayout, ZoneRole } from "@cardhall/client";
import { useState } from "preact/hooks";
import { CardArt, describe } from "../cards/CardArt";
import { sorted } from "../cards/order";
import { t } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { HandSum } from "./HandSum";
import { SeatZones } from "./SeatPlate";
import { hasTricks } from "./zones";

/** The most cards in a row on a phone, a tablet and a desk. */
const ROW_LENGTHS = { "--narrow": 10, "--medium": 16, "--wide": 28 };
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** "open" is a card that some move takes, but not the turn's chief one. */
export type Standing = "playable" | "open" | "barred" | "idle";

export interface Handling {
  standingOf: (card: Card) => Standing;
  onTap: (card: Card) => void;
  chosen?: string;
  hinted?: string;
}

function labelOf(card: string, standing: Standing): string {
  if (standing === "playable") return t("{card}, playable", { card });
  return standing === "barred" ? t("{card}, not allowed", { card }) : card;
}

/** The cards of the seat at the bottom. Arrow keys move within the hand. */
export function Hand({ view, handling }: { view: View; handling?: Handling }) {
  const { face } = useSpeaker();
  const [focused, setFocused] = useState("");
  const seat = view.seat ?? 0;
  const zone = view.zones.find(({ role, owner }) => role === ZoneRole.HAND && owner === seat);
  const cards = zone?.layout === ZoneLayout.FAN ? sorted(zone.cards, view.rankOrders) : (zone?.cards ?? []);
  const rows = Object.entries(ROW_LENGTHS).map(([name, most]) => [
    name,
    Math.ceil(cards.length / Math.ceil(cards.length / most)),
  ]);
  const tabStop =
    cards.find((card) => card.code === focused) ??
    cards.find((card) => handling?.standingOf(card) === "playable") ??
    cards[0];
  const onKeyDown = (event: KeyboardEvent) => {
    const step = STEPS[event.key];
    if (!step || !handling) return;
    const buttons = [...(event.currentTarget as HTMLElement).querySelectorAll("button")];
    const place = buttons.indexOf(event.target as HTMLButtonElement) + step;
    buttons[Math.max(0, Math.min(buttons.length - 1, place))]?.focus();
    event.preventDefault();
  };
  return (
    <div class="holding">
      {cards.length > 0 && (
        <div
          class="hand"
          data-zone={zone?.id}
          role={handling ? "toolbar" : "group"}
          aria-label={handling ? t("Your hand") : t("Hand")}
          style={Object.fromEntries(rows) as Record<string, number>}
          onKeyDown={onKeyDown}
        >
          {cards.map((card, place) => {
            if (!handling || !card.code) return <CardArt key={card.code || place} card={card} />;
            const standing = handling.standingOf(card);
            return (
              <button
                key={card.code}
                class={`${standing} ${handling.hinted === card.code ? "hinted" : ""}`}
                aria-label={labelOf(describe(face, card), standing)}
                aria-pressed={handling.chosen === card.code || undefined}
                tabIndex={card === tabStop ? 0 : -1}
                onFocus={() => setFocused(card.code)}
                onClick={() => handling.onTap(card)}
              >
                <CardArt card={card} />
              </button>
            );
          })}
        </div>
      )}
      {zone && <HandSum zone={zone} view={view} />}
      {!hasTricks(view) && <SeatZones seat={seat} view={view} withHand={false} />}
    </div>
  );
}
