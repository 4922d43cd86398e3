import { allPages, type TableResult, type Tournament } from "@cardhall/client";
import { useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { useAction, useAnswer } from "../api/hooks";
import { Dialog, Form } from "../page/controls";
import { link } from "../page/route";

const MAX_SHOWN = 100;

export function entrantNames({ entrants }: Tournament, numbers: number[]): string[] {
  return numbers.map((number) => entrants.find((entrant) => entrant.number === number)?.name ?? "Bot");
}

interface Played {
  result: number;
  table: number;
  round: number;
  outcome: TableResult;
}

function Correction(props: { tournament: Tournament; played: Played; onClose: () => void }) {
  const { tournament, played } = props;
  const names = entrantNames(tournament, played.outcome.entrants);
  const [typed, setTyped] = useState(names.map((_, seat) => String(played.outcome.points[seat] ?? 0)));
  const { run, busy } = useAction();
  const correct = async () => {
    const { result, table } = played;
    await tournaments.correctResult({
      tournamentId: tournament.id,
      result,
      table,
      points: typed.map(Number),
    });
    props.onClose();
  };
  return (
    <Dialog title="Correct the points" onClose={props.onClose}>
      <Form class="stack" onSubmit={() => run(correct)}>
        {names.map((name, seat) => (
          <label class="field">
            {name}
            <input
              type="number"
              required
              min={-1e9}
              max={1e9}
              value={typed[seat]}
              onInput={(event) => setTyped(typed.with(seat, event.currentTarget.value))}
            />
          </label>
        ))}
        <div class="buttons">
          <button type="button" onClick={props.onClose}>
            Cancel
          </button>
          <button class="primary" disabled={busy}>
            Save
          </button>
        </div>
      </Form>
    </Dialog>
  );
}

/** The latest tables' points, which the director can correct. */
export function Results(props: { tournament: Tournament; directs: boolean }) {
  const { tournament } = props;
  const [correcting, setCorrecting] = useState<Played | undefined>(undefined);
  const pages = useAnswer(
    () => allPages((paging) => tournaments.listResults({ tournamentId: tournament.id, ...paging })),
    [tournament],
  );
  const all = (pages.value ?? [])
    .flatMap((page) => page.results)
    .flatMap(({ number, round, tables }) =>
      tables.map((outcome, table) => ({ result: number, table, round, outcome })),
    );
  if (!all.length) return null;
  return (
    <section class="box" aria-label="Results">
      <h2>Results</h2>
      <ul class="list">
        {all
          .slice(-MAX_SHOWN)
          .reverse()
          .map((played) => {
            const { entrants, points, forfeited, corrected, tableId } = played.outcome;
            const scores = entrantNames(tournament, entrants).map(
              (name, seat) => `${name}:\u00a0${seat === forfeited ? "forfeits" : (points[seat] ?? "")}`,
            );
            return (
              <li>
                <span>
                  {scores.join(" · ")}
                  <small class="block">
                    Round {played.round}
                    {corrected && ", corrected"}
                  </small>
                </span>
                {tableId && (
                  <a class="button" href={link("replay", tableId)}>
                    Replay
                  </a>
                )}
                {props.directs && <button onClick={() => setCorrecting(played)}>Correct</button>}
              </li>
            );
          })}
      </ul>
      {correcting && (
        <Correction tournament={tournament} played={correcting} onClose={() => setCorrecting(undefined)} />
      )}
    </section>
  );
}
