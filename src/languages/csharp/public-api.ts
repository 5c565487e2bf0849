import type { ApiConventions } from "../conventions.js";

const APPLICATION = /<OutputType>\s*(Win)?Exe|Sdk="Microsoft\.NET\.Sdk\.(Web|Worker|BlazorWebAssembly)/i;
/** ASP.NET Core finds these classes by their names, and calls their public methods. */
const FOUND_BY_NAME = /(Controller|ViewComponent|Startup|Middleware)$/;
const hasBases = (signature: string): boolean =>
  /\b(class|struct|record) [^:]*:/.test(signature.replace(/\bwhere\b.*/, ""));

export const api: ApiConventions = {
  manifest: /\.csproj$/,
  openIn({ text }) {
    const visible = text.includes("InternalsVisibleTo") ? /\b(public|protected|internal)\b/ : /\b(public|protected)\b/;
    const isApplication = APPLICATION.test(text);
    return ({ name, signature, source, owner }) => {
      // Containers and mappers scan an assembly for the classes that have some base, and Unity calls private methods.
      if (hasBases(signature) || /Behaviour|ScriptableObject|Editor/.test(owner?.signature ?? "")) return true;
      if (/\b(partial|extern)\b/.test(signature) || FOUND_BY_NAME.test(name)) return true;
      return visible.test(source) && (!isApplication || FOUND_BY_NAME.test(owner?.name ?? ""));
    };
  },
};
