import { useCallback, useEffect, useState } from "react";
import { fromAddress, toAddress, type View } from "./view";

interface History {
  past: View[];
  view: View;
  future: View[];
  /** What the last change was, and when: a dragged slider is one step to undo. */
  last?: { keys: string; time: number };
}

export type Change = (change: View) => void;

const MOST_UNDONE = 200;
const ONE_GESTURE_MS = 700;
const NOT_UNDONE = new Set(["zoom", "center", "tab"]);

/** The view, kept in the address bar, with undo. */
export function useView(opening: View) {
  const [state, setState] = useState<History>(() => ({
    past: [],
    view: location.hash.length > 1 ? fromAddress(location.hash) : opening,
    future: [],
  }));
  const change: Change = useCallback((change) => {
    const last = { keys: Object.keys(change).join(), time: performance.now() };
    setState((state) => {
      const view = { ...state.view, ...change };
      if (Object.keys(change).every((key) => NOT_UNDONE.has(key))) return { ...state, view };
      if (toAddress(view) === toAddress(state.view)) return state;
      const dragging =
        last.keys === "threshold" &&
        state.last?.keys === last.keys &&
        last.time - state.last.time < ONE_GESTURE_MS;
      const past = dragging ? state.past : [...state.past.slice(-MOST_UNDONE), state.view];
      return { past, view, future: [], last };
    });
  }, []);
  const undo = useCallback(
    () =>
      setState(({ past, view, future }) => ({
        past: past.slice(0, -1),
        view: past.at(-1) ?? view,
        future: past.length ? [view, ...future] : future,
      })),
    [],
  );
  const redo = useCallback(
    () =>
      setState(({ past, view, future }) => ({
        past: future.length ? [...past, view] : past,
        view: future[0] ?? view,
        future: future.slice(1),
      })),
    [],
  );

  const address = toAddress(state.view);
  const untouched = state.view === opening;
  useEffect(() => {
    // Browsers refuse to rewrite the address many times a second.
    const timer = setTimeout(() => {
      const hash = untouched ? "" : `#${address || "relation=links"}`;
      history.replaceState(history.state, "", location.href.split("#")[0] + hash);
    }, 150);
    return () => clearTimeout(timer);
  }, [address, untouched]);

  useEffect(() => {
    const follow = () =>
      setState(({ past, view }) => ({
        past: [...past, view],
        view: fromAddress(location.hash),
        future: [],
      }));
    const press = (event: KeyboardEvent) => {
      const typing = (event.target as Element).matches("textarea, input:not([type=range])");
      if (typing || !(event.ctrlKey || event.metaKey) || event.key.toLowerCase() !== "z") return;
      event.preventDefault();
      (event.shiftKey ? redo : undo)();
    };
    addEventListener("hashchange", follow);
    addEventListener("keydown", press);
    return () => {
      removeEventListener("hashchange", follow);
      removeEventListener("keydown", press);
    };
  }, [undo, redo]);

  return {
    view: state.view,
    change,
    undo: state.past.length ? undo : undefined,
    redo: state.future.length ? redo : undefined,
  };
}

export type Viewing = ReturnType<typeof useView>;
