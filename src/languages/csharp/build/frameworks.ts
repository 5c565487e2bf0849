// What the name of a target framework, such as `net8.0-windows`, stands for.

export interface Framework {
  readonly identifier: ".NETCoreApp" | ".NETStandard" | ".NETFramework";
  /** 800 for .NET 8, and 472 for .NET Framework 4.7.2. */
  readonly version: number;
  readonly platform: string;
}

const VERSIONS: Readonly<Record<Framework["identifier"], readonly number[]>> = {
  ".NETFramework": [200, 300, 350, 400, 450, 451, 452, 460, 461, 462, 470, 471, 472, 480, 481],
  ".NETStandard": [100, 110, 120, 130, 140, 150, 160, 200, 210],
  ".NETCoreApp": [100, 110, 200, 210, 220, 300, 310],
};
const NEWEST_FIRST = [".NETCoreApp", ".NETStandard", ".NETFramework"];
/** From .NET 5 on there is one version a year. */
const FIRST_YEARLY = 500;

export function frameworkNamed(name: string): Framework | undefined {
  const [, kind, major, minor, digits, platform = ""] =
    name.toLowerCase().match(/^net(coreapp|standard|)(?:(\d\d?)\.(\d)|(\d{2,3}))(?:-([a-z]+).*)?$/) ?? [];
  if (digits) return { identifier: ".NETFramework", version: Number(digits.padEnd(3, "0")), platform: "" };
  if (!major) return undefined;
  const version = Number(major) * 100 + Number(minor) * 10;
  return { identifier: kind === "standard" ? ".NETStandard" : ".NETCoreApp", version, platform };
}

/** Whether a project for `own` can use a library for `other`. */
export function canUse(own: Framework, other: Framework): boolean {
  if (own.identifier === other.identifier)
    return own.version >= other.version && [own.platform, ""].includes(other.platform);
  const newestStandard = own.identifier === ".NETCoreApp" && own.version >= 300 ? 210 : 200;
  return other.identifier === ".NETStandard" && other.version <= newestStandard;
}

/** Of some names, that of the newest framework, and of those one without a platform. */
export function newestOf(names: readonly string[], usableBy?: Framework): string | undefined {
  const kinds = [usableBy?.identifier, ...NEWEST_FIRST];
  const known = names.flatMap((name) => {
    const framework = frameworkNamed(name);
    return framework && (!usableBy || canUse(usableBy, framework)) ? { name, ...framework } : [];
  });
  return known.sort(
    (a, b) =>
      kinds.indexOf(a.identifier) - kinds.indexOf(b.identifier) ||
      b.version - a.version ||
      a.platform.length - b.platform.length,
  )[0]?.name;
}

/** The constants that the SDK defines, such as `NET8_0_OR_GREATER`. */
export function constantsOf({ identifier, version, platform }: Framework): string[] {
  const nameOf = (each: number): string => {
    if (identifier === ".NETFramework") return `NET${String(each).replace(/0$/, "")}`;
    const stem = each >= FIRST_YEARLY ? "NET" : identifier.slice(1).toUpperCase();
    return `${stem}${Math.floor(each / 100)}_${(each % 100) / 10}`;
  };
  const yearly: number[] = [];
  for (let each = FIRST_YEARLY; each <= version; each += 100) yearly.push(each);
  const reached = [...VERSIONS[identifier].filter((each) => each <= version), ...yearly];
  return [
    identifier.slice(1).toUpperCase(),
    ...(yearly.length > 0 ? ["NET"] : []),
    ...(platform ? [platform.toUpperCase()] : []),
    nameOf(version),
    ...reached.map((each) => `${nameOf(each)}_OR_GREATER`),
  ];
}
