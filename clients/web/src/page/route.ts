// Routes live in the fragment, so invitation codes and uploaded records never reach a proxy's log.
import { Store } from "./store";

export interface Route {
  page: string;
  id: string;
  query: URLSearchParams;
}

function current(): Route {
  const [path = "", query] = location.hash.replace(/^#\/?/, "").split("?");
  const [page = "", id = ""] = path.split("/");
  return { page, id, query: new URLSearchParams(query) };
}

export const route = new Store(current());

addEventListener("hashchange", () => {
  route.set(current());
  scrollTo(0, 0);
});

export function link(page: string, id = "", query: Record<string, string> = {}): string {
  const given = new URLSearchParams(Object.entries(query).filter(([, value]) => value)).toString();
  return `#/${page}${id && `/${id}`}${given && `?${given}`}`;
}

export function go(to: string): void {
  location.hash = to;
}

/** Changes the address without adding to the history. */
export function amend(to: string): void {
  history.replaceState(null, "", to);
}

export function wholeLink(to: string): string {
  return new URL(to, location.href).href;
}
