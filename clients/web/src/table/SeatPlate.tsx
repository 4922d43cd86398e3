import { EndReason, type Event, TableStatus, type View, ZoneRole } from "@cardhall/client";
import { t, tCount } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { Words } from "../words/Words";
import { SeatClock, type Timing } from "./Clock";
import { amountIn, Chips, isDrawn, Stakes } from "./Stakes";
import { ZoneCards } from "./ZoneCards";
import { cardsIn, hasTricks } from "./zones";

interface Props {
  seat: number;
  view: View;
  log: Event[];
  timing?: Timing;
  place?: string;
}

/** A seat's last move in this deal, if it was a call and so left no card to tell of it. */
function lastCall(log: Event[], seat: number): Event | undefined {
  const last = log.findLast(
    ({ kind }) => kind.case === "dealBegan" || (kind.case === "acted" && kind.value.seat === seat),
  );
  if (last?.kind.case !== "acted") return undefined;
  const { move, audience } = last.kind.value;
  return audience?.everyone && !move?.cards.length ? last : undefined;
}

export function SeatZones({ seat, view, withHand }: { seat: number; view: View; withHand: boolean }) {
  const zones = view.zones.filter(
    ({ owner, role, cards }) =>
      owner === seat && cards.length > 0 && role !== ZoneRole.WON && (withHand || role !== ZoneRole.HAND),
  );
  return (
    <>
      {zones.map((zone) => (
        <ZoneCards key={zone.id} zone={zone} view={view} />
      ))}
    </>
  );
}

export function SeatPlate({ seat, view, log, timing, place = "" }: Props) {
  const name = useSpeaker().names[seat] ?? "";
  const seats = view.table!.seats;
  const { player, away, side } = seats[seat]!;
  const { standing } = view;
  const justWon = cardsIn(view, ZoneRole.LAST_TRICK).filter((card) => card.wonBy === seat);
  const won = cardsIn(view, ZoneRole.WON, seat).length + justWon.length;
  const games = standing?.games[seat] ?? 0;
  const isPartner = view.seat !== undefined && view.seat !== seat && side === seats[view.seat]?.side;
  const isGone =
    player && timing?.latest.status === TableStatus.PLAYING && !timing.latest.connected.includes(seat);
  const call = seat !== view.seat && lastCall(log, seat);
  const tags = [
    isPartner && t("partner"),
    away ? t("a bot stands in") : isGone && seat !== view.seat && t("offline"),
    won > 0 && tCount(won, "{count} card won", "{count} cards won"),
    games > 0 && tCount(games, "{count} game", "{count} games"),
  ].filter(Boolean);
  const isPlayedOut = view.table!.result?.reason === EndReason.PLAYED_OUT;
  const dealer = (isPlayedOut ? view.lastDeal : standing)?.dealer;
  const notes = view.notes.filter((note) => note.seat === seat);
  const free = amountIn(notes.find(isDrawn), "free");
  return (
    <div
      class={`seat ${place} ${view.toAct === seat ? "acting" : ""}`}
      data-seat={seat}
      role="group"
      aria-label={view.toAct === seat ? t("{name}, to move", { name }) : name}
    >
      <div class="plate">
        <bdi class="name" title={name}>
          {name}
        </bdi>
        {free === undefined ? (
          <b class="score">
            <span class="unseen">{t("Score")} </span>
            {standing?.writtenScores[seat]}
          </b>
        ) : (
          <b class="score" aria-hidden="true">
            <Chips amount={free} />
            {free}
          </b>
        )}
        {timing && <SeatClock seat={seat} {...timing} />}
      </div>
      <div class="tags">
        {dealer === seat && <span class="tag dealer">{free === undefined ? t("dealer") : t("banker")}</span>}
        {tags.map((tag) => (
          <span class="tag">{tag}</span>
        ))}
        {call && (
          <span class="call">
            <Words phrase={call.phrase} subject={seat} within />
          </span>
        )}
        {notes.map((note) =>
          isDrawn(note) ? (
            <Stakes note={note} />
          ) : (
            <span class="seat-note">
              <Words phrase={note.phrase} subject={seat} within />
            </span>
          ),
        )}
      </div>
      <div class="zones">
        {(place !== "own" || hasTricks(view)) && (
          <SeatZones seat={seat} view={view} withHand={place !== "own"} />
        )}
      </div>
    </div>
  );
}
