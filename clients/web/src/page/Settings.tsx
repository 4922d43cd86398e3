import { useState } from "preact/hooks";
import { allowNotifications, canNotify, wantsNotifications } from "../alerts/notifications";
import { explain } from "../api/errors";
import { isOpen } from "../api/hall";
import { rename } from "../api/session";
import { FACES } from "../cards/faces";
import { OwnData } from "../moderation/Account";
import { BlockedPlayers } from "../moderation/Players";
import { chosenLanguage, LANGUAGES, t, tIn } from "../words/language";
import { Checkbox, Dialog, Form, Select, TextField } from "./controls";
import { MutedPlayers } from "./MutedPlayers";
import { chosenFace, pace, type PACES, theme } from "./preferences";

const FACE_NAMES: Record<string, string> = {
  french: tIn("cards", "French"),
  italian: tIn("cards", "Italian"),
  swiss: tIn("cards", "Swiss"),
  damjanicus: tIn("cards", "Damjanicus"),
  satire: tIn("cards", "Satire"),
};

const PACE_NAMES: [keyof typeof PACES, string][] = [
  ["relaxed", tIn("pace", "Relaxed")],
  ["normal", tIn("pace", "Normal")],
  ["brisk", tIn("pace", "Brisk")],
  ["instant", tIn("pace", "Instant")],
];

function Notifications() {
  const [isBlocked, setBlocked] = useState(false);
  const choose = async (wanted: boolean) => {
    wantsNotifications.set(wanted);
    setBlocked(wanted && !(await allowNotifications()));
  };
  return (
    <div>
      <Checkbox
        label={t("Notify me while this tab is hidden")}
        value={wantsNotifications.use()}
        onChange={(wanted) => void choose(wanted)}
      />
      {isBlocked && (
        <small role="alert">{t("Your browser does not allow notifications from this site.")}</small>
      )}
    </div>
  );
}

export function Settings(props: { name: string; onClose: () => void }) {
  const [name, setName] = useState(props.name);
  const [refusal, setRefusal] = useState("");
  const saveName = (next: () => void) => void rename(name).then(next, (error) => setRefusal(explain(error)));
  return (
    <Dialog title={t("Settings")} onClose={props.onClose}>
      <Form class="stack settings" onSubmit={() => saveName(props.onClose)}>
        {isOpen("Rename") && <TextField label={t("Your name")} value={name} onChange={setName} />}
        {refusal && (
          <p class="refusal" role="alert">
            {refusal}
          </p>
        )}
        <div>
          <Select
            label={t("Language")}
            value={chosenLanguage.use()}
            options={[["", t("As the browser has it")], ...Object.entries(LANGUAGES)]}
            onChange={(code) => saveName(() => chosenLanguage.set(code))}
          />
          <small class="quiet">{t("The translations were made by a language model.")}</small>
        </div>
        <Select
          label={t("Cards")}
          value={chosenFace.use()}
          options={[
            ["", t("As the game has them")],
            ...Object.keys(FACES).map((face) => [face, FACE_NAMES[face] ?? face] as const),
          ]}
          onChange={(face) => chosenFace.set(face)}
        />
        <Select
          label={t("Pace")}
          value={pace.use()}
          options={PACE_NAMES}
          onChange={(chosen) => pace.set(chosen)}
        />
        <Select
          label={t("Theme")}
          value={theme.use()}
          options={[
            ["", t("As the system has it")],
            ["light", tIn("theme", "Light")],
            ["dark", tIn("theme", "Dark")],
          ]}
          onChange={(chosen) => theme.set(chosen)}
        />
        {canNotify && <Notifications />}
        <MutedPlayers />
        <BlockedPlayers />
        <details class="muted">
          <summary>{t("Your data")}</summary>
          <OwnData />
        </details>
        <button class="primary">{t("Done")}</button>
      </Form>
    </Dialog>
  );
}
