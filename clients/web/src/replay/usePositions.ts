import type { Event, ListPositionsResponse, RecordSource } from "@cardhall/client";
import { useMemo } from "preact/hooks";
import { replays } from "../api/clients";
import { gameOf } from "../api/hall";
import { useAnswer } from "../api/hooks";
import { type Frame, framesOf } from "../table/frames";

const PAGE = 100;

export interface Viewpoint {
  seat: number | undefined;
  allOpen: boolean;
}

/** The move that ends a deal has two stops: that deal's score, and then the next deal's opening. */
export interface Stop {
  move: number;
  atScore: boolean;
}

export interface Step extends Stop {
  frame: Frame;
  log: Event[];
  moves: number;
  dealStarts: number[];
}

/** The match after so many moves. Positions come by the page, each of which overlaps the one before. */
export function usePosition(source: RecordSource, { seat, allOpen }: Viewpoint, wanted: Stop) {
  const pages = useMemo(() => new Map<number, Promise<ListPositionsResponse>>(), [source, seat, allOpen]);
  const page = (number: number) => {
    if (!pages.has(number)) {
      const asked = replays.listPositions({
        source,
        seat,
        allOpen,
        start: number * PAGE,
        pageSize: PAGE + 1,
      });
      pages.set(number, asked);
      asked.catch(() => pages.delete(number));
    }
    return pages.get(number)!;
  };
  return useAnswer(async (): Promise<Step> => {
    const { moves, dealStarts } = await page(0);
    const move = Math.min(wanted.move, moves);
    const number = Math.floor(Math.max(0, move - 1) / PAGE);
    const positions = (await page(number)).positions.slice(0, move - number * PAGE + 1);
    const earlier = number ? (await page(number - 1)).positions.slice(0, PAGE) : [];
    const { events, view } = positions.at(-1)!;
    const frames = framesOf(positions.at(-2)?.view, events, view!, gameOf(view!.table!.game));
    const log = [...earlier, ...positions]
      .flatMap((position) => position.events)
      .filter((event) => event.notable);
    const score = wanted.atScore ? frames.find((each) => each.ended) : undefined;
    const frame = score ?? { ...frames.at(-1)!, events };
    return { move, atScore: score !== undefined, frame, log, moves, dealStarts };
  }, [pages, wanted.move, wanted.atScore]);
}
