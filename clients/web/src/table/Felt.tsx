// The table as the view gives it: notes on top, the others around the middle, and the viewer's seat below.
import { type Card, type Event, type Game, type View, ZoneRole } from "@cardhall/client";
import { useState } from "preact/hooks";
import { t, tRich } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { Words } from "../words/Words";
import { Countdown, type Timing } from "./Clock";
import { SeatPlate } from "./SeatPlate";
import { isDrawn, Stakes } from "./Stakes";
import { Fan, ZoneCards } from "./ZoneCards";
import { cardsIn, hasTricks } from "./zones";

/** Where up to four seats sit, in the order of play from the viewer's, when play runs to the right. */
const RINGS = [["own"], ["own", "north"], ["own", "east", "west"], ["own", "east", "north", "west"]];
const HEADLINES = ["trumps", "contract", "bid"];
const TICKER_LINES = 2;

interface Props {
  view: View;
  game: Game;
  log: Event[];
  timing?: Timing;
  /** True to leave the last trick in sight until the next card is led. */
  lingers?: boolean;
}

function Notes({ view, timing }: Pick<Props, "view" | "timing">) {
  const weight = (name: string) => (HEADLINES.includes(name) ? 0 : name.endsWith("ranks") ? 2 : 1);
  const notes = view.notes.filter((note) => note.seat === undefined && !isDrawn(note));
  const matchDeadline = timing?.latest.matchDeadline;
  return (
    <ul class="notes" aria-label={t("This deal")}>
      {notes
        .toSorted((a, b) => weight(a.name) - weight(b.name))
        .map((note) => (
          <li key={note.name} class={["headline", "", "ranks"][weight(note.name)]}>
            <Words phrase={note.phrase} />
          </li>
        ))}
      {matchDeadline && (
        <li>
          {tRich("The match ends in {time}", { time: <Countdown to={matchDeadline} skew={timing.skew} /> })}
        </li>
      )}
    </ul>
  );
}

function Trick({ cards, places, label }: { cards: Card[]; places: Map<number, string>; label: string }) {
  const { names } = useSpeaker();
  const players = [...new Set(cards.map((card) => card.playedBy))];
  const shape = !places.size ? "in-a-row" : cards.length > players.length ? "rounds" : "";
  return (
    <div class="centre">
      <div class={`trick ${shape}`} data-zone="trick" role="group" aria-label={label}>
        {players.map((seat = -1) => (
          <div key={seat} class={places.get(seat) ?? "middle"} role="group" aria-label={names[seat]}>
            <Fan cards={cards.filter((card) => (card.playedBy ?? -1) === seat)} />
            {!places.size && <small aria-hidden="true">{names[seat]}</small>}
          </div>
        ))}
      </div>
    </div>
  );
}

export function Felt({ view, game, log, timing, lingers }: Props) {
  const [peekedAt, setPeekedAt] = useState<number | undefined>(undefined);
  const count = view.table!.seats.length;
  const seats = Array.from({ length: count }, (_, step) => ((view.seat ?? 0) + step) % count);
  const ring = (hasTricks(view) && RINGS[count - 1]) || [];
  const places = new Map(
    ring.map((place, step) => [seats[game.clockwise ? (count - step) % count : step]!, place]),
  );
  const [trick, lastTrick] = [cardsIn(view, ZoneRole.TRICK), cardsIn(view, ZoneRole.LAST_TRICK)];
  const peeking = peekedAt === view.turn;
  const showsLast = lastTrick.length > 0 && (peeking || (lingers && !trick.length));
  const shared = view.zones.filter(
    ({ owner, role, cards }) =>
      owner === undefined && cards.length > 0 && role !== ZoneRole.TRICK && role !== ZoneRole.LAST_TRICK,
  );
  const others = seats
    .slice(1)
    .map((seat) => <SeatPlate key={seat} {...{ seat, view, log, timing }} place={places.get(seat)} />);
  const sharedZones = (
    <div class="shared zones">
      {view.notes.map((note) => note.seat === undefined && isDrawn(note) && <Stakes note={note} />)}
      {shared.map((zone) => (
        <ZoneCards key={zone.id} zone={zone} view={view} />
      ))}
    </div>
  );
  return (
    <>
      <section class="felt" aria-label={t("The table")} tabIndex={0}>
        <Notes view={view} timing={timing} />
        <div class={ring.length ? `ring of-${count}` : `rows ${count > 6 ? "crowded" : ""}`}>
          {ring.length ? others : <div class="others">{others}</div>}
          {hasTricks(view) && (
            <Trick
              cards={showsLast ? lastTrick : trick}
              places={places}
              label={showsLast ? t("Last trick") : t("Trick")}
            />
          )}
          {sharedZones}
          {lastTrick.length > 0 && (
            <button
              class="peek"
              aria-pressed={peeking}
              onClick={() => setPeekedAt(peeking ? undefined : view.turn)}
            >
              {t("Last trick")}
            </button>
          )}
        </div>
        <div class="ticker" role="log" aria-label={t("What just happened")}>
          {log.slice(-8).map((event, place, lines) => (
            <p key={event.number} class={place < lines.length - TICKER_LINES ? "unseen" : ""}>
              <Words phrase={event.phrase} />
            </p>
          ))}
        </div>
      </section>
      <SeatPlate seat={seats[0]!} {...{ view, log, timing }} place="own" />
    </>
  );
}
