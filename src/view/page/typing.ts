import { useEffect, useRef } from "preact/hooks";

const PAUSE_MS = 180;

/** Acts on a text once it has changed and then stayed for a moment. */
export function useAfterTyping(text: string | undefined, act: (text: string) => void): void {
  const last = useRef(text);
  useEffect(() => {
    const isNew = text !== last.current;
    last.current = text;
    if (text === undefined || !isNew) return undefined;
    const timer = setTimeout(() => act(text), PAUSE_MS);
    return () => clearTimeout(timer);
  }, [text]);
}
