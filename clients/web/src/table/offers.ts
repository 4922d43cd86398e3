// What a turn offers, sorted by how the page offers it.
import { type Choice, type Game, type MoveForm, type View, ZoneRole } from "@cardhall/client";
import { cardsIn } from "./zones";

export function formOf(game: Game | undefined, choice: Partial<Choice>): MoveForm | undefined {
  const { verb, kind = "", tail = "" } = choice;
  return game?.forms.find((form) => form.verb === verb && form.kind === kind && form.tail === tail);
}

export function verbLabel(game: Game | undefined, verb: string): string {
  return game?.forms.find((form) => form.verb === verb)?.verbLabel ?? verb;
}

/** Splits off the choices that take one card of the hand. The first of their verbs is the turn's chief one. */
export function offersOf(view: View, game: Game) {
  const held = cardsIn(view, ZoneRole.HAND, view.seat).map((card) => card.code);
  const byCard = view.choices.filter(
    ({ text, verb, cards }) => text === `${verb} ${cards[0]}` && held.includes(cards[0]!),
  );
  const cardVerbs = game.moves.flatMap((form) => /^(\w+) CARD$/.exec(form)?.[1] ?? []);
  const verbs = cardVerbs.filter((verb) => byCard.some((choice) => choice.verb === verb));
  // A card that can only be thrown away should not look like one that can be played.
  const isPlaying = cardsIn(view, ZoneRole.TRICK).length > 0 && cardVerbs.includes("play");
  return {
    verbs: isPlaying && verbs.length ? [...new Set(["play", ...verbs])] : verbs,
    fallback: cardVerbs.includes("play") ? "play" : cardVerbs[0],
    allowed: (code: string) => byCard.filter(({ cards }) => cards[0] === code).map(({ verb }) => verb),
    others: view.choices.filter((choice) => !byCard.includes(choice)),
  };
}
