// Keeps calls and streams going through a dead node, a lost network and a sleeping phone.
import { ConnectError, type Interceptor } from "@connectrpc/connect";
import { Store } from "../page/store";
import { isOutage, reasonOf } from "./errors";

const ATTEMPT_MS = 15_000;
const GIVE_UP_MS = 60_000;
const SILENCE_MS = 45_000; // over two heartbeats

export const online = new Store(true);
export const visible = new Store(!document.hidden);
/** Rises when open connections may have died unnoticed, and new ones may work. */
const wakings = new Store(0);

/** Opens every stream again. */
export function reconnect(): void {
  wakings.set(wakings.value + 1);
}

addEventListener("offline", () => online.set(false));
addEventListener("online", () => {
  online.set(true);
  reconnect();
});
document.addEventListener("visibilitychange", () => {
  if (!document.hidden) reconnect();
  visible.set(!document.hidden);
});

function backOff(failures: number): Promise<void> {
  return new Promise((resolve) => {
    const done = () => {
      clearTimeout(timer);
      stopListening();
      resolve();
    };
    const timer = setTimeout(done, Math.min(3000, 150 * 2 ** failures) * (0.5 + Math.random() / 2));
    const stopListening = wakings.listen(done);
  });
}

/** Repeats a call that met an outage. The API makes every call safe to repeat. */
export const repeating: Interceptor = (next) => async (request) => {
  if (request.stream) return next(request);
  const giveUp = Date.now() + GIVE_UP_MS;
  for (let failures = 0; ; failures++) {
    try {
      const response = await next({ ...request, signal: AbortSignal.timeout(ATTEMPT_MS) });
      online.set(true);
      return response;
    } catch (error) {
      online.set(!isOutage(error));
      if (!isOutage(error) || Date.now() > giveUp) throw error;
      await backOff(failures);
    }
  }
};

export interface Following<T> {
  /** Opens the stream, from wherever the caller has got to. */
  open: (options: { signal: AbortSignal }) => AsyncIterable<T>;
  take: (message: T) => void;
  /** Whether the stream has said its last, so that its end is no break. */
  isOver?: () => boolean;
}

/** Follows a stream until it is over or `stop` is aborted. Only a refusal is thrown. */
export async function follow<T>({ open, take, isOver }: Following<T>, stop: AbortSignal): Promise<void> {
  for (let failures = 0; !stop.aborted && !isOver?.(); failures++) {
    const attempt = new AbortController();
    const drop = () => attempt.abort();
    const stopListening = wakings.listen(drop);
    stop.addEventListener("abort", drop);
    let watchdog = setTimeout(drop, ATTEMPT_MS);
    const woken = wakings.value;
    try {
      for await (const message of open({ signal: attempt.signal })) {
        if (stop.aborted) return;
        clearTimeout(watchdog);
        watchdog = setTimeout(drop, SILENCE_MS);
        failures = 0;
        online.set(true);
        take(message);
      }
    } catch (error) {
      if (stop.aborted || woken !== wakings.value) continue;
      const isBreak = isOutage(error) || reasonOf(error) === "READER_STALLED";
      if (!(error instanceof ConnectError && isBreak)) throw error;
      if (failures > 0) online.set(false);
    } finally {
      clearTimeout(watchdog);
      stopListening();
      stop.removeEventListener("abort", drop);
    }
    await backOff(failures);
  }
}
