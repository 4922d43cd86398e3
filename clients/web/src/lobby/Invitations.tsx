import { NoticeKind } from "@cardhall/client";
import { lobby } from "../api/clients";
import { gameOf } from "../api/hall";
import { useAction } from "../api/hooks";
import { notices, ofKind } from "../api/notices";
import { link } from "../page/route";
import { t, tRich } from "../words/language";

export function Invitations() {
  const { run } = useAction();
  return (
    <div aria-live="polite">
      {ofKind(notices.use(), NoticeKind.INVITED).map(({ id, table, inviter, invitationCode }) => {
        const name = <bdi>{inviter?.name}</bdi>;
        return (
          <p key={id} class="box invitation">
            <span>
              <b>{gameOf(table!.game).name}:</b>{" "}
              {!inviter
                ? t("You are invited to a table.")
                : table!.rematchOf
                  ? tRich("{name} offers a rematch.", { name })
                  : tRich("{name} invites you.", { name })}
            </span>
            <a class="button primary" href={link("table", table!.id, { code: invitationCode })}>
              {t("See the table")}
            </a>
            <button onClick={() => run(() => lobby.declineInvitation({ tableId: table!.id }))}>
              {t("Decline")}
            </button>
          </p>
        );
      })}
    </div>
  );
}
