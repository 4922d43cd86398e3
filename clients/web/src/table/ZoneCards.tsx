import { type Card, type View, type Zone, ZoneLayout, ZoneRole } from "@cardhall/client";
import { CardArt } from "../cards/CardArt";
import { sorted } from "../cards/order";
import { tCount } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { HandSum, handOf } from "./HandSum";
import { kindOf } from "./zones";

const MAX_BACKS = 5;

export function Fan({ cards }: { cards: Card[] }) {
  return (
    <div class="fan">
      {cards.map((card, place) => (
        <CardArt key={card.code || place} card={card} />
      ))}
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
  const spread = apart ? cards.filter((card) => card.suit) : cards;
  return (
    <div class="zone" data-zone={id} role="group" aria-label={label}>
      <div class="zones">
        {spread.length > 0 && (
          <Fan cards={layout === ZoneLayout.FAN ? sorted(spread, view.rankOrders) : spread} />
        )}
        {apart && <Backs cards={blank} stacked={layout === ZoneLayout.STACK} />}
        <HandSum zone={zone} view={view} />
      </div>
      {!isHand && <small aria-hidden="true">{name}</small>}
    </div>
  );
}
