import { Repository } from "../git/repository.js";
import { messageOf, UserError } from "../model/errors.js";
import { type Access, takeAccess } from "./access.js";
import { AuditLog } from "./audit-log.js";
import { loadPolicy, type Policy } from "./policy.js";
import { concealing } from "./redaction.js";
import { type Origin, readOrigin } from "./remotes.js";
import { RepositoryScope } from "./scope.js";

/** What all calls of one server share. */
export interface Forge {
  readonly root: string;
  readonly policy: Policy;
  readonly access: Access;
  readonly scope: RepositoryScope;
  /** As it was when the server started. */
  readonly origin: Origin | undefined;
  readonly log: AuditLog;
  /** Hides the server's own token. */
  conceal(text: string): string;
  /** The token's user, once GitHub has named it. */
  login?: string | undefined;
}

export async function openForge(root: string, policyFile: string | undefined): Promise<Forge> {
  const access = takeAccess(process.env);
  const policy = loadPolicy(root, policyFile);
  const origin = await Repository.find(root)
    .then((repository) => repository && readOrigin(repository))
    .catch((error: unknown) => {
      // With its repositories named, the toolset can read GitHub where git is missing or turns the checkout down.
      if (policy.repos) return undefined;
      throw new UserError(`The checkout's origin cannot be read: ${messageOf(error)} Or set repos in the policy.`);
    });
  const conceal = concealing(access.token);
  const log = new AuditLog(policy.audit_log, conceal);
  return { root, policy, access, origin, scope: new RepositoryScope(policy, access, origin), log, conceal };
}
