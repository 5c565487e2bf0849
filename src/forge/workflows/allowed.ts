import { UserError } from "../../model/errors.js";
import { nameOf } from "../../model/paths.js";
import { unlessMissing } from "../client.js";
import type { Operation } from "../operation.js";
import { matchesAny } from "../policy.js";
import type { Repo } from "../scope.js";

export interface Workflow {
  readonly path: string;
  readonly id?: number | undefined;
  readonly name?: string | null | undefined;
}

type RunOfWorkflow = Omit<Workflow, "id"> & { readonly workflow_id: number };

const FOLDER = ".github/workflows/";
const FILE = /^(?:\.github\/workflows\/)?([^/\\]+\.ya?ml)$/i;

/** A deny matches every name that a workflow has. An allow does not match its title, which any workflow can take. */
function requireAllowedWorkflow(operation: Operation, { path, id, name }: Workflow): void {
  const { allow, deny } = operation.forge.policy.workflows;
  const file = nameOf(path);
  const names = [path, file, file.replace(/\.ya?ml$/i, ""), ...(id === undefined ? [] : [String(id)])];
  operation.require(
    "workflow_not_denied",
    ![...names, ...(name ? [name] : [])].some((known) => matchesAny(deny, known)),
    `The workflow ${file} is denied by the policy's workflows.deny.`,
  );
  operation.require(
    "workflow_allowed",
    names.some((known) => matchesAny(allow, known)),
    `The workflow ${file} is not allowed: the policy's workflows.allow has ${allow.join(", ") || "no entry"}.`,
  );
}

/** Finds the workflow that a file name, an id or a title stands for, so that no spelling gets round the policy. */
export async function findAllowedWorkflow(operation: Operation, repo: Repo, given: string): Promise<Workflow> {
  const { allow, deny } = operation.forge.policy.workflows;
  const file = given.match(FILE)?.[1];
  const read = (id: string): Promise<Workflow> => readWorkflow(operation, repo, id);
  let workflow: Workflow;
  if (file) {
    workflow = { path: FOLDER + file };
    const allowsById = allow.some((pattern) => /^\d+$/.test(pattern));
    if (!allowsById) requireAllowedWorkflow(operation, workflow);
    // One that GitHub does not know has no other names, and cannot be started either.
    if (allowsById || deny.length > 0) workflow = (await unlessMissing(read(file))) ?? workflow;
  } else workflow = /^\d+$/.test(given) ? await read(given) : await findByTitle(operation, repo, given);
  requireAllowedWorkflow(operation, workflow);
  return workflow;
}

/** A run's path may end with the ref that its workflow was read from. */
export function workflowPathOf(run: Pick<Workflow, "path">): string {
  return run.path.replace(/(\.ya?ml)@.*$/i, "$1");
}

/** A run goes by its `run-name` if the workflow sets one, so the title that a deny may name is asked for. */
export async function requireAllowedRun(operation: Operation, repo: Repo, run: RunOfWorkflow): Promise<void> {
  const workflow = { path: workflowPathOf(run), id: run.workflow_id };
  requireAllowedWorkflow(operation, { ...workflow, name: run.name });
  if (operation.forge.policy.workflows.deny.length === 0) return;
  const known = await unlessMissing(readWorkflow(operation, repo, String(run.workflow_id)));
  requireAllowedWorkflow(operation, { ...workflow, name: known?.name });
}

async function readWorkflow({ github }: Operation, repo: Repo, id: string): Promise<Workflow> {
  const route = "GET /repos/{owner}/{repo}/actions/workflows/{workflow_id}";
  return (await github.request(route, { ...repo, workflow_id: id })).data;
}

async function findByTitle(operation: Operation, repo: Repo, title: string): Promise<Workflow> {
  const route = "GET /repos/{owner}/{repo}/actions/workflows";
  const all = await operation.github.paginate(route, { ...repo, per_page: 100 });
  const [found, ...others] = all.filter(({ name, path }) =>
    [name, nameOf(path).replace(/\.ya?ml$/i, "")].some((known) => known.toLowerCase() === title.toLowerCase()),
  );
  if (found && others.length === 0) return found;
  const files = all.map(({ path }) => nameOf(path)).join(", ");
  throw new UserError(`No single workflow is called ${title}. Pass its file's name: ${files || "there are none"}.`);
}
