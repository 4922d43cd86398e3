import type { SheetRow, Table } from "@cardhall/client";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { offerFocus } from "../page/focus";
import { t, tRich } from "../words/language";
import { useSpeaker } from "../words/speaker";
import { sidesOf, signed } from "../words/text";
import { Citation, Words } from "../words/Words";

export function SideName({ seats }: { seats: number[] }) {
  const { names } = useSpeaker();
  return <>{seats.flatMap((seat, place) => [place > 0 && " & ", <bdi>{names[seat]}</bdi>])}</>;
}

/** The account of a deal: each side's points, and what they are for. */
export function DealItems({ row, table }: { row: SheetRow; table: Table }) {
  return (
    <div class="account">
      {sidesOf(table).map((side) => {
        const own = row.items.filter((item) => item.seats.some((seat) => side.includes(seat)));
        const points = row.writtenPoints[side[0]!] ?? "";
        return (
          <dl>
            <div class="sum">
              <dt>
                <SideName seats={side} />
              </dt>
              <dd>{signed(points)}</dd>
            </div>
            {own.map((item) => (
              <div>
                <dt>
                  <Words phrase={item.why} />
                  {item.correction && ` (${t("to the running score only")})`} <Citation phrase={item.why} />
                </dt>
                <dd>{signed(item.writtenPoints)}</dd>
              </div>
            ))}
          </dl>
        );
      })}
    </div>
  );
}

interface Props {
  title: ComponentChildren;
  /** What the figures are called. */
  label: string;
  figures: ComponentChildren;
  children?: ComponentChildren;
}

/** What stands in the place of the moves when a deal or the match is over. */
export function Outcome({ title, label, figures, children }: Props) {
  const buttons = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => offerFocus(buttons.current, ["a, button"]), []);
  return (
    <section class="outcome" aria-label={t("The score")}>
      <h2>{title}</h2>
      <div class="scrolls" tabIndex={0} role="group" aria-label={label}>
        {figures}
      </div>
      <div ref={buttons} class="buttons">
        {children}
      </div>
    </section>
  );
}

export function DealEnd({ row, table, onContinue }: { row: SheetRow; table: Table; onContinue: () => void }) {
  const number = row.standing?.deals ?? 0;
  const winners = <SideName seats={row.gameWinners} />;
  return (
    <Outcome
      title={
        row.gameWinners.length
          ? tRich("Deal {number} is over, and the game goes to {winners}", { number, winners })
          : t("Deal {number} is over", { number })
      }
      label={t("The points of deal {number}", { number })}
      figures={<DealItems row={row} table={table} />}
    >
      <button class="primary" onClick={onContinue}>
        {t("Next deal")}
      </button>
    </Outcome>
  );
}
