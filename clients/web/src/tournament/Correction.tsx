import type { TableResult, Tournament } from "@cardhall/client";
import { useState } from "preact/hooks";
import { tournaments } from "../api/clients";
import { useAction } from "../api/hooks";
import { Checkbox, Dialog, Form, Select } from "../page/controls";
import { t } from "../words/language";
import { inRulebookPoints, sidesAt } from "./names";

const MAX_POINTS = 100_000_000;

export interface Played {
  /** The number of its board's result, and its place among that board's tables. */
  result: number;
  table: number;
  outcome: TableResult;
}

export function Correction(props: { tournament: Tournament; played: Played; onClose: () => void }) {
  const { tournament, played, onClose } = props;
  const { result, table, outcome } = played;
  const sides = sidesAt(tournament, outcome.entrants);
  const [typed, setTyped] = useState(
    sides.map((_, side) =>
      outcome.points.length ? String(inRulebookPoints(tournament, outcome.points[side]!)) : "",
    ),
  );
  const [places, setPlaces] = useState(sides.map((_, side) => outcome.places[side] ?? 1));
  const [setsPlaces, setSetsPlaces] = useState(false);
  const { run, busy } = useAction();
  const bySeat = (values: number[]) => outcome.entrants.map((_, seat) => values[seat % sides.length]!);
  const correct = async () => {
    await tournaments.correctResult({
      ...{ tournamentId: tournament.id, result, table },
      points: bySeat(typed.map((text) => Math.round(Number(text) / tournament.pointUnit))),
      places: setsPlaces ? bySeat(places) : [],
    });
    onClose();
  };
  return (
    <Dialog title={t("Correct the points")} onClose={onClose}>
      <Form class="stack" onSubmit={() => run(correct)}>
        {outcome.forfeited !== undefined && <p>{t("Setting the points lifts the forfeit.")}</p>}
        {sides.map(({ name }, side) => (
          <div class="correction">
            <label class="field">
              <bdi>{name}</bdi>
              <input
                type="number"
                required
                min={-MAX_POINTS * tournament.pointUnit}
                max={MAX_POINTS * tournament.pointUnit}
                step={tournament.pointUnit}
                value={typed[side]}
                onInput={(event) => setTyped(typed.with(side, event.currentTarget.value))}
              />
            </label>
            {setsPlaces && (
              <Select
                label={t("Place")}
                value={places[side]!}
                options={sides.map((_, place) => [place + 1, String(place + 1)])}
                onChange={(place) => setPlaces(places.with(side, place))}
              />
            )}
          </div>
        ))}
        {tournament.settings?.wholeMatches && (
          <div>
            <Checkbox label={t("Set the places too")} value={setsPlaces} onChange={setSetsPlaces} />
            <small class="quiet">
              {t("Otherwise the places change only if the new points are in another order than the old.")}
            </small>
          </div>
        )}
        <div class="buttons">
          <button type="button" onClick={onClose}>
            {t("Cancel")}
          </button>
          <button class="primary" disabled={busy}>
            {t("Save")}
          </button>
        </div>
      </Form>
    </Dialog>
  );
}
