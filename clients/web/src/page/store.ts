import { useLayoutEffect, useState } from "preact/hooks";

/** A value that lives outside the components. */
export class Store<T> {
  private readonly listeners = new Set<(value: T) => void>();

  constructor(public value: T) {}

  set(value: T): void {
    if (value === this.value) return;
    this.value = value;
    for (const listener of [...this.listeners]) listener(value);
  }

  listen(listener: (value: T) => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  /** A hook: the component is drawn again when the value changes. */
  use(): T {
    const [, redraw] = useState(this.value);
    useLayoutEffect(() => this.listen(redraw), []);
    return this.value;
  }
}

/** A store that outlives a reload and is shared by the tabs, where the browser allows that. */
export function kept<T>(name: string, initial: T): Store<T> {
  const key = `cardhall.${name}`;
  const read = (): T => {
    try {
      return (JSON.parse(localStorage.getItem(key) ?? "null") as T | null) ?? initial;
    } catch {
      return initial;
    }
  };
  const store = new Store(read());
  store.listen((value) => {
    try {
      localStorage.setItem(key, JSON.stringify(value));
    } catch {
      // Storage is off or full, so the value lasts as long as the page.
    }
  });
  addEventListener("storage", (event) => event.key === key && store.set(read()));
  return store;
}

export function mediaQuery(query: string): Store<boolean> {
  const media = matchMedia(query);
  const store = new Store(media.matches);
  media.addEventListener("change", () => store.set(media.matches));
  return store;
}

export const visible = new Store(!document.hidden);
document.addEventListener("visibilitychange", () => visible.set(!document.hidden));
