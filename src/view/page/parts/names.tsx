// How names, paths and marks are shown. All of them are the project's own text, and are never taken for markup.
import { type ComponentChildren, createContext, Fragment, type JSX } from "preact";
import { useContext } from "preact/hooks";
import type { Node } from "../../../query/replies.js";
import type { Replies } from "../../api.js";

export const Project = createContext<Replies["project"] | undefined>(undefined);

/** What has no name of its own, as a component's default export, goes by its file. */
export function titleOf({ kind, name, qualified_name, file_path }: Node): string {
  if (kind === "file") return name;
  const file = file_path.slice(file_path.lastIndexOf("/") + 1);
  return qualified_name === "default"
    ? file
    : qualified_name.replace(/^default(?=\.)/, () => file.replace(/\.\w+$/, ""));
}

/** A long name breaks after a dot or an underscore, or before a capital. */
export function Name({ children }: { children: string }): JSX.Element {
  const pieces = children.split(/(?<=[._/])(?=[^._/])|(?<=\p{Ll})(?=\p{Lu})/u);
  return (
    <bdi class="name">
      {pieces.map((piece, at) => (
        <Fragment key={at}>
          {at > 0 && <wbr />}
          {piece}
        </Fragment>
      ))}
    </bdi>
  );
}

/** A path that loses its start when it does not fit. Among several repositories, its own stands before it. */
export function Place({ path, line }: { path: string; line?: number | undefined }): JSX.Element {
  const { repositories = [] } = useContext(Project) ?? {};
  const repository = repositories.find((folder) => path.startsWith(folder)) ?? "";
  const end = line === undefined ? "" : `:${line}`;
  return (
    <span class="place" title={path + end}>
      {repository && (
        <bdi
          class="repository"
          style={{ "--number": repositories.indexOf(repository) }}
          title={`In the repository ${repository}`}
        >
          {repository.slice(0, -1)}
        </bdi>
      )}
      <span class="path">
        <bdi dir="ltr">{path.slice(repository.length) + end}</bdi>
      </span>
    </span>
  );
}

export function PlaceOf({ node, line = node.line }: { node: Node; line?: number | undefined }): JSX.Element {
  if (node.kind === "dependency") return <span class="place">dependency</span>;
  return <Place path={node.file_path} line={node.kind === "file" && line === 1 ? undefined : line} />;
}

export type Tone = "inferred" | "boundary" | "good" | "bad" | "accent";

export function Mark({ tone, children }: { tone?: Tone | undefined; children: ComponentChildren }): JSX.Element | null {
  return children ? <bdi class={`mark ${tone ?? ""}`}>{children}</bdi> : null;
}

export function Inferred({ if: isInferred }: { if: boolean | undefined }): JSX.Element {
  return <Mark tone="inferred">{isInferred && "inferred"}</Mark>;
}
