import { CardhallError } from "@cardhall/client";
import { capital } from "../words/text";

export function explain(error: unknown): string {
  if (!(error instanceof CardhallError)) return error instanceof Error ? error.message : String(error);
  if (error.code === "unavailable") return "The server does not answer. Try again in a moment.";
  return `${capital(error.message)}.`;
}
