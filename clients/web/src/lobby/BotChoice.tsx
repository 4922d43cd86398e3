import { hall } from "../api/hall";
import { Select } from "../page/controls";
import { kept } from "../page/store";
import { t } from "../words/language";
import { capital } from "../words/text";

const preferred = kept("bot", "");

/** The bot that the player chose last, and at first the strongest. */
export function chosenBot(): string {
  return (hall.botKinds.find(({ id }) => id === preferred.value) ?? hall.botKinds.at(-1))?.id ?? "search";
}

export function BotChoice() {
  preferred.use();
  return (
    <div>
      <Select
        label={t("Bots")}
        value={chosenBot()}
        options={hall.botKinds.map(({ id, name }) => [id, name] as const)}
        onChange={(id) => preferred.set(id)}
      />
      <small class="quiet">{capital(hall.botKinds.find(({ id }) => id === chosenBot())?.about ?? "")}</small>
    </div>
  );
}
