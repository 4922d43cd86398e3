import { ChatMode, TableStatus } from "@cardhall/client";
import { tables } from "../api/clients";
import { gameOf } from "../api/hall";
import { useAction } from "../api/hooks";
import { OtherPlayers } from "../moderation/Players";
import { Confirmed } from "../page/controls";
import { Pending } from "../page/messages";
import { useTitle } from "../page/title";
import { t } from "../words/language";
import { Chat, useChat } from "./Chat";
import { SeatClock } from "./Clock";
import { DealEnd } from "./DealScore";
import { useDoubleTapGuard } from "./doubleTaps";
import { Ending } from "./Ending";
import { Felt } from "./Felt";
import { Hand } from "./Hand";
import { NeverBegun } from "./NeverBegun";
import type { Scene } from "./Playback";
import { Prompt } from "./Prompt";
import { type Panel, Room } from "./Room";
import { Sheet } from "./Sheet";
import { type Send, Turn } from "./Turn";
import { type Place, useTable } from "./useTable";
import { WaitingRoom } from "./WaitingRoom";
import { hasTricks } from "./zones";

export function TablePage({ tableId, invitationCode }: Place) {
  const place = { tableId, invitationCode };
  const { scene, play, goOn, rewatch, refusal } = useTable(place);
  const latest = scene?.latest;
  const name = latest?.table ? gameOf(latest.table.game).name : t("Table");
  useTitle(latest?.choices.length ? `${t("Your turn")} · ${name}` : name);
  if (refusal || !scene) return <Pending error={refusal} />;
  if (scene.frame.view.status === TableStatus.WAITING) {
    return (
      <WaitingRoom
        table={scene.frame.view.table!}
        code={invitationCode}
        connected={scene.latest.connected}
        onSeated={rewatch}
      />
    );
  }
  if (!scene.latest.table!.startTime) return <NeverBegun table={scene.latest.table!} />;
  return <TableInPlay place={place} scene={scene} play={play} goOn={goOn} />;
}

function TableInPlay({
  place,
  scene,
  play,
  goOn,
}: {
  place: Place;
  scene: Scene;
  play: Send;
  goOn: () => void;
}) {
  const { frame, log, latest } = scene;
  const { view, ended } = frame;
  const table = latest.table!;
  const game = gameOf(table.game);
  const { run } = useAction();
  const talk = useChat(place, table.chat, `${latest.seat}/${latest.status}`);
  const score = (
    <>
      <Sheet place={place} view={view} />
      <OtherPlayers table={table} place={place} />
    </>
  );
  const panels: Panel[] = [{ name: t("Score"), content: score }];
  if (table.chat !== ChatMode.OFF)
    panels.push({ name: t("Chat"), content: <Chat {...talk} table={table} />, news: talk.lines.at(-1)?.id });
  const resign = latest.seat !== undefined && latest.status === TableStatus.PLAYING && (
    <Confirmed
      label={t("Resign")}
      question={t("Give up the match?")}
      onConfirm={() => run(() => tables.resign({ tableId: table.id }))}
    />
  );
  const isOver = ended !== undefined || view.status === TableStatus.FINISHED;
  const status = latest.toAct !== undefined && (
    <p class={latest.toAct === latest.seat ? "yours" : ""}>
      <SeatClock seat={latest.toAct} {...scene} /> <Prompt view={latest} />
    </p>
  );
  useDoubleTapGuard();
  return (
    <Room {...{ table, frame, log, panels, status }} action={resign}>
      <Felt {...{ view, game, log }} timing={scene} lingers={isOver} />
      {isOver && !hasTricks(view) && <Hand view={view} />}
      {ended && <DealEnd row={ended} table={table} onContinue={goOn} />}
      {isOver && !ended && <Ending view={view} code={place.invitationCode} />}
      {!isOver && (
        <Turn key={scene.resets} view={view} game={game} send={play}>
          {view.seat === undefined && (
            <span class="watching">{t("The table is full, so you are watching.")}</span>
          )}
          {table.seats[view.seat ?? -1]?.away && (
            <button onClick={() => run(() => tables.joinTable(place))}>{t("Take back your seat")}</button>
          )}
        </Turn>
      )}
    </Room>
  );
}
