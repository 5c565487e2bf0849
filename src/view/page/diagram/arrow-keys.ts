const WAYS: Readonly<Record<string, readonly [x: number, y: number]>> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

/** Moves the focus to the nearest of the `items` that lies in the direction of an arrow key. */
export function moveAmong(items: string, event: KeyboardEvent): void {
  const [way, { currentTarget, target }] = [WAYS[event.key], event];
  // With Alt, the arrows are Back and Forward.
  if (!way || event.altKey || event.metaKey || !(target instanceof Element && currentTarget instanceof Element)) return;
  const own = target.closest(items)?.getBoundingClientRect();
  if (!own) return;
  const [nearest] = [...currentTarget.querySelectorAll(items)]
    .flatMap((item) => {
      const box = item.getBoundingClientRect();
      const [x, y] = [
        (box.left + box.right - own.left - own.right) / 2,
        (box.top + box.bottom - own.top - own.bottom) / 2,
      ];
      const [ahead, aside] = [x * way[0] + y * way[1], Math.abs(x * way[1] + y * way[0])];
      const link = item.querySelector<HTMLElement>("a:not([aria-disabled=true])");
      return link && ahead > 1 ? { link, distance: ahead + 2 * aside } : [];
    })
    .sort((a, b) => a.distance - b.distance);
  if (!nearest) return;
  event.preventDefault();
  nearest.link.focus();
}
