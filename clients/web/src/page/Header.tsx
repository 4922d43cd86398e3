import { useState } from "preact/hooks";
import { online } from "../api/clients";
import { useAction } from "../api/hooks";
import { me, rename } from "../api/session";
import { FACES } from "../cards/faces";
import { capital } from "../words/text";
import { Dialog, Form, Select, TextField } from "./controls";
import { chosenFace, pace, PACES, theme } from "./preferences";

export function Header() {
  const player = me.use();
  const [open, setOpen] = useState(false);
  return (
    <header class="top">
      <a class="brand" href="#/" aria-label="cardhall">
        <img src="icon.svg" alt="" width={26} height={26} />
        <span>cardhall</span>
      </a>
      <span role="status">{!online.use() && <span class="offline">Offline. Reconnecting…</span>}</span>
      {player && (
        <button class="plain who" aria-label={`${player.name}: settings`} onClick={() => setOpen(true)}>
          <span>{player.name}</span>
          <svg viewBox="0 0 20 20" width={18} height={18} aria-hidden="true">
            <path d="M2 5h16M2 10h16M2 15h16M7 3v4M13 8v4M6 13v4" stroke="currentColor" stroke-width={1.8} />
          </svg>
        </button>
      )}
      {player && open && <Settings name={player.name} onClose={() => setOpen(false)} />}
    </header>
  );
}

function named<T extends string>(values: T[]): [T, string][] {
  return values.map((value) => [value, capital(value)]);
}

function Settings(props: { name: string; onClose: () => void }) {
  const [name, setName] = useState(props.name);
  const { run, busy } = useAction();
  return (
    <Dialog title="Settings" onClose={props.onClose}>
      <Form class="stack" onSubmit={() => run(() => rename(name).then(props.onClose))}>
        <TextField label="Your name" value={name} onChange={setName} />
        <Select
          label="Cards"
          value={chosenFace.use()}
          options={[["", "As the game has them"], ...named(Object.keys(FACES))]}
          onChange={(face) => chosenFace.set(face)}
        />
        <Select
          label="Pace"
          value={pace.use()}
          options={named(Object.keys(PACES) as (keyof typeof PACES)[])}
          onChange={(chosen) => pace.set(chosen)}
        />
        <Select
          label="Theme"
          value={theme.use()}
          options={[["", "As the system has it"], ...named(["light", "dark"])]}
          onChange={(chosen) => theme.set(chosen)}
        />
        <button class="primary" disabled={busy}>
          Done
        </button>
      </Form>
    </Dialog>
  );
}
