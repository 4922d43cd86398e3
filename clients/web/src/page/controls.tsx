import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { t } from "../words/language";

interface SelectProps<T extends string | number> {
  label: string;
  value: T;
  options: readonly (readonly [T, string])[];
  onChange: (value: T) => void;
}

export function Select<T extends string | number>({ label, value, options, onChange }: SelectProps<T>) {
  const id = useId();
  return (
    <div class="field">
      <label for={id}>{label}</label>
      <select
        id={id}
        value={value}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex]![0])}
      >
        {options.map(([each, text]) => (
          <option value={each}>{text}</option>
        ))}
      </select>
    </div>
  );
}

interface InputProps<T> {
  label: string;
  value: T;
  onChange: (value: T) => void;
}

export function Checkbox({ label, value, onChange }: InputProps<boolean>) {
  return (
    <label class="check">
      <input type="checkbox" checked={value} onChange={(event) => onChange(event.currentTarget.checked)} />
      {label}
    </label>
  );
}

export function TextField({
  label,
  value,
  onChange,
  maxLength = 64,
}: InputProps<string> & { maxLength?: number }) {
  return (
    <label class="field">
      {label}
      <input value={value} maxLength={maxLength} onInput={(event) => onChange(event.currentTarget.value)} />
    </label>
  );
}

export function Dialog(props: { title: string; onClose: () => void; children: ComponentChildren }) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const shown = dialog.current;
    shown?.showModal();
    return () => {
      shown?.close();
      opener?.focus();
    };
  }, []);
  return (
    <dialog ref={dialog} aria-label={props.title} onClose={props.onClose}>
      <h2>{props.title}</h2>
      {props.children}
    </dialog>
  );
}

/** A button for what cannot be undone. */
export function Confirmed(props: { label: string; question: string; onConfirm: () => void }) {
  const [asking, setAsking] = useState(false);
  const close = () => setAsking(false);
  return (
    <>
      <button type="button" onClick={() => setAsking(true)}>
        {props.label}
      </button>
      {asking && (
        <Dialog title={props.question} onClose={close}>
          <div class="buttons">
            <button type="button" onClick={close}>
              {t("No")}
            </button>
            <button
              type="button"
              class="danger"
              onClick={() => {
                close();
                props.onConfirm();
              }}
            >
              {props.label}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

export function ShareLink({ label, url }: { label: string; url: string }) {
  const input = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState("");
  const copy = async () => {
    input.current?.select();
    try {
      await navigator.clipboard.writeText(url);
      setCopied(url);
    } catch {
      // Pages without TLS have no clipboard API.
      if (document.execCommand("copy")) setCopied(url);
    }
  };
  return (
    <div class="share">
      <label class="field">
        {label}
        <input ref={input} readOnly value={url} onFocus={(event) => event.currentTarget.select()} />
      </label>
      <button type="button" onClick={() => void copy()}>
        {copied === url ? t("Copied") : t("Copy")}
      </button>
    </div>
  );
}

export function Form(props: { class?: string; onSubmit: () => void; children: ComponentChildren }) {
  return (
    <form
      class={props.class}
      onSubmit={(event) => {
        event.preventDefault();
        props.onSubmit();
      }}
    >
      {props.children}
    </form>
  );
}
