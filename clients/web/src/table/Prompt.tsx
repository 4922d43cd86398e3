import type { View } from "@cardhall/client";
import { t, tRich } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { Words } from "../words/Words";

/** Who is to move, and what they are to do. */
export function Prompt({ view }: { view: View }) {
  const { names } = useSpeaker();
  if (view.toAct === undefined) return null;
  const task = <Words phrase={view.prompt} within />;
  if (view.toAct === view.seat) return <>{[<b>{t("Your turn")}: </b>, task]}</>;
  return <>{tRich("{name} is to {task}", { name: <bdi>{names[view.toAct]}</bdi>, task })}</>;
}
