import { CardhallError } from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { explain } from "../api/errors";
import { t } from "../words/language";
import { Store } from "./store";
import { useTitle } from "./title";

const TOAST_MS = 8000;
const WRONG_LINKS: Record<string, string> = {
  UNKNOWN_TABLE: t("There is no such table"),
  UNKNOWN_TOURNAMENT: t("There is no such tournament"),
};

export const toast = new Store("");

export function Toast() {
  const text = toast.use();
  useEffect(() => {
    const timer = setTimeout(() => toast.set(""), TOAST_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <div role="alert">
      {text && (
        <p class="toast">
          {text}
          <button class="plain" aria-label={t("Dismiss")} onClick={() => toast.set("")}>
            ×
          </button>
        </p>
      )}
    </div>
  );
}

export function DeadEnd({ title, children }: { title: string; children: ComponentChildren }) {
  useTitle(title);
  return (
    <main class="page narrow dead-end">
      <h1>{title}</h1>
      <p role="alert">{children}</p>
      <div class="buttons">
        <a class="button primary" href="#/">
          {t("To the lobby")}
        </a>
        <button onClick={() => location.reload()}>{t("Try again")}</button>
      </div>
    </main>
  );
}

/** Stands for a page that is loading, or that could not be loaded. */
export function Pending({ error }: { error?: unknown }) {
  if (!error) {
    return (
      <main class="page">
        <p class="loading">{t("Loading…")}</p>
      </main>
    );
  }
  const wrongLink = error instanceof CardhallError ? WRONG_LINKS[error.reason] : undefined;
  return (
    <DeadEnd title={wrongLink ?? t("This cannot be shown")}>
      {wrongLink ? t("The link may be cut short, or what it led to has been deleted.") : explain(error)}
    </DeadEnd>
  );
}
