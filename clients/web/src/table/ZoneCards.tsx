import { type Card, type View, type Zone, ZoneLayout, ZoneRole } from "@cardhall/client";
import { CardArt } from "../cards/CardArt";
import { sorted } from "../cards/order";
import { counted, spaced } from "../words/text";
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
  const name = spaced(kindOf(id));
  const blank = cards.filter((card) => !card.suit);
  const apart = blank.length === cards.length || (blank.length > MAX_BACKS && layout !== ZoneLayout.ROW);
  const spread = apart ? cards.filter((card) => card.suit) : cards;
  return (
    <div class="zone" data-zone={id} role="group" aria-label={`${name}: ${counted(cards.length, "card")}`}>
      <div class="zones">
        {spread.length > 0 && (
          <Fan cards={layout === ZoneLayout.FAN ? sorted(spread, view.rankOrders) : spread} />
        )}
        {apart && <Backs cards={blank} stacked={layout === ZoneLayout.STACK} />}
      </div>
      {zone.role !== ZoneRole.HAND && <small aria-hidden="true">{name.replace(/^cards /, "")}</small>}
    </div>
  );
}
