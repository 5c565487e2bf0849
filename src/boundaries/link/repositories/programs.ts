// Which of the repositories under one root may run in one process, and so share what never goes over a network.
import { type Reach, reachIn, type SiblingLink } from "../../../model/siblings.js";

export class Programs {
  readonly reaches: Reach;
  /** Changes whenever any answer may. */
  readonly digest: string;

  constructor(
    readonly repositories: readonly string[],
    links: readonly SiblingLink[],
  ) {
    this.reaches = reachIn(repositories, links);
    this.digest = [...repositories, ...links.flatMap(({ folder, source }) => [folder, source])].join("\0");
  }

  /** Whether the repository of one file requires that of the other, or a third requires both. */
  areTogether(one: string, other: string): boolean {
    return [one, other, ...this.repositories].some((each) => this.reaches(each, one) && this.reaches(each, other));
  }
}
