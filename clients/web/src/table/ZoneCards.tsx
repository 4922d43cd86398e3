import { type Card, type View, type Zone, ZoneLayout, ZoneRole } from "@cardhall/client";
import { CardArt } from "../cards/CardArt";
import { sorted } from "../cards/order";
import { tCount } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { CardButton } from "./CardButton";
import { HandSum, handOf } from "./HandSum";
import { spotsOf, tableHandling, topOf } from "./spots";
import { kindOf } from "./zones";

const MAX_BACKS = 5;

/** With `zoneId`, its cards can be tapped while a move names them. */
export function Fan({ cards, zoneId }: { cards: Card[]; zoneId?: string }) {
  const handling = tableHandling.use();
  const spots = spotsOf(cards, zoneId);
  return (
    <div class="fan">
      {cards.map((card, place) => {
        const spot = spots[place]!;
        return zoneId && handling && handling.standingOf(spot) !== "idle" ? (
          <CardButton key={spot.key} {...{ card, spot, handling }} />
        ) : (
          <CardArt key={spot.key} card={card} />
        );
      })}
    </div>
  );
}

/** Backs that say nothing. Many are drawn as a pile with their number. */
function Backs({ cards, stacked }: { cards: Card[]; stacked: boolean }) {
  const piled = stacked || cards.length > MAX_BACKS;
  return (
    <div class={`backs ${piled ? "pile" : ""}`} aria-hidden="true">
      <Fan cards={cards.slice(0, stacked ? 2 : MAX_BACKS)} />
      {piled && <b>{cards.length}</b>}
    </div>
  );
}

/** Any zone but the trick and the viewer's hand. */
export function ZoneCards({ zone, view }: { zone: Zone; view: View }) {
  const { id, cards, layout } = zone;
  const { game } = useSpeaker();
  const isHand = zone.role === ZoneRole.HAND || handOf(zone, view, game?.counting).length > 0;
  const name = game?.zones.find((kind) => kind.name === kindOf(id))?.label ?? "";
  const label = tCount(cards.length, "{name}: {count} card", "{name}: {count} cards", { name });
  const blank = cards.filter((card) => !card.suit);
  const apart = blank.length === cards.length || (blank.length > MAX_BACKS && layout !== ZoneLayout.ROW);
  const top = topOf(zone);
  const spread = top ? [top] : apart ? cards.filter((card) => card.suit) : cards;
  const shape = top ? `topped ${cards.length > 1 ? "deep" : ""}` : layout === ZoneLayout.FAN ? "fanned" : "";
  return (
    <div class={`zone ${shape}`} data-zone={id} role="group" aria-label={label}>
      <div class="zones">
        {spread.length > 0 && (
          <Fan cards={layout === ZoneLayout.FAN ? sorted(spread, view) : spread} zoneId={id} />
        )}
        {apart && <Backs cards={blank} stacked={layout === ZoneLayout.STACK} />}
        <HandSum zone={zone} view={view} />
      </div>
      {!isHand && <small aria-hidden="true">{name}</small>}
    </div>
  );
}
