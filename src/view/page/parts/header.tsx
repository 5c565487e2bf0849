import type { JSX } from "preact";
import { useContext, useEffect, useRef, useState } from "preact/hooks";
import { Address, go, linkTo } from "../address.js";
import { focusOnceShown } from "../focus.js";
import { Progress } from "../replies.js";
import { useAfterTyping } from "../typing.js";
import { describeWork } from "./frame.js";
import { Project } from "./names.js";

const TABS = [
  ["map", "Map"],
  ["flow", "Flow"],
  ["changes", "Changes"],
] as const;

export function Header({ address, trouble }: { address: Address; trouble: string | undefined }): JSX.Element {
  const work = useContext(Progress)?.work;
  const project = useContext(Project);
  const state = trouble ? "lost" : work ? "working" : "current";
  return (
    <header class="bar">
      <span class="brand">
        <img src="icon.svg" alt="truegraph" width="20" height="20" />
        <span>{project?.name}</span>
      </span>
      <nav aria-label="Views">
        {TABS.map(([view, label]) => (
          <a key={view} href={linkTo(view)} aria-current={view === address.view ? "page" : undefined}>
            {label}
          </a>
        ))}
      </nav>
      <SearchBox address={address} />
      <span class={`state ${state}`}>
        <span role="status">{{ lost: "Not connected", working: "Indexing", current: "Up to date" }[state]}</span>
        {work && !trouble && <span title={describeWork(work)}>{percentOf(work)}</span>}
      </span>
      {trouble && (
        <p class="notice warning" role="alert">
          {trouble}
        </p>
      )}
    </header>
  );
}

function percentOf({ files, waiting }: { readonly files: number; readonly waiting: number }): string {
  return waiting > 1 ? `${Math.floor((100 * (files - waiting)) / files)}%` : "";
}

/** Searches while one types. The whole of that is one step for Back. */
function SearchBox({ address }: { address: Address }): JSX.Element {
  const query = (address.view === "search" && address.get("q")) || "";
  const [draft, setDraft] = useState<string>();
  const input = useRef<HTMLInputElement>(null);
  const search = (q: string): void =>
    go(linkTo("search", { q }), new Address(location.hash).view === "search" ? "replace" : "push");

  useAfterTyping(draft, search);
  if (draft === query) setDraft(undefined);

  useEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "/" || event.ctrlKey || event.metaKey || event.target instanceof HTMLInputElement) return;
      event.preventDefault();
      input.current?.focus();
      input.current?.select();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, []);

  const onKeyDown = (event: KeyboardEvent): void => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "ArrowDown")) return;
    event.preventDefault();
    if (draft !== undefined) search(draft);
    focusOnceShown(`main[aria-busy=false] [data-query="${CSS.escape((draft ?? query).trim())}"] a`);
  };
  return (
    <search>
      <input
        ref={input}
        type="search"
        aria-label="Search"
        aria-keyshortcuts="/"
        placeholder="Search names, routes or text"
        spellcheck={false}
        maxLength={2000}
        value={draft ?? query}
        onInput={({ currentTarget }) => setDraft(currentTarget.value)}
        onKeyDown={onKeyDown}
      />
      <kbd>/</kbd>
    </search>
  );
}
