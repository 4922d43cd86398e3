import { useState } from "preact/hooks";
import { replays } from "../api/clients";
import { explain } from "../api/errors";
import { go, link } from "../page/route";
import { useTitle } from "../page/title";
import { MAX_FILE_BYTES, pack, PACKED } from "./packing";

async function open(file: File): Promise<void> {
  if (file.size > MAX_FILE_BYTES)
    throw new Error("It is over 1 MB. The command cardhall replay reads larger records.");
  const value = new Uint8Array(await file.arrayBuffer());
  await replays.listPositions({ source: { form: { case: "file", value } }, pageSize: 1 });
  go(link("replay", PACKED, { record: await pack(file) }));
}

export function OpenRecord() {
  const [problem, setProblem] = useState("");
  useTitle("Open a record");
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }) => {
    const file = input.files?.[0];
    input.value = "";
    if (file)
      open(file).catch((error: unknown) =>
        setProblem(`${file.name} is no record that can be replayed here. ${explain(error)}`),
      );
  };
  return (
    <main class="page narrow">
      <h1>Open a record</h1>
      <p class="lead">
        Step through a match from its record file, and check its shuffle. The server keeps no copy.
      </p>
      <div class="box stack">
        <label class="field">
          Record file
          <input type="file" onChange={onChange} />
        </label>
        <div role="alert">{problem && <p class="refusal">{problem}</p>}</div>
      </div>
    </main>
  );
}
