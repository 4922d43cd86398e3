import { CardhallError } from "@cardhall/client";
import { useState } from "preact/hooks";
import { replays } from "../api/clients";
import { explain } from "../api/errors";
import { go, link } from "../page/route";
import { useTitle } from "../page/title";
import { t } from "../words/language";
import { MAX_FILE_BYTES, pack, PACKED } from "./packing";

async function open(file: File): Promise<void> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error(t("It is over 1 MB. The command “cardhall replay” reads larger records."));
  const value = new Uint8Array(await file.arrayBuffer());
  await replays.listPositions({ source: { form: { case: "file", value } }, pageSize: 1 });
  go(link("replay", PACKED, { name: file.name.replace(/\.json$/i, ""), record: await pack(file) }));
}

interface Problem {
  file: string;
  error: unknown;
}

/** Whoever wrote the file needs the server's own words, which name the line or the move. */
function Refusal({ file, error }: Problem) {
  const isFaulty = error instanceof CardhallError && error.code === "invalid_argument";
  return (
    <div class="refusal">
      {t("{file} is no record that can be replayed here.", { file })}{" "}
      {isFaulty ? (
        <details>
          <summary>{t("Technical details, in English")}</summary>
          <p lang="en">{error.message}</p>
        </details>
      ) : (
        explain(error)
      )}
    </div>
  );
}

export function OpenRecord() {
  const [problem, setProblem] = useState<Problem | undefined>(undefined);
  useTitle(t("Open a record"));
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    input.value = "";
    if (file) open(file).catch((error: unknown) => setProblem({ file: file.name, error }));
  };
  return (
    <main class="page narrow">
      <h1>{t("Open a record")}</h1>
      <p class="lead">
        {t("Step through a match from its record file, and check its shuffle. The server keeps no copy.")}
      </p>
      <div class="box stack">
        <label class="field">
          {t("Record file")}
          <input type="file" onChange={onChange} />
        </label>
        <div role="alert">{problem && <Refusal {...problem} />}</div>
      </div>
    </main>
  );
}
