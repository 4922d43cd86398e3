import { TableStatus } from "@v1/table_pb";
import { useMemo, useState } from "preact/hooks";
import { tables } from "../api/clients";
import { useStream } from "../api/hooks";
import { toast } from "../page/messages";
import { Playback } from "./Playback";

export interface Place {
  tableId: string;
  invitationCode: string;
}

/** Follows a table. Call `rewatch` after taking or leaving a seat, which changes what the viewer may see. */
export function useTable(place: Place) {
  const playback = useMemo(() => new Playback(), []);
  const [watches, setWatches] = useState(0);
  const refusal = useStream(() => {
    let cursor = "";
    let finished = false;
    return {
      open: (options) => tables.watchTable({ ...place, cursor, presence: true }, options),
      take: (update) => {
        if (update.reset) playback.reset();
        if (update.cursorLost) toast.set("The server has lost the last moves. Play goes on from here.");
        playback.take(update.events, update.view);
        cursor = update.cursor;
        finished = update.view?.status === TableStatus.FINISHED;
      },
      isOver: () => finished,
    };
  }, [watches, place.invitationCode]);
  return {
    scene: playback.scene.use(),
    goOn: playback.advance,
    rewatch: () => setWatches((count) => count + 1),
    refusal,
  };
}
