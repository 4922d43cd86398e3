import { type Game, OnTimeout, Visibility } from "@cardhall/client";
import { useRef, useState } from "preact/hooks";
import { tables } from "../api/clients";
import { isOpen } from "../api/hall";
import { useAction } from "../api/hooks";
import { sitDown } from "../api/seating";
import { isUnnamed } from "../api/session";
import { Checkbox, Select } from "../page/controls";
import { NameField, useName } from "../page/NameField";
import { kept } from "../page/store";
import { t } from "../words/language";
import { BotChoice, chosenBot } from "./BotChoice";
import { OptionFields, SeatCount } from "./OptionFields";
import { fitted, type Rules } from "./options";
import { QuickMatch } from "./QuickMatch";
import { CLOCKS, clockTerms } from "./terms";

type ClockName = keyof typeof CLOCKS;

interface Wishes extends Rules {
  clock: ClockName;
  rated: boolean;
  listed: boolean;
}

/** By game, the form as the player left it. */
const forms = kept<Record<string, Partial<Wishes>>>("forms", {});

function useWishes(game: Game): [Wishes, (changes: Partial<Wishes>) => void] {
  const usual: Wishes = {
    seats: game.defaultSeatCount,
    options: {},
    clock: "none",
    rated: false,
    listed: false,
  };
  const wishes = { ...usual, ...forms.use()[game.id] };
  const change = (changes: Partial<Wishes>) =>
    forms.set({ ...forms.value, [game.id]: { ...wishes, ...changes } });
  return [{ ...wishes, ...fitted(game, wishes) }, change];
}

export function NewTable({ game }: { game: Game }) {
  const [wishes, change] = useWishes(game);
  const { seats, options, rated, listed } = wishes;
  const [asksName] = useState(isUnnamed);
  const [seeking, setSeeking] = useState(false);
  const name = useName();
  const form = useRef<HTMLFormElement>(null);
  const { run, busy } = useAction();
  const clockName = rated && wishes.clock === "none" ? "minute" : wishes.clock;
  const clock = CLOCKS[clockName];
  const clocks = (Object.keys(CLOCKS) as ClockName[])
    .filter((each) => CLOCKS[each] || !rated)
    .map((each) => [each, CLOCKS[each] ? clockTerms(CLOCKS[each]).join() : t("No clock")] as const);

  const start = (action: () => unknown) => () =>
    form.current!.reportValidity() && run(() => name.save().then(action));
  const open = async (withBots: boolean) => {
    const { table, invitationCode } = await tables.createTable({
      game: game.id,
      options,
      // Bots do not mind waiting, so among them a player never loses the seat.
      clock: clock && withBots ? { ...clock, onTimeout: OnTimeout.BOT_MOVES } : clock,
      seats: Array.from({ length: seats }, (_, seat) => (withBots && seat > 0 ? { bot: chosenBot() } : {})),
      hints: withBots,
      rated: rated && !withBots,
      visibility: listed ? Visibility.PUBLIC : withBots ? Visibility.UNLISTED : Visibility.PRIVATE,
    });
    await sitDown(table!, invitationCode, 0);
  };
  return (
    <section class="box stack" aria-label={t("A new table")}>
      <div class="buttons starts">
        {isOpen("CreateTable") && (
          <>
            <button class="primary" disabled={busy} onClick={start(() => open(true))}>
              {t("Play against bots")}
            </button>
            <button disabled={busy} onClick={start(() => open(false))}>
              {t("Invite friends")}
            </button>
          </>
        )}
        <button disabled={busy} onClick={start(() => setSeeking(true))}>
          {t("Quick match")}
        </button>
      </div>
      {asksName && <NameField {...name} />}
      <form ref={form} class="stack" onSubmit={(event) => event.preventDefault()}>
        <div class="fields">
          <SeatCount game={game} rules={wishes} onChange={change} />
          <Select
            label={t("Clock")}
            value={clockName}
            options={clocks}
            onChange={(clock) => change({ clock })}
          />
        </div>
        {isOpen("CreateTable") && <BotChoice />}
        <div class="fields">
          <Checkbox label={t("Rated, among people")} value={rated} onChange={(rated) => change({ rated })} />
          {isOpen("CreateTable") && (
            <Checkbox
              label={t("Listed in the lobby")}
              value={listed}
              onChange={(listed) => change({ listed })}
            />
          )}
        </div>
        {rated && (
          <p class="hint">
            {t("A rated match has a clock, and whoever runs out of time loses it. It takes no bots.")}
          </p>
        )}
        <OptionFields game={game} rules={wishes} onChange={change} />
      </form>
      {seeking && (
        <QuickMatch
          terms={{
            ...{ game: game.id, seats, options, rated },
            clock: {
              ...(clock ?? CLOCKS.minute),
              onTimeout: rated ? OnTimeout.FORFEIT : OnTimeout.UNSPECIFIED,
            },
          }}
          onClose={() => setSeeking(false)}
        />
      )}
    </section>
  );
}
