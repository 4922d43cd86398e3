import { type View, ZoneLayout, ZoneRole } from "@cardhall/client";
import { useState } from "preact/hooks";
import { CardArt } from "../cards/CardArt";
import { sorted } from "../cards/order";
import { t } from "../words/language";
import { CardButton } from "./CardButton";
import { HandSum } from "./HandSum";
import { SeatZones } from "./SeatPlate";
import { type Handling, spotsOf } from "./spots";
import { hasTricks } from "./zones";

/** The most cards in a row on a phone, a tablet and a desk. */
const ROW_LENGTHS = { "--narrow": 10, "--medium": 16, "--wide": 28 };
const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

/** The cards of the seat at the bottom. Arrow keys move within the hand. */
export function Hand({ view, handling }: { view: View; handling?: Handling }) {
  const [focused, setFocused] = useState("");
  const seat = view.seat ?? 0;
  const zone = view.zones.find(({ role, owner }) => role === ZoneRole.HAND && owner === seat);
  const cards = zone?.layout === ZoneLayout.FAN ? sorted(zone.cards, view) : (zone?.cards ?? []);
  const spots = spotsOf(cards, zone?.id, true);
  const rows = Object.entries(ROW_LENGTHS).map(([name, most]) => [
    name,
    Math.ceil(cards.length / Math.ceil(cards.length / most)),
  ]);
  const tabStop =
    spots.find((spot) => spot.key === focused) ??
    spots.find((spot) => handling?.standingOf(spot) === "playable") ??
    spots[0];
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
            const spot = spots[place]!;
            if (!handling || !card.code) return <CardArt key={spot.key} card={card} />;
            return (
              <CardButton
                key={spot.key}
                {...{ card, spot, handling }}
                tabIndex={spot === tabStop ? 0 : -1}
                onFocus={() => setFocused(spot.key)}
              />
            );
          })}
        </div>
      )}
      {zone && <HandSum zone={zone} view={view} />}
      {!hasTricks(view) && <SeatZones seat={seat} view={view} withHand={false} />}
    </div>
  );
}
