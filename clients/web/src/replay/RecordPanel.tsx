import { explain } from "../api/errors";
import { ShareLink } from "../page/controls";
import { t, tIn } from "../words/language";
import type { Outcome, Verdict } from "./checks";
import type { Loaded } from "./loading";
import { PACKED } from "./packing";

const MARKS: Record<Outcome, [sign: string, meaning: string]> = {
  holds: ["✓", tIn("a check", "Passed")],
  unknown: ["?", tIn("a check", "Not checked")],
  fails: ["✕", tIn("a check", "Failed")],
};

export function VerdictBadge({ verdict: { outcome, checks } }: { verdict: Verdict }) {
  const isPartly = checks.some((check) => check.outcome === "holds");
  const text = {
    holds: t("Shuffle verified"),
    fails: t("Check failed"),
    unknown: isPartly ? t("Partly checked") : tIn("a record", "Not checked"),
  }[outcome];
  return (
    <span class={`badge verdict ${outcome === "holds" ? "good" : outcome}`} title={text}>
      <span aria-hidden="true">{MARKS[outcome][0]}</span> <span class="words">{text}</span>
    </span>
  );
}

function Checks({ verdict: { checks, commitment } }: { verdict: Verdict }) {
  return (
    <>
      {commitment && (
        <p>
          {t("The commitment is a fingerprint of the shuffle, which a table publishes before it deals:")}
          <code class="commitment">{commitment}</code>
        </p>
      )}
      <ul class="checks">
        {checks.map(({ outcome, text, detail }) => (
          <li class={outcome}>
            <b role="img" aria-label={MARKS[outcome][1]}>
              {MARKS[outcome][0]}
            </b>
            <span>
              {text} {detail && <small lang="en">{detail}</small>}
            </span>
          </li>
        ))}
      </ul>
    </>
  );
}

function save({ source: { form }, text }: Loaded, name: string): void {
  const content = form.case === "file" ? new Uint8Array(form.value) : text;
  const href = URL.createObjectURL(new Blob([content], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${name}.json` }).click();
  URL.revokeObjectURL(href);
}

interface Props {
  loaded: Loaded;
  game: string;
  url: string;
  verdict: { value?: Verdict; error?: unknown };
}

export function RecordPanel({ loaded, game, url, verdict: { value, error } }: Props) {
  return (
    <div class="scrolls stack" tabIndex={0}>
      <ShareLink label={t("Link to this position")} url={url} />
      {loaded.shared.id === PACKED && <small class="quiet">{t("The link holds the whole record.")}</small>}
      <button onClick={() => save(loaded, loaded.name || game)}>{t("Save the record")}</button>
      <h2>{t("What was checked")}</h2>
      {value ? <Checks verdict={value} /> : <p>{error ? explain(error) : t("Checking…")}</p>}
    </div>
  );
}
