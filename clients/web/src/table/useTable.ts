import { useMemo, useState } from "preact/hooks";
import { client } from "../api/clients";
import { useStream } from "../api/hooks";
import { toast } from "../page/messages";
import { t } from "../words/language";
import { Playback } from "./Playback";

export interface Place {
  tableId: string;
  invitationCode: string;
}

/** Follows a table. Call `rewatch` after taking or leaving a seat, which changes what the viewer may see. */
export function useTable(place: Place) {
  const playback = useMemo(() => new Playback(), []);
  const [watches, setWatches] = useState(0);
  const table = useMemo(() => {
    const live = client.watch(place);
    live.listen(({ events, view, reset, cursorLost }) => {
      if (reset) playback.reset();
      if (cursorLost) toast.set(t("The server has lost the last moves. Play goes on from here."));
      playback.take(events, view);
    });
    return live;
  }, [watches, place.invitationCode]);
  const refusal = useStream(
    (signal) => {
      signal.addEventListener("abort", () => table.close());
      return table.done;
    },
    [table],
  );
  return {
    scene: playback.scene.use(),
    play: (move: string, turn: number) => table.play(move, turn),
    goOn: playback.advance,
    rewatch: () => setWatches((count) => count + 1),
    refusal,
  };
}
