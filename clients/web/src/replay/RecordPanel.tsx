import { toJsonString } from "@bufbuild/protobuf";
import { type CheckRecordResponse, RecordSchema, type RecordSource } from "@cardhall/client";
import { pledges } from "../api/seating";
import { ShareLink } from "../page/controls";

export interface Verdict {
  holds: boolean;
  text: string;
}

/** The server's check, held against what this browser saw and added as it sat down. */
export function verdictOf(check: CheckRecordResponse, { form }: RecordSource, tableId: string): Verdict {
  if (!check.verified) return { holds: false, text: `The record is not verified: ${check.problem}.` };
  const text = "Every pack follows from the table’s commitment, and the moves lead to the result.";
  const pledge = pledges.value.find((each) => each.tableId === tableId);
  if (!pledge || form.case !== "record") return { holds: true, text };
  return pledge.commitment === form.value.commitment && form.value.entropy.includes(pledge.entropy)
    ? {
        holds: true,
        text: `${text} It is the commitment that this browser saw, and the shuffles took in its randomness.`,
      }
    : {
        holds: false,
        text: "The record lacks the commitment that this browser saw, or the randomness that it added.",
      };
}

function save({ form }: RecordSource, name: string): void {
  const content =
    form.case === "record"
      ? toJsonString(RecordSchema, form.value, { prettySpaces: 1, alwaysEmitImplicit: true })
      : new TextDecoder().decode(form.value);
  const href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
  URL.revokeObjectURL(href);
}

export function RecordPanel(props: { source: RecordSource; name: string; url: string; verdict?: Verdict }) {
  return (
    <div class="scrolls stack">
      <h2>The shuffle</h2>
      <p>{props.verdict?.text ?? "Checking…"}</p>
      <ShareLink label="Link to this position" url={props.url} />
      <button onClick={() => save(props.source, props.name)}>Save the record</button>
    </div>
  );
}
