import { type Card } from "@v1/cards_pb";
import { type View, type Zone, ZoneLayout, ZoneRole } from "@v1/table_pb";
import { CardArt } from "../cards/CardArt";
import { sorted } from "../cards/order";
import { counted, spaced } from "../words/text";
import { kindOf } from "./zones";

const MAX_BACKS = 5;

export function Fan({ cards }: { cards: Card[] }) {
  return (
    <div class={`fan ${cards.length > 3 ? "many" : ""}`}>
      {cards.map((card, place) => (
        <CardArt key={card.code || place} card={card} />
      ))}
    </div>
  );
}

/** Any zone but the trick and the viewer's hand. Many backs that say nothing are drawn as a pile. */
export function ZoneCards({ zone, view }: { zone: Zone; view: View }) {
  const { id, cards, layout } = zone;
  const name = spaced(kindOf(id));
  const blank = cards.every((card) => !card.suit);
  const piled = blank && (layout === ZoneLayout.STACK || cards.length > MAX_BACKS);
  const shown = layout === ZoneLayout.FAN ? sorted(cards, view.rankOrders) : cards;
  return (
    <div class="zone" data-zone={id} role="group" aria-label={`${name}: ${counted(cards.length, "card")}`}>
      {blank ? (
        <div class={`backs ${piled ? "pile" : ""}`} aria-hidden="true">
          <Fan cards={piled ? cards.slice(0, layout === ZoneLayout.STACK ? 2 : MAX_BACKS) : cards} />
          {piled && <b>{cards.length}</b>}
        </div>
      ) : (
        <Fan cards={shown} />
      )}
      {zone.role !== ZoneRole.HAND && <small aria-hidden="true">{name.replace(/^cards /, "")}</small>}
    </div>
  );
}
