import { useState } from "preact/hooks";
import { isOpen } from "../api/hall";
import { useAction } from "../api/hooks";
import { me, rename } from "../api/session";
import { t } from "../words/language";
import { Form, TextField } from "./controls";

/** The player's name, and what they have typed over it. Only what was typed is saved. */
export function useName() {
  const [typed, setTyped] = useState<string | undefined>(undefined);
  const save = async () => {
    if (typed === undefined) return;
    await rename(typed);
    setTyped((latest) => (latest === typed ? undefined : latest));
  };
  const name = me.use()?.name ?? "";
  return { value: typed ?? name, onChange: setTyped, save };
}

/** Saves the name when the player leaves the field, or presses Enter. */
export function NameField({ value, onChange, save }: ReturnType<typeof useName>) {
  const { run } = useAction();
  if (!isOpen("Rename")) return null;
  return (
    <div onFocusOut={() => run(save)}>
      <Form onSubmit={() => run(save)}>
        <TextField label={t("Your name")} value={value} onChange={onChange} />
      </Form>
    </div>
  );
}
