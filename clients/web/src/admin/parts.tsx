// What the console's pages share: lists that load more, and buttons that ask first.
import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import { useAnswer } from "../api/hooks";
import { Dialog, Form } from "../page/controls";
import { link } from "../page/route";
import { causeOf, changes, refresh } from "./session";

const PAGE_SIZE = 50;
/** For each "Show more". A page with a narrow filter may be empty, and yet not the last. */
const MOST_PAGES = 10;

interface Paging {
  pageSize: number;
  pageToken: string;
}

/** As `useAnswer`, and asked again after each change. */
export function useFresh<T>(ask: () => Promise<T>, inputs: unknown[] = []) {
  return useAnswer(ask, [changes.use(), ...inputs]);
}

export function Refusal({ error }: { error: unknown }) {
  if (!error) return null;
  return (
    <p class="refusal" role="alert">
      {causeOf(error)}
    </p>
  );
}

export function Box(props: { title: string; action?: ComponentChildren; children: ComponentChildren }) {
  return (
    <section class="box stack" aria-label={props.title}>
      <header class="heading">
        <h2>{props.title}</h2>
        {props.action}
      </header>
      {props.children}
    </section>
  );
}

interface PagedProps<Page, Item> {
  ask: (paging: Paging) => Promise<Page>;
  items: (page: Page) => Item[];
  empty: string;
  children: (items: Item[]) => ComponentChildren;
}

/** Give it a new `key` when its filter changes. */
export function Paged<Page extends { nextPageToken: string }, Item>(props: PagedProps<Page, Item>) {
  const [times, setTimes] = useState(1);
  const { value, error } = useFresh(async () => {
    const items: Item[] = [];
    let [pageToken, pagesLeft] = ["", times * MOST_PAGES];
    do {
      const page = await props.ask({ pageSize: PAGE_SIZE, pageToken });
      items.push(...props.items(page));
      pageToken = page.nextPageToken;
    } while (pageToken && items.length < times * PAGE_SIZE && --pagesLeft);
    return { items, hasMore: pageToken !== "" };
  }, [times]);
  if (!value) return error ? <Refusal error={error} /> : <p class="quiet">Loading…</p>;
  return (
    <>
      <Refusal error={error} />
      {value.items.length > 0 && props.children(value.items)}
      {!value.items.length && <p class="quiet">{value.hasMore ? "None so far." : props.empty}</p>}
      {value.hasMore && <button onClick={() => setTimes(times + 1)}>Show more</button>}
    </>
  );
}

export function Rows({ heads, rows }: { heads: string[]; rows: [key: string, ...ComponentChildren[]][] }) {
  return (
    <div class="scrolls" tabIndex={0}>
      <table class="figures rows">
        <thead>
          <tr>
            {heads.map((head) => (
              <th>{head || <span class="unseen">Actions</span>}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(([key, ...cells]) => (
            <tr key={key}>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Facts({ facts }: { facts: Record<string, ComponentChildren> }) {
  return (
    <dl class="facts">
      {Object.entries(facts).map(([name, value]) => (
        <div key={name}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

export function PlayerLink({ player }: { player?: { id: string; name: string } }) {
  if (!player?.id) return null;
  return (
    <a href={link("players", player.id)}>
      <bdi>{player.name || player.id}</bdi>
    </a>
  );
}

export function TableLink({ id }: { id: string }) {
  if (!id) return null;
  return (
    <a class="id" href={link("tables", id)}>
      {id}
    </a>
  );
}

interface ActProps {
  label: string;
  question: string;
  danger?: boolean;
  act: () => Promise<unknown>;
  /** What to say or fill in first. */
  children?: ComponentChildren;
}

/** A button that asks first. A refusal is shown in its dialog, where what was typed stays. */
export function Act({ label, question, danger, act, children }: ActProps) {
  const [asking, setAsking] = useState<{ busy?: boolean; error?: unknown } | undefined>(undefined);
  const close = () => setAsking(undefined);
  const submit = () => {
    setAsking({ busy: true });
    void act()
      .then(close, (error: unknown) => setAsking({ error }))
      .finally(refresh);
  };
  return (
    <>
      <button onClick={() => setAsking({})}>{label}</button>
      {asking && (
        <Dialog title={question} onClose={close}>
          <Form class="stack" onSubmit={submit}>
            {children}
            <Refusal error={asking.error} />
            <div class="buttons">
              <button type="button" onClick={close}>
                Cancel
              </button>
              <button class={danger ? "danger" : "primary"} disabled={asking.busy}>
                {label}
              </button>
            </div>
          </Form>
        </Dialog>
      )}
    </>
  );
}
