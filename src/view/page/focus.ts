// A new view or an edit may replace the element that has the focus. It then goes to the element's successor, after Back
// to the link that was followed, and failing those to the heading.

const keyOf = (element: Element): string | null => element.getAttribute("data-key") ?? element.getAttribute("href");

/** Focuses an element as soon as it is there, unless the reader has done something else by then. */
export function focusOnceShown(selector: string): void {
  const attempt = (): void => document.querySelector<HTMLElement>(selector)?.focus();
  const observer = new MutationObserver(attempt);
  observer.observe(document.body, { childList: true, subtree: true, attributes: true });
  for (const type of ["focusin", "input"]) addEventListener(type, () => observer.disconnect(), { once: true });
  attempt();
}

export function keepFocus(): void {
  const keyByAddress = new Map<string, string | null>();
  let last: { readonly address: string; readonly key: string | null } | undefined;
  const note = ({ target }: Event): void => {
    if (!(target instanceof Element && target === document.activeElement)) return;
    last = { address: location.hash, key: keyOf(target) };
    keyByAddress.set(last.address, last.key);
  };
  addEventListener("focusin", note);
  addEventListener("click", note);
  // A click on nothing gives up the focus on purpose.
  addEventListener("pointerdown", () => {
    last = undefined;
  });
  new MutationObserver(() => {
    if (!last || document.activeElement !== document.body || document.querySelector("[aria-busy=true]")) return;
    const key = keyByAddress.get(location.hash) ?? last.key;
    const successor = [...document.querySelectorAll<HTMLElement>("main :is([data-key], [href])")].find(
      (each) => keyOf(each) === key,
    );
    (successor ?? document.querySelector("h1"))?.focus({ preventScroll: last.address === location.hash });
  }).observe(document.body, { childList: true, subtree: true, attributeFilter: ["aria-busy"] });
}
