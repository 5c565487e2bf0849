// Cards are ordinary elements, so they can be read, selected and focused. They are measured, and then put in place.
import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import { moveAmong } from "./arrow-keys.js";
import { fit } from "./fit.js";
import { Legend, Line } from "./lines.js";
import type { Arrangement, Card, Layout, Link, Plan } from "./model.js";

interface DiagramProps {
  readonly label: string;
  /** What an arrow says. */
  readonly meaning: string;
  readonly cards: readonly Card[];
  readonly links: readonly Link[];
  readonly arrangement: Arrangement;
}

export function Diagram({ label, meaning, cards, links, arrangement }: DiagramProps): JSX.Element {
  const viewport = useRef<HTMLElement>(null);
  const room = useRoom(viewport);
  const captions = cards.flatMap(({ key, look }) => (look === "caption" ? key : []));
  const shape = { keys: cards.map(({ key }) => key), captions, links, arrangement };
  const plan = useMemo(() => fit(shape, room), [JSON.stringify([shape, room])]);
  const [placed, setPlaced] = useState<{ plan: Plan; sizes: string; layout: Layout }>();
  const [pointedAt, setPointedAt] = useState<string>();

  useLayoutEffect(() => {
    const heights = new Map(cardsIn(viewport).map((card) => [card.dataset.card, card.offsetHeight]));
    const sizes = [...heights.values()].join();
    if (placed?.plan !== plan || placed.sizes !== sizes)
      setPlaced({ plan, sizes, layout: plan.layOut((key) => heights.get(key) ?? 0) });
  });
  const layout = placed?.layout;
  useSteadyView(viewport, layout);

  return (
    <>
      <section ref={viewport} class="diagram" aria-label={label} onKeyDown={(event) => moveAmong(".card", event)}>
        <div
          class={layout?.isStacked ? "sheet stacked" : "sheet"}
          style={{
            width: `${layout?.width ?? 0}px`,
            height: `${layout?.height ?? 0}px`,
            borderInlineWidth: `${layout?.overhang ?? 0}px`,
          }}
        >
          <svg aria-hidden="true">
            {layout?.lines.map(([link, path], at) => (
              <Line key={at} link={link} path={path} isLit={link.from === pointedAt || link.to === pointedAt} />
            ))}
          </svg>
          <ul>
            {cards.map(({ key, content, look = "" }) => {
              const { x = 0, y = 0 } = layout?.boxes.get(key) ?? {};
              return (
                <li
                  key={key}
                  class={`card ${look}`}
                  data-card={key}
                  style={{ left: `${x}px`, top: `${y}px`, width: `${plan.cardWidth}px` }}
                  onPointerEnter={() => setPointedAt(key)}
                  onPointerLeave={() => setPointedAt(undefined)}
                  onFocusIn={({ target }) => setPointedAt(isByKeyboard(target) ? key : undefined)}
                  onFocusOut={() => setPointedAt(undefined)}
                >
                  {content}
                </li>
              );
            })}
          </ul>
        </div>
      </section>
      <Legend meaning={meaning} />
    </>
  );
}

type Viewport = RefObject<HTMLElement | null>;

const isByKeyboard = (target: EventTarget | null): boolean =>
  target instanceof Element && target.matches(":focus-visible");

const cardsIn = ({ current }: Viewport): HTMLElement[] => [...(current?.querySelectorAll<HTMLElement>(".card") ?? [])];

/** About what the header, a view's heading and the legend take of the window's height. */
const SURROUNDINGS = 150;

/** The height goes by the window, since the diagram's own may follow from its layout. */
function useRoom(viewport: Viewport): { width: number; height: number } {
  const [width, setWidth] = useState(innerWidth);
  useLayoutEffect(() => {
    const element = viewport.current as HTMLElement;
    const observer = new ResizeObserver(() => setWidth(element.clientWidth));
    setWidth(element.clientWidth);
    observer.observe(element);
    return () => observer.disconnect();
  }, []);
  return { width, height: innerHeight - SURROUNDINGS };
}

/** When the layout changes, the card that the reader is at stays where it is. What they have just opened comes into view. */
function useSteadyView(viewport: Viewport, layout: Layout | undefined): void {
  const last = useRef<{ layout: Layout; address: string }>(undefined);
  useLayoutEffect(() => {
    const [element, before, cards] = [viewport.current, last.current, cardsIn(viewport)];
    if (!element || !layout) return;
    const subject = cards.find((card) => card.matches(".subject"));
    const anchor = cards.find((card) => card.matches(":focus-within")) ?? subject;
    const [old, now] = [before?.layout, layout].map((each) => each?.boxes.get(anchor?.dataset.card ?? ""));
    const added = cards.filter((card) => !before?.layout.boxes.has(card.dataset.card ?? ""));
    if (old && now) element.scrollBy(now.x - old.x, now.y - old.y);
    else if (now)
      element.scrollTo(now.x + (now.width - element.clientWidth) / 2, now.y + now.height + 40 - element.clientHeight);
    const isAskedFor = before !== undefined && before.address !== location.hash && added.length > 0;
    if (isAskedFor)
      for (const card of [added.at(-1), added[0], anchor])
        card?.scrollIntoView({ block: "nearest", inline: "nearest" });
    last.current = { layout, address: before && added.length === 0 ? before.address : location.hash };
  }, [layout]);
}
