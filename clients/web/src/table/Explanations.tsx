// What a move means: for a player who asks, and before one that stakes much.
import type { Choice, MoveForm } from "@cardhall/client";
import { useState } from "preact/hooks";
import { Dialog } from "../page/controls";
import { t } from "../words/language";
import { SpeakerContext, useSpeaker } from "../words/speaker";
import { capital } from "../words/text";
import { Citation } from "../words/Words";
import { ChoiceLabel, type Pick } from "./ChoiceLabel";
import { formOf } from "./offers";

export function explanationOf(form: MoveForm | undefined): string | undefined {
  return form?.about?.text ? capital(form.about.text).replace(/\.?$/, ".") : undefined;
}

/** A button that explains each kind of move among the choices. */
export function Explain({ choices }: { choices: Choice[] }) {
  const speaker = useSpeaker();
  const [open, setOpen] = useState(false);
  const forms = [...new Set(choices.flatMap((choice) => formOf(speaker.game, choice) ?? []))].filter(
    explanationOf,
  );
  const showRule = (rule: string) => {
    setOpen(false);
    speaker.showRule?.(rule);
  };
  if (!forms.length) return null;
  return (
    <>
      <button class="explain" aria-label={t("What the moves mean")} onClick={() => setOpen(true)}>
        ?
      </button>
      {open && (
        <Dialog title={t("What the moves mean")} onClose={() => setOpen(false)}>
          <SpeakerContext.Provider value={{ ...speaker, showRule }}>
            <dl class="explanations">
              {forms.map((form) => [
                <dt>
                  <ChoiceLabel choice={{ verb: form.verb }} form={form} />
                </dt>,
                <dd>
                  {explanationOf(form)} <Citation phrase={form.about} />
                </dd>,
              ])}
            </dl>
          </SpeakerContext.Provider>
          <div class="buttons">
            <button onClick={() => setOpen(false)}>{t("Close")}</button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function ConfirmMove(props: { pick: Pick; onConfirm: () => void; onClose: () => void }) {
  const form = formOf(useSpeaker().game, props.pick.choice);
  return (
    <Dialog title={t("This move stakes much")} onClose={props.onClose}>
      <p>{explanationOf(form)}</p>
      <div class="buttons">
        <button onClick={props.onClose}>{t("Back")}</button>
        <button class="primary" onClick={props.onConfirm}>
          <ChoiceLabel {...props.pick} />
        </button>
      </div>
    </Dialog>
  );
}
