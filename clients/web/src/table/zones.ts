// A view's zones, and what events make of them. The page needs that only to show the steps between two views.
import { create } from "@bufbuild/protobuf";
import {
  type Card,
  CardSchema,
  type Game,
  type Moved,
  type Shown,
  type View,
  type Zone,
  ZoneLayout,
  ZoneRole,
  ZoneSchema,
} from "@cardhall/client";
import { identify } from "../cards/faces";

export function kindOf(zoneId: string): string {
  return zoneId.split("/")[0]!.replace(/\.\d+$/, "");
}

export function ownerOf(zoneId: string): number | undefined {
  const owner = zoneId.split("/")[1];
  return owner === undefined ? undefined : Number(owner);
}

export function cardsIn(view: View, role: ZoneRole, owner?: number): Card[] {
  return view.zones
    .filter((zone) => zone.role === role && zone.owner === owner)
    .flatMap((zone) => zone.cards);
}

export function zoneOf(zones: Zone[], id: string, game: Game): Zone {
  const kind = game.zones.find(({ name }) => name === kindOf(id));
  const empty = { id, role: kind?.role, layout: kind?.layout, owner: ownerOf(id) };
  return zones.find((zone) => zone.id === id) ?? create(ZoneSchema, empty);
}

function withCards(zones: Zone[], zone: Zone, cards: Card[]): Zone[] {
  const changed = { ...zone, cards };
  return zones.includes(zone) ? zones.map((each) => (each === zone ? changed : each)) : [...zones, changed];
}

/** Where a card that comes to light was lying: face up, or as a back that fits it. */
function placeOf(code: string, cards: Card[]): number {
  const { suit } = identify(code);
  const places = [
    cards.findLastIndex((card) => card.code === code),
    cards.findIndex((card) => !card.code && card.suit === suit),
    cards.findIndex((card) => !card.code),
  ];
  return places.find((place) => place >= 0) ?? cards.length;
}

export function afterMove(zones: Zone[], moved: Moved, game: Game): Zone[] {
  const [source, target] = [zoneOf(zones, moved.source, game), zoneOf(zones, moved.target, game)];
  const backs = (count: number) => Array.from({ length: Math.max(0, count) }, () => create(CardSchema));
  let left = [...source.cards];
  let moving = moved.cards.map((code) => {
    left.splice(placeOf(code, left), 1);
    const playedBy = target.role === ZoneRole.TRICK ? source.owner : undefined;
    return create(CardSchema, { code, ...identify(code), playedBy, marks: moved.mark ? [moved.mark] : [] });
  });
  if (!moving.length) {
    [moving, left] =
      moved.size === left.length ? [left, []] : [backs(moved.size), backs(left.length - moved.size)];
  }
  const hasTop = game.zones.find(({ name }) => name === kindOf(target.id))?.hasTop;
  if (target.layout === ZoneLayout.STACK && !hasTop) moving = backs(moved.size);
  return withCards(withCards(zones, source, left), target, [...target.cards, ...moving]);
}

export function afterShowing(zones: Zone[], shown: Shown, game: Game): Zone[] {
  const zone = zoneOf(zones, shown.zone, game);
  const cards = [...zone.cards];
  const rest = [...cards]; // so that two equal cards get two places
  for (const code of shown.cards) {
    const place = placeOf(code, rest);
    rest[place] = create(CardSchema, { code: "taken" });
    cards[place] = { ...(cards[place] ?? create(CardSchema)), code, ...identify(code) };
  }
  return withCards(zones, zone, cards);
}

/** A view always has its trick, though it be empty. Without one, the cards before a seat are its main cards. */
export function hasTricks(view: View): boolean {
  return view.zones.some((zone) => zone.role === ZoneRole.TRICK);
}
