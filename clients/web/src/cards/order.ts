import { type Card, type RankOrder, Suit } from "@cardhall/client";

const SUITS = [Suit.TAROTS, Suit.HEARTS, Suit.SPADES, Suit.DIAMONDS, Suit.CLUBS, Suit.UNSPECIFIED];
const PLAIN_RANKS = "A K Q C J 10 9 8 7 6 5 4 3 2".split(" ");

/** By suit in alternating colours, and within a suit from the top, as the ranks run in this deal. */
export function sorted(cards: Card[], orders: RankOrder[]): Card[] {
  const depth = ({ code, suit, rank }: Card) => {
    if (!code) return 100;
    const stated = orders.find((order) => order.suit === suit)?.ranks;
    return suit === Suit.TAROTS && !stated ? -Number(rank) : (stated ?? PLAIN_RANKS).indexOf(rank);
  };
  return cards.toSorted((a, b) => SUITS.indexOf(a.suit) - SUITS.indexOf(b.suit) || depth(a) - depth(b));
}
