// Fills in the catalogue's sentences. A translation would only need another catalogue.
import type { Argument, Phrase } from "@cardhall/client";
import type { ComponentChild } from "preact";
import { hall } from "../api/hall";
import { CardChip, SuitChip } from "../cards/Chips";
import { oneOfSuit, rankIndex, rankName } from "../cards/faces";
import { type Speaker, useSpeaker } from "./speaker";
import { capital, spaced } from "./text";

function between(parts: ComponentChild[], separator: string): ComponentChild[] {
  return parts.flatMap((part, place) => (place ? [separator, part] : [part]));
}

function write({ value }: Argument, hint: string, speaker: Speaker): ComponentChild[] {
  const name = (seat: number) => <bdi>{speaker.names[seat] ?? `seat ${seat}`}</bdi>;
  const chip = (code: string) => <CardChip code={code} />;
  switch (value.case) {
    case "seat":
      return [name(value.value)];
    case "seats":
      return between(value.value.seats.map(name), " and ");
    case "card":
      return [value.value ? chip(value.value) : "a card"];
    case "cards":
      return value.value.codes.length ? between(value.value.codes.map(chip), " ") : ["cards"];
    case "suit":
      return [hint === "a_suit" ? oneOfSuit(speaker.face, value.value) : <SuitChip suit={value.value} />];
    case "rank":
      return [rankName(speaker.face, value.value)];
    case "ranks":
      return [value.value.codes.map((rank) => rankIndex(speaker.face, rank)).join(" ")];
    case "phrase":
      return fill(value.value, speaker);
    default:
      return [String(value.value ?? "")];
  }
}

function fill(phrase: Phrase, speaker: Speaker, subject?: number): ComponentChild[] {
  let sentence = hall.sentences.get(phrase.key)?.text ?? spaced(phrase.key.split(".").at(-1) ?? "");
  const argument = (name?: string) => phrase.arguments.find((each) => each.name === name);
  if (subject !== undefined && argument("seat")?.value.value === subject) {
    sentence = sentence.replace(/^\{seat\} /, "");
  }
  return sentence.split(/\{(.*?)\}/).flatMap((piece, place) => {
    if (place % 2 === 0) return piece ? [piece] : [];
    const [name, hint = ""] = piece.split(":");
    const found = argument(name);
    return found ? write(found, hint, speaker) : [];
  });
}

interface Props {
  phrase: Phrase | undefined;
  /** A seat whose name stands beside the sentence already, and is left off its start. */
  subject?: number;
  /** True to go on with a sentence, and so start without a capital. */
  within?: boolean;
}

export function Words({ phrase, subject, within }: Props) {
  const speaker = useSpeaker();
  const [first, ...rest] = phrase ? fill(phrase, speaker, subject) : [];
  return <>{[typeof first === "string" && !within ? capital(first) : first, ...rest]}</>;
}

/** The number of the rule that a phrase cites, which opens the rulebook there. */
export function Citation({ phrase }: { phrase: Phrase | undefined }) {
  const { showRule } = useSpeaker();
  if (!phrase?.rule || !showRule) return null;
  return (
    <button class="citation" aria-label={`Rule ${phrase.rule}`} onClick={() => showRule(phrase.rule)}>
      {phrase.rule}
    </button>
  );
}
