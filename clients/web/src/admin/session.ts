// The key with which the console is signed in. It is kept until the tab closes.
import { Cardhall, CardhallError, type Key, type Scope } from "@cardhall/client";
import { Store } from "../page/store";
import { capital } from "./words";

const KEPT_AS = "cardhall.console-key";

export const client = new Cardhall(new URL(".", location.href).href, { patienceMs: 3000 });
export const { chat, feed, games, host, moderation, ratings } = client;

export const key = new Store<Key | undefined>(undefined);
/** Rises with each change, so that what is shown is asked for again. */
export const changes = new Store(0);

export function refresh(): void {
  changes.set(changes.value + 1);
}

export function may(...scopes: Scope[]): boolean {
  return scopes.some((scope) => key.value?.scopes.includes(scope));
}

export async function signIn(secret: string): Promise<void> {
  client.token = secret;
  const answer = await host.getOwnKey({});
  sessionStorage.setItem(KEPT_AS, secret);
  key.set(answer.key);
}

export async function resume(): Promise<void> {
  const secret = sessionStorage.getItem(KEPT_AS);
  if (secret) await signIn(secret);
}

export function signOut(): void {
  sessionStorage.removeItem(KEPT_AS);
  location.reload();
}

/** The server's own messages name the cause, and suit an operator. */
export function causeOf(error: unknown): string {
  const isNoKey = error instanceof CardhallError && error.code === "unauthenticated";
  if (isNoKey) return "That is not a key of this server, or it has been revoked.";
  return capital(error instanceof Error ? error.message : String(error));
}
