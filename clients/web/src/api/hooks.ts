import { useEffect, useState } from "preact/hooks";
import { toast } from "../page/messages";
import { visible } from "../page/store";
import { explain } from "./errors";

/** The answer to a call, which is made again when `inputs` change. The old answer stays meanwhile. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): { value?: T; error?: unknown } {
  const [answer, setAnswer] = useState<{ value?: T; error?: unknown }>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setAnswer({ value }),
      (error: unknown) => wanted && setAnswer(({ value }) => ({ value, error })),
    );
    return () => (wanted = false);
  }, inputs);
  return answer;
}

/** A number that rises every so often while the page is in sight, as an input of `useAnswer`. */
export function useBeat(milliseconds: number): number {
  const [beat, setBeat] = useState(0);
  useEffect(() => {
    const next = () => visible.value && setBeat((last) => last + 1);
    const timer = setInterval(next, milliseconds);
    const stopListening = visible.listen(next);
    return () => {
      clearInterval(timer);
      stopListening();
    };
  }, [milliseconds]);
  return beat;
}

/** Follows a stream while the component is shown, and gives the refusal that ended it, if any. */
export function useStream(follow: (signal: AbortSignal) => Promise<unknown>, inputs: unknown[]): unknown {
  const [refusal, setRefusal] = useState<unknown>(undefined);
  useEffect(() => {
    const stop = new AbortController();
    setRefusal(undefined);
    follow(stop.signal).catch((error: unknown) => stop.signal.aborted || setRefusal(error));
    return () => stop.abort();
  }, inputs);
  return refusal;
}

/** Runs what a button does, and tells the user if it fails. */
export function useAction(): { run: (action: () => Promise<unknown>) => void; busy: boolean } {
  const [busy, setBusy] = useState(false);
  const run = (action: () => Promise<unknown>) => {
    setBusy(true);
    action()
      .catch((error: unknown) => toast.set(explain(error)))
      .finally(() => setBusy(false));
  };
  return { run, busy };
}
