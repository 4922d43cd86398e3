// What can be told of a record: by the server's check, and by what this browser noted as it sat down.
import type { Record as TableRecord } from "@cardhall/client";
import { replays, tables } from "../api/clients";
import { pledges } from "../api/seating";
import { t } from "../words/language";
import type { Loaded } from "./loading";

export type Outcome = "holds" | "unknown" | "fails";

export interface Check {
  outcome: Outcome;
  text: string;
  /** The server's own words, in English. */
  detail?: string;
}

export interface Verdict {
  /** The worst of the checks. */
  outcome: Outcome;
  checks: Check[];
  commitment: string;
}

type Claims = Partial<Record<keyof TableRecord, unknown>>;

/** What a record file says, as far as a plain reading finds it. */
function claimsOf(text: string): Claims {
  try {
    const file = JSON.parse(text) as { record?: object };
    const fields = Object.keys(file).length === 1 && file.record ? file.record : file;
    return Object.fromEntries(Object.entries(fields).map(([key, value]) => [key.toLowerCase(), value]));
  } catch {
    return {};
  }
}

function listIn(claim: unknown): unknown[] {
  return Array.isArray(claim) ? claim : [];
}

function isAlike(claim: unknown, known: unknown): boolean {
  const plain = (value: unknown) =>
    JSON.stringify(value ?? [])
      .toLowerCase()
      .replace(/\s/g, "");
  return plain(claim) === plain(known);
}

async function againstTable(claims: Claims, tableId: string | undefined): Promise<Check> {
  const record = tableId && (await tables.getRecord({ tableId }).catch(() => undefined))?.record;
  if (!record) {
    const text = t(
      "The commitment does not cover the moves or the names. A move may have been changed for another legal one.",
    );
    return { outcome: "unknown", text };
  }
  const moves = listIn(claims.moves);
  const changed = [...record.moves, undefined].findIndex((move, place) => !isAlike(moves[place], move));
  if (changed >= 0) {
    const text = t("Move {number} differs from the server’s record of this match.", { number: changed + 1 });
    return { outcome: "fails", text };
  }
  return (["game", "scores", "winners"] as const).every((key) => isAlike(claims[key], record[key]))
    ? {
        outcome: "holds",
        text: t("The moves are those in the server’s record of this match. Names are not compared."),
      }
    : { outcome: "fails", text: t("The result differs from the server’s record of this match.") };
}

function againstNote(
  note: { commitment: string; entropy: string } | undefined,
  commitment: string,
  entropy: unknown[],
): Check {
  if (!note) {
    const text = t(
      "This browser noted no such commitment before the match, and anyone can make one up. Compare it with one that a player noted.",
    );
    return { outcome: "unknown", text };
  }
  if (note.commitment !== commitment) {
    const text = t("It is not the commitment that this browser noted, which is {commitment}.", note);
    return { outcome: "fails", text };
  }
  return entropy.includes(note.entropy)
    ? {
        outcome: "holds",
        text: t("It is the commitment that this browser saw, and the shuffles took in its randomness."),
      }
    : { outcome: "fails", text: t("The shuffles lack the randomness that this browser added.") };
}

export async function verdictOn({ source, text, tableId }: Loaded): Promise<Verdict> {
  const { verified, problem } = await replays.checkRecord({ source });
  const claims = claimsOf(text);
  const commitment =
    typeof claims.commitment === "string" ? claims.commitment.trim().toLowerCase().slice(0, 64) : "";
  if (!verified && !commitment) {
    const text = t("The record has no commitment, so its shuffle cannot be checked.");
    return { outcome: "unknown", checks: [{ outcome: "unknown", text }], commitment };
  }
  const entropy = listIn(claims.entropy);
  const note = pledges.value.find((each) =>
    tableId ? each.tableId === tableId : each.commitment === commitment || entropy.includes(each.entropy),
  );
  const checks: Check[] = [
    verified
      ? {
          outcome: "holds",
          text: t("Every pack follows from the commitment, and the moves are legal and lead to the result."),
        }
      : {
          outcome: "fails",
          text: t("The record does not pass the check of its packs, moves and result."),
          detail: problem,
        },
    againstNote(note, commitment, entropy),
    tableId
      ? { outcome: "holds", text: t("The moves come from the server’s own record of this match.") }
      : await againstTable(claims, note?.tableId),
  ];
  const outcomes = checks.map((check) => check.outcome);
  const outcome = (["fails", "unknown"] as const).find((each) => outcomes.includes(each)) ?? "holds";
  return { outcome, checks, commitment };
}
