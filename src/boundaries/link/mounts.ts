// Puts together the whole path of a route, from all that its router is mounted under.

import { nearestTo } from "../../languages/parsed/meaning.js";
import { append } from "../../model/collections.js";
import { REST, segmentsOf } from "../../model/route-paths.js";
import type { Reach } from "../../model/siblings.js";
import type { MountFact, ObjectIdentity, ObjectPath, RouteFact } from "../facts.js";
import { isTest } from "./peers.js";

/** One path at which an object is served. */
export interface MountPoint {
  readonly path: string;
  readonly hasUnknownPrefix: boolean;
  /** What may stand before the name of a route here. */
  readonly namespaces: readonly string[];
  /** A prefix of `path`, and the routes below it that do not get it. */
  readonly exemption?: { readonly prefix: string; readonly paths: readonly string[] } | undefined;
}

const MAX_MOUNT_POINTS = 32;

export function joinRoute(...pieces: readonly string[]): string {
  // A route that is a regular expression, such as `^orders/$`, loses its anchors.
  const parts = pieces.map((piece) => piece.replace(/^\/?\^|\$$/g, "")).filter(Boolean);
  return `/${parts.join("/")}`.replace(/\/{2,}/g, "/");
}

/** The whole path of a route at a mount point. */
export function pathAt({ path: start, exemption }: MountPoint, path: string): string {
  const whole = joinRoute(start, path);
  if (!exemption) return whole;
  const bare = joinRoute(whole.slice(exemption.prefix.length));
  const own = segmentsOf(bare);
  const isExempt = exemption.paths.map(segmentsOf).some((segments) => {
    const rest = segments.indexOf(REST);
    return rest < 0 ? segments.join() === own.join() : segments.slice(0, rest).join() === own.slice(0, rest).join();
  });
  return isExempt ? bare : whole;
}

export class Mounts {
  private readonly byChild = new Map<string, MountFact[]>();
  private readonly ofFiles: MountFact[] = [];
  private readonly known = new Map<string, MountPoint[]>();

  constructor(
    mounts: readonly MountFact[],
    private readonly reaches: Reach,
  ) {
    for (const mount of mounts) {
      if (mount.child.id.startsWith("file ")) this.ofFiles.push(mount);
      else append(this.byChild, mount.child.id, mount);
    }
  }

  /** The mounts of an object that `file` uses. For a shared object, such as `axios`, only the nearest count, and none of an unrelated repository. */
  of({ id, via }: ObjectIdentity, file: string): MountFact[] {
    const loads = ({ child }: MountFact): boolean => `/${id.slice(5)}`.endsWith(`/${child.id.slice(5)}`);
    const all = (id.startsWith("file ") ? this.ofFiles.filter(loads) : (this.byChild.get(id) ?? [])).filter(
      ({ child }) =>
        child.via === undefined || via === undefined || child.via.startsWith(via) || via.startsWith(child.via),
    );
    const real = all.filter((mount) => !isTest(mount.file));
    const mounts = real.length > 0 || !isTest(file) ? real : all;
    return /^(shared|file) /.test(id)
      ? nearestTo(
          file,
          mounts.flatMap((mount) =>
            this.reaches(file, mount.file) || this.reaches(mount.file, file) ? { ...mount, path: mount.file } : [],
          ),
        )
      : mounts;
  }

  /** A route's whole path with each of its versions, which follow the application's prefix. */
  versioned(path: string, { on, file, version }: RouteFact): string[] {
    if (!on.usualParent) return [path];
    const mounts = this.of({ id: on.usualParent }, file);
    const versions = version === undefined ? mounts.flatMap(({ defaultVersions }) => defaultVersions ?? []) : [version];
    const head =
      mounts.map(({ prefix }) => joinRoute(prefix)).find((prefix) => prefix !== "/" && path.startsWith(prefix)) ?? "";
    return (versions.length > 0 ? versions : [""]).map((each) =>
      joinRoute(head, each && `v${each}`, path.slice(head.length)),
    );
  }

  mountPointsOf(anchor: ObjectPath, file: string): MountPoint[] {
    const key = JSON.stringify([anchor, file]);
    const before = this.known.get(key);
    if (before) return before;
    // Ends the recursion if a router is mounted, directly or not, on itself.
    this.known.set(key, []);
    const all = this.of(anchor, file);
    const base = all.findLast(({ isOwnPrefix }) => isOwnPrefix)?.prefix ?? anchor.base;
    const mounts = all.filter(({ isOwnPrefix, defaultVersions }) => !isOwnPrefix && !defaultVersions);
    const mounted = mounts.flatMap((mount) =>
      this.mountPointsOf(mount.on, mount.file).map((outer): MountPoint => {
        const below = [mount.prefix === "/" ? "" : mount.prefix, mount.replaces ? "" : base, anchor.path];
        const path = joinRoute(outer.path, ...below);
        const { except, namespaces } = mount;
        return {
          path,
          hasUnknownPrefix: outer.hasUnknownPrefix,
          namespaces: outer.namespaces.flatMap((head) =>
            namespaces?.length ? namespaces.map((tail) => head + tail) : head,
          ),
          exemption: except?.length ? { prefix: path, paths: except } : outer.exemption,
        };
      }),
    );
    if (mounts.length === 0 && anchor.usualParent)
      mounted.push(...this.mountPointsOf({ ...anchor, id: anchor.usualParent, usualParent: "" }, file));
    const own = { path: joinRoute(base, anchor.path), hasUnknownPrefix: !anchor.isRoot, namespaces: [""] };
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
