// What a turn offers, sorted by how the page offers it.
import { type Choice, type Game, type MoveForm, type View, ZoneRole } from "@cardhall/client";
import { buildsOf } from "./building";
import { cardsIn } from "./zones";

function hasArgumentsOf({ pattern }: MoveForm, choice: Partial<Choice>): boolean {
  const words = pattern.split(" ");
  const groups = words.filter((word) => word === "CARD" || word === "CARDS");
  const sizes = [choice.cards?.length ?? 0, choice.targets?.length ?? 0].filter(Boolean);
  const given = {
    SUIT: Boolean(choice.suit),
    RANK: Boolean(choice.rank),
    SEAT: choice.seat !== undefined,
    N: (choice.amount ?? choice.number) !== undefined,
  };
  return (
    groups.length === sizes.length &&
    sizes.every((size, group) => size === 1 || groups[group] === "CARDS") &&
    (!choice.link || words.includes(choice.link)) &&
    Object.entries(given).every(([slot, isGiven]) => words.includes(slot) === isGiven)
  );
}

export function formOf(game: Game | undefined, choice: Partial<Choice>): MoveForm | undefined {
  const { verb, kind = "", tail = "" } = choice;
  const alike = game?.forms.filter((form) => form.verb === verb && form.kind === kind && form.tail === tail);
  return alike?.find((form) => hasArgumentsOf(form, choice)) ?? alike?.[0];
}

export function verbLabel(game: Game | undefined, verb: string): string {
  return game?.forms.find((form) => form.verb === verb)?.verbLabel ?? verb;
}

/**
 * Splits off the choices that take just one card of the hand, and those that are built from cards in sight.
 * The first verb of the former is the turn's chief one.
 */
export function offersOf(view: View, game: Game) {
  const held = cardsIn(view, ZoneRole.HAND, view.seat).map((card) => card.code);
  const byCard = view.choices.filter(
    ({ text, verb, cards }) => text === `${verb} ${cards[0]}` && held.includes(cards[0]!),
  );
  const cardVerbs = game.moves.flatMap((form) => /^(\w+) CARD$/.exec(form)?.[1] ?? []);
  const verbs = cardVerbs.filter((verb) => byCard.some((choice) => choice.verb === verb));
  // A card that can only be thrown away should not look like one that can be played.
  const isPlaying = cardsIn(view, ZoneRole.TRICK).length > 0 && cardVerbs.includes("play");
  const rest = view.choices.filter((choice) => !byCard.includes(choice));
  const builds = buildsOf(rest, view);
  // A verb that also has forms without cards keeps all its moves together on its button.
  const needsButton = (choice: Choice) =>
    !builds.some((build) => build.choice === choice) ||
    game.forms.some(({ verb, pattern }) => verb === choice.verb && !pattern.includes(" CARD"));
  return {
    builds,
    verbs: isPlaying && verbs.length ? [...new Set(["play", ...verbs])] : verbs,
    fallback: cardVerbs.includes("play") ? "play" : cardVerbs[0],
    allowed: (code: string) => byCard.filter(({ cards }) => cards[0] === code).map(({ verb }) => verb),
    others: rest.filter(needsButton),
  };
}
