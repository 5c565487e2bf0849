// The two ways through a long list: by its pages, and by its folders.
import type { JSX } from "preact";
import type { FolderCount } from "../../answers/folders.js";
import type { Page } from "../../answers/paging.js";
import { go } from "../address.js";
import { figure } from "../words.js";

interface PagerProps {
  /** What the list holds. No two pagers of a view have the same. */
  readonly of: string;
  readonly list: Omit<Page<unknown>, "items">;
  readonly linkOf: (page: number | undefined) => string;
}

export function Pager({ of, list: { page, size, total }, linkOf }: PagerProps): JSX.Element | null {
  if (total <= size && page === 1) return null;
  const last = Math.max(1, Math.ceil(total / size));
  // At an end the link stays, and so does the focus.
  const step = (name: string, sign: string, to: number): JSX.Element => (
    <a
      href={linkOf(to > 1 ? to : undefined)}
      data-key={`${name} ${of}`}
      aria-label={`${name} page of ${of}`}
      aria-disabled={to === page}
    >
      {sign}
    </a>
  );
  return (
    <div class="pager">
      {step("Previous", "‹", Math.max(1, Math.min(last, page - 1)))}
      <span>
        {page > last ? "past the end" : `${figure((page - 1) * size + 1)}–${figure(Math.min(total, page * size))}`} of{" "}
        {figure(total)}
      </span>
      {step("Next", "›", Math.min(last, page + 1))}
    </div>
  );
}

interface ChipProps {
  readonly label: string;
  readonly count?: number;
  readonly href: string;
  readonly isOn?: boolean;
  /** Tells it from its like elsewhere in the view. */
  readonly of: string;
}

export function Chip({ label, count, href, isOn, of }: ChipProps): JSX.Element {
  return (
    <a class="chip" href={href} data-key={`${of} ${label}`} aria-current={isOn || undefined} title={label}>
      <span class="path">
        <bdi dir="ltr">{label}</bdi>
      </span>
      {count !== undefined && <span class="count">{figure(count)}</span>}
    </a>
  );
}

interface FoldersProps {
  /** The words that lead the folders in. */
  readonly of: string;
  readonly chosen: string | undefined;
  readonly folders: readonly FolderCount[];
  readonly linkOf: (folder: string | undefined) => string;
}

const CHIPS = 3;

/** The largest folders are chips, and a menu has the others. */
export function FolderChoice({ of, chosen, folders, linkOf }: FoldersProps): JSX.Element | null {
  if (!chosen && folders.length === 0) return null;
  const shown = folders.length > CHIPS + 1 ? folders.slice(0, CHIPS) : folders;
  const rest = folders.slice(shown.length);
  return (
    <nav class="line choices" aria-label={of}>
      <span class="word">{of}</span>
      {chosen && (
        <a
          class="chip"
          href={linkOf(undefined)}
          data-key={`${of} ${chosen}`}
          aria-current
          aria-label={`Leave ${chosen}`}
        >
          <span class="path">
            <bdi dir="ltr">{chosen}</bdi>
          </span>
          ×
        </a>
      )}
      {shown.map(({ path, count }) => (
        <Chip key={path} of={of} label={path.slice(chosen?.length)} count={count} href={linkOf(path)} />
      ))}
      {rest.length > 0 && (
        <select
          class="chip"
          aria-label={`${of}: other folders`}
          value=""
          onChange={({ currentTarget }) => go(linkOf(currentTarget.value))}
        >
          <option value="">{figure(rest.length)} more…</option>
          {rest.map(({ path, count }) => (
            <option key={path} value={path}>
              {path.slice(chosen?.length)} ({figure(count)})
            </option>
          ))}
        </select>
      )}
    </nav>
  );
}
