import { test } from "vitest";
import { expectLinks } from "../support/links.js";

test("server actions are reached from a browser's code, and through what a server hands to it", () =>
  expectLinks(
    `-- app/actions.ts --
// All of these run on the server.
"use server";
import { safe } from "./safe";
export async function save() {}
export const remove = safe.schema({}).action(async () => {});
export async function both() {
  await save();
}
-- app/plain.ts --
export const note = "use server";
export async function format() {}
-- app/hooks.ts --
import { save } from "./actions";
export function useSave() {
  return () => save();
}
-- app/form.tsx --
"use client";
import { remove, save } from "./actions";
import { useSave } from "./hooks";
import { format } from "./plain";
export function Form() {
  useSave();
  format();
  return useActionState(save, null);
}
export function Remove({ id }) {
  return useAction(remove.bind(null, id));
}
export function Typed(result: ReturnType<typeof save>) {}
-- app/page.tsx --
import { both, save } from "./actions";
export default async function Page() {
  await both();
  async function publish() {
    "use server";
  }
  function local() {}
  return <form action={save} onReset={local}><button formAction={publish} /></form>;
}
export function Nameless() {
  return <form action={async () => { "use server"; }} />;
}
export const Outer = () => <Nameless />;
`,
    `app/form.tsx#Form -> app/actions.ts#save [action save]
    app/form.tsx#Remove -> app/actions.ts#remove [action remove]
    app/hooks.ts#useSave -> app/actions.ts#save [action save]
    app/page.tsx#Page -> app/actions.ts#save [action save]
    app/page.tsx#Page -> app/page.tsx#Page.publish [action publish]`,
  ));

test("a SvelteKit page gets its data from its own files and from its layouts'", () =>
  expectLinks(
    `-- src/routes/+layout.server.ts --
export const load = () => ({});
-- src/routes/(app)/+layout.ts --
export function load() {}
-- src/routes/(app)/blog/[slug]/+page.svelte --
<h1>Post</h1>
-- src/routes/(app)/blog/[slug]/+page.ts --
export const load = async () => ({});
-- src/routes/(app)/blog/[slug]/+page.server.ts --
export const load = (async () => ({})) satisfies Load;
-- src/routes/(app)/bare/+page@.svelte --
<h1>Bare</h1>
-- src/routes/(app)/bare/+page.ts --
function load() {}
-- src/routes/(app)/print/+layout@.svelte --
<slot />
-- src/routes/(app)/print/+page.svelte --
<h1>Print</h1>
`,
    `src/routes/(app)/blog/[slug]/+page.svelte -> src/routes/(app)/blog/[slug]/+page.ts#load [load /blog/[slug]]
    src/routes/(app)/blog/[slug]/+page.svelte -> src/routes/(app)/blog/[slug]/+page.server.ts#load [load /blog/[slug]]
    src/routes/(app)/blog/[slug]/+page.svelte -> src/routes/(app)/+layout.ts#load [load /]
    src/routes/(app)/blog/[slug]/+page.svelte -> src/routes/+layout.server.ts#load [load /]
    src/routes/(app)/bare/+page@.svelte -> src/routes/+layout.server.ts#load [load /]
    src/routes/(app)/print/+page.svelte -> src/routes/+layout.server.ts#load [load /]`,
  ));

test("a SvelteKit form is posted to an action of its page, or of the route that it names", () =>
  expectLinks(
    `-- src/routes/login/+page.server.ts --
export const actions = {
  default: async () => {},
};
-- src/routes/login/+page.svelte --
<form method="POST"></form>
-- src/routes/items/[id]/+page.server.ts --
export const actions = {
  save: async () => {},
  remove: async () => {},
  star: async () => {},
} satisfies Actions;
-- src/routes/items/new/+page.server.ts --
export const actions = {
  save: async () => {},
};
-- src/routes/items/[id]/+page.svelte --
<script>
  import Remove from "./Remove.svelte";
  function star() {
    fetch("?/star", { method: "POST" });
  }
</script>
<form method="POST" action="?/save"><Remove /></form>
<!-- <form method="POST" action="?/remove"></form> -->
-- src/routes/items/[id]/Remove.svelte --
<button formaction="?/remove&soft=1">Remove</button>
-- src/lib/Bar.svelte --
<form method="post" action="{base}/login"></form>
<form method="POST" action="/items/{item.id}?/star"></form>
<form method="POST" action={isNew ? "/items/new?/save" : "/nowhere?/save"}></form>
-- src/lib/Search.svelte --
<form action="/login"></form>
<form method="POST" action="?/save"></form>
`,
    `src/routes/login/+page.svelte -> src/routes/login/+page.server.ts#actions.default [POST /login]
    src/routes/items/[id]/+page.svelte -> src/routes/items/[id]/+page.server.ts#actions.save [POST /items/[id]?/save]
    src/routes/items/[id]/+page.svelte#star -> src/routes/items/[id]/+page.server.ts#actions.star [POST /items/[id]?/star]
    src/routes/items/[id]/Remove.svelte -> src/routes/items/[id]/+page.server.ts#actions.remove [POST /items/[id]?/remove]
    src/lib/Bar.svelte -> src/routes/login/+page.server.ts#actions.default [POST /login]
    src/lib/Bar.svelte -> src/routes/items/[id]/+page.server.ts#actions.star [POST /items/[id]?/star]
    src/lib/Bar.svelte -> src/routes/items/new/+page.server.ts#actions.save [POST /items/new?/save]`,
  ));
