// Choosing among the routes of several repositories.
import { memoized } from "../../../model/collections.js";
import { isWithin } from "../../../model/paths.js";
import { isCatchAll } from "../fits.js";
import { isTest, namesFolder } from "../peers.js";
import type { RouteFit, ServedRoute } from "../route-table.js";
import type { Programs } from "./programs.js";

const doubted = <Each extends RouteFit>(fit: Each): Each => ({ ...fit, doubt: Math.max(1, fit.doubt) });

export class Services {
  /** The files that serve routes, other than a test's or a front end's. */
  private readonly servers: readonly string[];
  private readonly isInServer = memoized((path: string) =>
    this.servers.some((each) => this.programs.reaches(path, each)),
  );
  private readonly namedBy = memoized((hint: string) =>
    this.programs.repositories.filter(
      (folder) => namesFolder(hint, folder) && this.servers.some((each) => isWithin(folder, each)),
    ),
  );

  constructor(
    routes: readonly ServedRoute[],
    private readonly programs: Programs,
  ) {
    const paths = routes.flatMap(({ handler, isOfFrontEnd }) => (isOfFrontEnd ? [] : handler.path));
    this.servers = [...new Set(paths)].filter((path) => !isTest(path));
  }

  /**
   * A test means the routes of its own repository. So does a request with no host, unless a proxy sends it on. One
   * that a server's test makes stays there in any case, as `client.get("/missing")` does.
   */
  ownAmong<Each extends RouteFit>(from: string, fits: readonly Each[], hasHost: boolean): readonly Each[] {
    const own = fits.filter(({ route }) => this.programs.reaches(from, route.handler.path));
    if (own.length === fits.length) return fits;
    const isServed = own.some((fit) => fit.doubt === 0 && !isCatchAll(fit));
    if (isTest(from)) return isServed || (!hasHost && this.isInServer(from)) ? own : fits;
    return isServed && !hasHost ? own.map(doubted) : fits;
  }

  /** `http://billing/health` reaches the route of another service than `billing/` only if that passes it on. */
  doubtingStrangers(hint: string, from: string, fits: readonly RouteFit[]): RouteFit[] {
    const named = this.namedBy(hint).filter((folder) => !isWithin(folder, from));
    const isMeant = ({ route }: RouteFit): boolean =>
      named.length === 0 || named.some((folder) => this.programs.reaches(folder, route.handler.path));
    return fits.map((fit) => (isMeant(fit) ? fit : doubted(fit)));
  }
}
