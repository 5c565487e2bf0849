import type { Repository } from "../../git/repository.js";

/**
 * Settings that undo the filters and signing programs of the checkout's own config, as the agent could name any
 * program there. Those of the user's own config, such as Git LFS, stay.
 */
export async function trustedPrograms(repository: Repository, notes: string[]): Promise<Record<string, string>> {
  const pattern = String.raw`^(filter\..*\.(clean|smudge|process)|gpg\..*(program|command))$`;
  const { stdout } = await repository.run(["config", "-z", "--show-scope", "--get-regexp", pattern]);
  const usersOwn = new Map<string, string>();
  const settings: Record<string, string> = {};
  for (const [, scope, key = "", value = ""] of stdout.toString().matchAll(/([^\0]*)\0([^\0\n]*)\n?([^\0]*)\0/g)) {
    if (scope === "global" || scope === "system") usersOwn.set(key, value);
    else settings[key] = usersOwn.get(key) ?? "";
  }
  const unrun = Object.keys(settings).filter((key) => key.startsWith("filter.") && settings[key] === "");
  if (unrun.length > 0) notes.push(`The checkout's own filters are not run: ${unrun.join(", ")}.`);
  return settings;
}

const SESSION_VARIABLES =
  /^(SSH_AUTH_SOCK|GIT_SSH(_COMMAND|_VARIANT)?|GNUPGHOME|GPG_TTY|DISPLAY|DBUS_SESSION_BUS_ADDRESS|XDG_RUNTIME_DIR|(HTTPS?|ALL|NO)_PROXY|GIT_SSL_CA(INFO|PATH)|SSL_CERT_(FILE|DIR))$/i;

/** What signing and pushing need of the server's environment, to reach the user's keys and the network. */
export function sessionVariables(): Record<string, string> {
  return Object.fromEntries(
    Object.entries(process.env).flatMap(([name, value]) =>
      SESSION_VARIABLES.test(name) && value ? [[name, value]] : [],
    ),
  );
}
