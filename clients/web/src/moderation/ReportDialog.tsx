import { type ChatLine, type Player, ReportCause } from "@cardhall/client";
import { useState } from "preact/hooks";
import { moderation } from "../api/clients";
import { explain } from "../api/errors";
import { Checkbox, Dialog, Form, Select, TextField } from "../page/controls";
import { Store } from "../page/store";
import type { Place } from "../table/useTable";
import { t } from "../words/language";
import { setBlocked } from "./blocks";

interface Subject {
  player: Player;
  place: Place;
  line?: ChatLine;
}

/** Whom the player is reporting. The dialog outlives the line, which its author may have deleted meanwhile. */
export const reporting = new Store<Subject | undefined>(undefined);

const CAUSES = [
  [ReportCause.CHAT, t("What they said")],
  [ReportCause.NAME, t("Their name")],
  [ReportCause.CHEATING, t("Cheating")],
  [ReportCause.STALLING, t("Stalling, or spoiling the match")],
  [ReportCause.UNSPECIFIED, t("Something else")],
] as const;

const close = () => reporting.set(undefined);

function ReportForm({ player, place, line }: Subject) {
  const [cause, setCause] = useState<ReportCause>(ReportCause.CHAT);
  const [comment, setComment] = useState("");
  const [blocks, setBlocks] = useState(false);
  const [state, setState] = useState<{ busy?: boolean; sent?: boolean; refusal?: string }>({});
  const send = async () => {
    setState({ busy: true });
    await moderation.reportPlayer({ ...place, playerId: player.id, lineId: line?.id, cause, comment });
    if (blocks) await setBlocked(player, true);
    setState({ sent: true });
  };
  if (state.sent) {
    return (
      <Form class="stack" onSubmit={close}>
        <p role="status">{t("Thank you. Whoever runs this server has your report.")}</p>
        <button class="primary" ref={(button) => button?.focus()}>
          {t("Done")}
        </button>
      </Form>
    );
  }
  return (
    <Form class="stack" onSubmit={() => void send().catch((error) => setState({ refusal: explain(error) }))}>
      {line && (
        <p class="hint">
          <bdi>{line.text}</bdi>
        </p>
      )}
      <Select label={t("What is wrong?")} value={cause} options={CAUSES} onChange={setCause} />
      <TextField label={t("Anything to add?")} maxLength={500} value={comment} onChange={setComment} />
      <Checkbox
        label={t("Also block them, so that we do not meet again")}
        value={blocks}
        onChange={setBlocks}
      />
      {state.refusal && (
        <p class="refusal" role="alert">
          {state.refusal}
        </p>
      )}
      <div class="buttons">
        <button type="button" onClick={close}>
          {t("Cancel")}
        </button>
        <button class="primary" disabled={state.busy}>
          {t("Send the report")}
        </button>
      </div>
    </Form>
  );
}

export function ReportDialog() {
  const subject = reporting.use();
  if (!subject) return null;
  return (
    <Dialog title={t("Report {name}", { name: subject.player.name })} onClose={close}>
      <ReportForm {...subject} />
    </Dialog>
  );
}
