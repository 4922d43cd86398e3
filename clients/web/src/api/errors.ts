import { BinaryReader } from "@bufbuild/protobuf/wire";
import { Code, ConnectError } from "@connectrpc/connect";
import { type Phrase, PhraseSchema } from "@v1/words_pb";
import { capital } from "../words/text";

/** The stable reason of the server's ErrorInfo, which is its first field. Empty if there is none. */
export function reasonOf(error: unknown): string {
  for (const detail of ConnectError.from(error).details) {
    if ("type" in detail && detail.type === "google.rpc.ErrorInfo") {
      const reader = new BinaryReader(detail.value);
      return reader.tag()[0] === 1 ? reader.string() : "";
    }
  }
  return "";
}

/** Whether the call failed on its way, or at a node that is going, and so is worth repeating. */
export function isOutage(error: unknown): boolean {
  const { code } = ConnectError.from(error);
  if (code === Code.Unavailable) return true;
  return !reasonOf(error) && code !== Code.ResourceExhausted && code !== Code.Unimplemented;
}

/** The rule that forbids a move. */
export function refusalOf(error: unknown): Phrase | undefined {
  return ConnectError.from(error).findDetails(PhraseSchema)[0];
}

export function explain(error: unknown): string {
  if (!(error instanceof ConnectError)) return error instanceof Error ? error.message : String(error);
  if (isOutage(error)) return "The server does not answer. Try again in a moment.";
  return `${capital(error.rawMessage)}.`;
}
