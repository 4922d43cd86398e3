import { type Notice, NoticeKind } from "@cardhall/client";
import { useState } from "preact/hooks";
import { lobby } from "../api/clients";
import { gameOf } from "../api/hall";
import { useAction, useStream } from "../api/hooks";
import { link } from "../page/route";

/** The invitations and turns that wait for the player. */
export function useNotices(): Notice[] {
  const [waiting, setWaiting] = useState<Notice[]>([]);
  useStream(async (signal) => {
    const held = new Map<string, Notice>();
    for await (const { notices, lapsed } of lobby.watchNotices({}, { signal, onOpen: () => held.clear() })) {
      for (const notice of notices) held.set(notice.id, notice);
      for (const id of lapsed) held.delete(id);
      setWaiting([...held.values()]);
    }
  }, []);
  return waiting;
}

export function invitationsAmong(notices: Notice[]): Notice[] {
  return notices.filter((notice) => notice.kind === NoticeKind.INVITED);
}

export function Invitations({ notices }: { notices: Notice[] }) {
  const { run } = useAction();
  return (
    <div aria-live="polite">
      {invitationsAmong(notices).map(({ id, table, inviter, invitationCode }) => (
        <p key={id} class="box invitation">
          <span>
            <bdi>{inviter?.name ?? "The host"}</bdi> invites you to {gameOf(table!.game).name}.
          </span>
          <a class="button primary" href={link("table", table!.id, { code: invitationCode })}>
            See the table
          </a>
          <button onClick={() => run(() => lobby.declineInvitation({ tableId: table!.id }))}>Decline</button>
        </p>
      ))}
    </div>
  );
}
