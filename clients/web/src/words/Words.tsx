// Fills in the catalogue's sentences.
import type { Argument, Phrase } from "@cardhall/client";
import type { ComponentChild } from "preact";
import { hall } from "../api/hall";
import { CardChip, SuitChip } from "../cards/Chips";
import { oneOfSuit, rankIndex, rankName } from "../cards/faces";
import { filled, language, listed, t } from "./language";
import { type Speaker, useSpeaker } from "./speaker";
import { capital } from "./text";

const plurals = new Intl.PluralRules(language);

function write({ value }: Argument, hint: string, speaker: Speaker): ComponentChild[] {
  const name = (seat: number) => <bdi>{speaker.names[seat] ?? t("seat {number}", { number: seat + 1 })}</bdi>;
  const chip = (code: string) => <CardChip code={code} />;
  switch (value.case) {
    case "seat":
      return [name(value.value)];
    case "seats":
      return listed(value.value.seats.map(name));
    case "card":
      return [value.value ? chip(value.value) : t("a card")];
    case "cards":
      return value.value.codes.length
        ? value.value.codes.flatMap((code) => [" ", chip(code)]).slice(1)
        : [t("cards")];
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
  const argument = (name?: string) => phrase.arguments.find((each) => each.name === name);
  const entry = hall.sentences.get(phrase.key);
  if (!entry) return [phrase.key.replace(/.*\./, "").replaceAll("_", " ")]; // of a game installed meanwhile
  const count = argument(entry.pluralArgument)?.value.value;
  let sentence = entry.pluralTexts[plurals.select(Number(count))] ?? entry.text;
  if (subject !== undefined && argument("seat")?.value.value === subject) {
    sentence = sentence.replace(/^\{seat\} /, "");
  }
  return filled(sentence, (piece) => {
    const [name, hint = ""] = piece.split(":");
    const found = argument(name);
    // The server counts a table's places from 0.
    if (name === "place" && phrase.key.startsWith("table.")) return [String(Number(found?.value.value) + 1)];
    return found ? write(found, hint, speaker) : [];
  }).flat();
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
    <button
      class="citation"
      aria-label={t("Rule {number}", { number: phrase.rule })}
      onClick={() => showRule(phrase.rule)}
    >
      {phrase.rule}
    </button>
  );
}
