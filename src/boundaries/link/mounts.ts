// Puts together the whole path of a route, from all that its router is mounted under.
import { nearestTo } from "../../languages/parsed/meaning.js";
import { roleOf } from "../../languages/roles.js";
import { append } from "../../model/collections.js";
import type { MountFact, ObjectIdentity, ObjectPath } from "../facts.js";

/** One path at which an object is served. */
export interface MountPoint {
  readonly path: string;
  readonly hasUnknownPrefix: boolean;
  /** What may stand before the name of a route here. */
  readonly namespaces: readonly string[];
}

const MAX_MOUNT_POINTS = 32;

export function joinRoute(...pieces: readonly string[]): string {
  // A route that is a regular expression, such as `^orders/$`, loses its anchors.
  const parts = pieces.map((piece) => piece.replace(/^\/?\^|\$$/g, "")).filter(Boolean);
  return `/${parts.join("/")}`.replace(/\/{2,}/g, "/");
}

export class Mounts {
  private readonly byChild = new Map<string, MountFact[]>();
  private readonly ofFiles: MountFact[] = [];
  private readonly known = new Map<string, MountPoint[]>();

  constructor(mounts: readonly MountFact[]) {
    for (const mount of mounts) {
      if (mount.child.id.startsWith("file ")) this.ofFiles.push(mount);
      else append(this.byChild, mount.child.id, mount);
    }
  }

  /** The mounts of an object that `file` uses. For a shared object, such as `axios`, only the nearest count. */
  of({ id, via }: ObjectIdentity, file: string): MountFact[] {
    const loads = ({ child }: MountFact): boolean => `/${id.slice(5)}`.endsWith(`/${child.id.slice(5)}`);
    const all = (id.startsWith("file ") ? this.ofFiles.filter(loads) : (this.byChild.get(id) ?? [])).filter(
      ({ child }) =>
        child.via === undefined || via === undefined || child.via.startsWith(via) || via.startsWith(child.via),
    );
    const real = all.filter((mount) => roleOf(mount.file, "") !== "test");
    const mounts = real.length > 0 || roleOf(file, "") !== "test" ? real : all;
    return /^(shared|file) /.test(id)
      ? nearestTo(
          file,
          mounts.map((mount) => ({ ...mount, path: mount.file })),
        )
      : mounts;
  }

  mountPointsOf(anchor: ObjectPath, file: string): MountPoint[] {
    const key = JSON.stringify([anchor, file]);
    const before = this.known.get(key);
    if (before) return before;
    // Ends the recursion if a router is mounted, directly or not, on itself.
    this.known.set(key, []);
    const mounted = this.of(anchor, file).flatMap((mount) =>
      this.mountPointsOf(mount.on, mount.file).map(({ path, hasUnknownPrefix, namespaces }) => ({
        path: joinRoute(path, mount.prefix === "/" ? "" : mount.prefix, mount.replaces ? "" : anchor.base, anchor.path),
        hasUnknownPrefix,
        namespaces: namespaces.flatMap((outer) =>
          mount.namespaces?.length ? mount.namespaces.map((inner) => outer + inner) : outer,
        ),
      })),
    );
    const own = { path: joinRoute(anchor.base, anchor.path), hasUnknownPrefix: !anchor.isRoot, namespaces: [""] };
    const places =
      mounted.length > 0
        ? [
            ...new Map(
              mounted.map((place) => [`${place.hasUnknownPrefix} ${place.path} ${place.namespaces}`, place]),
            ).values(),
          ]
        : [own];
    this.known.set(key, places.slice(0, MAX_MOUNT_POINTS));
    return places.slice(0, MAX_MOUNT_POINTS);
  }
}
