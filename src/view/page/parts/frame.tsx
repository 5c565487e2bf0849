// The shapes that views share: a drawing with details beside it, or one column.
import type { ComponentChildren, JSX } from "preact";
import { useContext, useEffect, useRef } from "preact/hooks";
import { Progress } from "../replies.js";
import { figure } from "../words.js";
import { Project } from "./names.js";

interface FrameProps {
  readonly title: string;
  readonly isBusy?: boolean;
  readonly children?: ComponentChildren;
}

function useTitle(title: string): void {
  const project = useContext(Project)?.name;
  useEffect(() => {
    document.title = [title, project, "truegraph"].filter(Boolean).join(" · ");
  }, [title, project]);
}

interface SplitProps extends FrameProps {
  readonly details: ComponentChildren;
  /** Whether the details hold source, which needs more room. */
  readonly hasCode?: boolean;
}

export function Split({ title, isBusy = false, children, details, hasCode }: SplitProps): JSX.Element {
  useTitle(title);
  const aside = useRef<HTMLElement>(null);
  return (
    <main class={hasCode ? "split with-code" : "split"} aria-busy={isBusy}>
      <div class="stage">
        <button type="button" class="skip" onClick={() => aside.current?.focus()}>
          Skip to the details
        </button>
        {children}
      </div>
      <aside ref={aside} class="details" aria-label="Details" tabIndex={-1}>
        {details}
      </aside>
    </main>
  );
}

export function Plain({ title, isBusy = false, children }: FrameProps): JSX.Element {
  useTitle(title);
  return (
    <main class="plain" aria-busy={isBusy}>
      <div>
        <Heading>{title}</Heading>
        {children}
      </div>
    </main>
  );
}

export function Heading({ children }: { children: ComponentChildren }): JSX.Element {
  return <h1 tabIndex={-1}>{children}</h1>;
}

/** Stands in for a view that has no reply. */
export function Pending({ title, error, children }: FrameProps & { error: string | undefined }): JSX.Element {
  return (
    <Plain title={title} isBusy={!error}>
      <Waiting error={error} />
      {error && children}
    </Plain>
  );
}

export function Waiting({ error }: { error: string | undefined }): JSX.Element {
  const work = useContext(Progress)?.work;
  if (error) return <Notice isWarning>{error}</Notice>;
  const isCounted = work !== undefined && work.waiting > 0 && work.waiting < work.files;
  return (
    <div class="waiting">
      {isCounted ? (
        <progress aria-label="Indexing" max={work.files} value={work.files - work.waiting} />
      ) : (
        <progress key="unknown" aria-label="Loading" />
      )}
      <p>{work ? describeWork(work) : "Loading…"}</p>
    </div>
  );
}

export function describeWork({ files, waiting }: { readonly files: number; readonly waiting: number }): string {
  if (files === 0) return "Indexing: looking for files…";
  return waiting === 0 ? "Indexing: linking…" : `Indexing: ${figure(files - waiting)} of ${figure(files)} files`;
}

export function Notice({
  children,
  isWarning,
}: {
  children: ComponentChildren;
  isWarning?: boolean;
}): JSX.Element | null {
  if (!children) return null;
  return (
    <p class={isWarning ? "notice warning" : "notice"} role={isWarning ? "alert" : "note"}>
      {children}
    </p>
  );
}

interface SectionProps {
  readonly title: string;
  /** A section of no entries is left out. */
  readonly count?: number | undefined;
  readonly children: ComponentChildren;
}

export function Section({ title, count, children }: SectionProps): JSX.Element | null {
  if (count === 0) return null;
  return (
    <section>
      <h2>
        {title} {count !== undefined && <span class="count">{figure(count)}</span>}
      </h2>
      {children}
    </section>
  );
}
