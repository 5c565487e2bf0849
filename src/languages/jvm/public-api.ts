import type { ApiConventions, Package } from "../conventions.js";

/** What a build file says of a module that is run, and that nothing links against. */
const APPLICATION =
  /spring-boot-maven-plugin|<mainClass>|<packaging>war<|\bid\W+(org\.springframework\.boot|application|war|io\.quarkus)\b|^\s*application\b/m;

const isRun = ({ text, files }: Package): boolean =>
  APPLICATION.test(text) || files.some((file) => /^src\/main\/.*Application\.java$/.test(file));

export const api: ApiConventions = {
  manifest: /^(pom\.xml|build\.gradle(\.kts)?)$/,
  importPathsIn(home) {
    const isLibrary = !isRun(home);
    return (_, namespace) => (namespace && isLibrary ? [namespace.replaceAll(".", "/")] : []);
  },
  openIn(home) {
    const isApplication = isRun(home);
    return ({ kind, name, path, signature, source }) => {
      // In Kotlin, what says nothing else is public.
      if (/\.kts?$/i.test(path)) return !/^[^(=]*\b(private|internal)\b/.test(signature) && !isApplication;
      // Any overload may be the public one.
      const isVisible = new RegExp(`\\b(public|protected)\\b[^;{}=]*\\b${name.replaceAll("$", "\\$")}\\b`).test(source);
      const isAccessor = kind === "method" && /^(get|set|is)[A-Z]|^(valueOf|of|from\w*)$/.test(name);
      return /\bnative\b/.test(source) || (isVisible && (!isApplication || isAccessor));
    };
  },
};
