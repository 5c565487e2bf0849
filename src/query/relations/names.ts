export const RELATIONS = ["callers", "callees", "implementors", "bases", "references", "remote"] as const;
export type Relation = (typeof RELATIONS)[number];
