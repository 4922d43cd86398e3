// A player's own data, and the page that is all that a banned player sees.
import { useState } from "preact/hooks";
import { moderation, players, token } from "../api/clients";
import { downloadData } from "../api/download";
import { explain } from "../api/errors";
import { useAnswer } from "../api/hooks";
import { Confirmed } from "../page/controls";
import { useTitle } from "../page/title";
import { t } from "../words/language";
import { termsOf } from "./sanctions";

async function deleteAccount(): Promise<void> {
  await players.deleteSelf({});
  token.set("");
  location.replace(location.pathname);
}

export function OwnData() {
  const [refusal, setRefusal] = useState("");
  const run = (action: () => Promise<void>) => () => {
    setRefusal("");
    action().catch((error) => setRefusal(explain(error)));
  };
  return (
    <div class="buttons own-data">
      <button type="button" onClick={run(() => downloadData(moderation))}>
        {t("Download my data")}
      </button>
      <Confirmed
        label={t("Delete my account")}
        question={t("Delete your name, ratings and chat for good?")}
        onConfirm={run(deleteAccount)}
      />
      {refusal && (
        <p class="refusal" role="alert">
          {refusal}
        </p>
      )}
    </div>
  );
}

export function Banned() {
  const ban = useAnswer(() => moderation.getSanctions({}), []).value?.ban;
  useTitle(t("You are banned"));
  return (
    <main class="page narrow dead-end">
      <h1>{t("You are banned")}</h1>
      <p role="alert">
        {t("Whoever runs this server has banned you.")} {ban && termsOf(ban)}
      </p>
      <button class="primary" onClick={() => location.reload()}>
        {t("Try again")}
      </button>
      <OwnData />
    </main>
  );
}
