import { viewAfter } from "./changes.js";
import type { PlayerClient } from "./client.js";
import type { CallOptions } from "./connection.js";
import { CardhallError } from "./errors.js";
import type { Choice } from "./gen/cardhall/v1/cards_pb.js";
import { TableStatus, type View } from "./gen/cardhall/v1/table_pb.js";
import { Queue } from "./queue.js";
import type { Reason } from "./reasons.js";
import { notation } from "./table.js";

export type Choose = (view: View) => Choice | string;

interface Move {
  tableId: string;
  turn: number;
  move: string;
}

const RESEND_MS = 500;

/** Plays at all of a player's tables over one stream, until the client is closed. It throws at an illegal move. */
export async function playEveryTable(
  client: PlayerClient,
  choose: Choose,
  options?: CallOptions,
): Promise<void> {
  const views = new Map<string, View>();
  let outbox = new Queue<{ moves: Move[] }>();
  const open = (): [object, typeof outbox] => {
    outbox.end();
    views.clear(); // without cursors, each live table begins anew
    return [{ changes: true, viewsOnly: true }, (outbox = new Queue())];
  };
  for await (const { updates, refusals } of client.tables.play(open, options)) {
    const moves: Move[] = [];
    for (const update of updates) {
      const { tableId } = update;
      const last = update.reset ? undefined : views.get(tableId);
      const view = viewAfter(last, update);
      if (!view) continue;
      if (view.status === TableStatus.FINISHED) views.delete(tableId);
      else views.set(tableId, view);
      const wasAsked = last?.turn === view.turn && last.choices.length > 0;
      if (view.choices.length && !wasAsked)
        moves.push({ tableId, turn: view.turn, move: notation(choose(view)) });
    }
    if (moves.length) outbox.push({ moves });
    for (const { move, code, reason, message, phrase } of refusals) {
      if (code === "INVALID_ARGUMENT")
        throw new CardhallError("invalid_argument", reason as Reason, message, phrase);
      if (move?.turn && (code === "UNAVAILABLE" || code === "RESOURCE_EXHAUSTED")) {
        const sameStream = outbox;
        setTimeout(() => sameStream.push({ moves: [move] }), RESEND_MS);
      }
    }
  }
}
