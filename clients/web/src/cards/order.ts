import { type Card, Suit, type View } from "@cardhall/client";

const SUITS = [
  Suit.JOKERS,
  Suit.TAROTS,
  Suit.HEARTS,
  Suit.SPADES,
  Suit.DIAMONDS,
  Suit.CLUBS,
  Suit.UNSPECIFIED,
];
const PLAIN_RANKS = "A K Q C J 10 9 8 7 6 5 4 3 2".split(" ");

/** First the cards that the game names. Then by suit in alternating colours, as the ranks run in this deal. */
export function sorted(cards: Card[], { rankOrders, cardOrder }: View): Card[] {
  const named = ({ code }: Card) => (cardOrder.includes(code) ? cardOrder.indexOf(code) : cardOrder.length);
  const depth = ({ code, suit, rank }: Card) => {
    if (!code) return 100;
    const stated = rankOrders.find((order) => order.suit === suit)?.ranks;
    return suit >= Suit.TAROTS && !stated ? -Number(rank) : (stated ?? PLAIN_RANKS).indexOf(rank);
  };
  return cards.toSorted(
    (a, b) => named(a) - named(b) || SUITS.indexOf(a.suit) - SUITS.indexOf(b.suit) || depth(a) - depth(b),
  );
}
