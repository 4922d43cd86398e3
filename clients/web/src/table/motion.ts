// Lets cards fly from where they were to where they are.
import type { RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { paced } from "../page/preferences";
import { mediaQuery } from "../page/store";
import { type Frame, movesIn } from "./frames";
import { ownerOf } from "./zones";

const FLIGHT_MS = 280;
const stillness = mediaQuery("(prefers-reduced-motion: reduce)");

type Places = Map<string, { element: SVGElement; box: DOMRect }>;

/** By code. Where equal cards are in sight, by zone and code, and only one for each zone. */
function placesIn(root: HTMLElement): Places {
  const cards = [...root.querySelectorAll<SVGElement>("[data-code]")];
  const keyOf = (element: SVGElement) => {
    const code = element.dataset.code!;
    const hasEqual = cards.some((other) => other !== element && other.dataset.code === code);
    return hasEqual ? `${element.closest<HTMLElement>("[data-zone]")?.dataset.zone} ${code}` : code;
  };
  return new Map(cards.map((element) => [keyOf(element), { element, box: element.getBoundingClientRect() }]));
}

function shift(from: DOMRect, to: DOMRect): string {
  const [x, y] = [from.x - to.x + (from.width - to.width) / 2, from.y - to.y + (from.height - to.height) / 2];
  return `translate(${x}px, ${y}px)`;
}

function animate(root: HTMLElement, frame: Frame, before: Places, now: Places): void {
  const timing = { duration: Math.min(FLIGHT_MS, paced(FLIGHT_MS * 1.5)), easing: "ease-out" };
  const zone = (id: string) => root.querySelector(`[data-zone="${CSS.escape(id)}"]`);
  const anchor = (id: string) =>
    (zone(id) ?? root.querySelector(`[data-seat="${ownerOf(id)}"]`) ?? root).getBoundingClientRect();
  const arrive = (element: Element, from: DOMRect) => {
    const transform = shift(from, element.getBoundingClientRect());
    if (transform !== "translate(0px, 0px)") element.animate({ transform: [transform, "none"] }, timing);
  };
  const depart = (element: SVGElement, from: DOMRect, to: DOMRect) => {
    const ghost = document.body.appendChild(element.cloneNode(true) as SVGElement);
    ghost.classList.add("ghost");
    ghost.ariaHidden = "true";
    Object.assign(ghost.style, { left: `${from.x}px`, top: `${from.y}px`, width: `${from.width}px` });
    const flight = { transform: ["none", `${shift(to, from)} scale(.5)`], opacity: [1, 0.9, 0] };
    ghost.animate(flight, { ...timing, duration: timing.duration * 1.4 }).onfinish = () => ghost.remove();
  };
  for (const [code, { element }] of now) {
    const old = before.get(code);
    if (old) arrive(element, old.box);
  }
  for (const moved of movesIn(frame)) {
    for (const code of moved.cards) {
      const old = before.get(code) ?? before.get(`${moved.source} ${code}`);
      const current = now.get(code) ?? now.get(`${moved.target} ${code}`);
      if (current && !old) arrive(current.element, anchor(moved.source));
      if (old && !current) depart(old.element, old.box, anchor(moved.target));
    }
    const backs = moved.cards.length ? [] : [...(zone(moved.target)?.querySelectorAll(".back") ?? [])];
    for (const back of backs.slice(-moved.size)) arrive(back, anchor(moved.source));
  }
}

export function useMotion(frame: Frame): RefObject<HTMLDivElement | null> {
  const root = useRef<HTMLDivElement>(null);
  const shown = useRef(frame);
  const moving = shown.current !== frame && !stillness.value && paced(1) > 0 && root.current;
  const before = moving && placesIn(moving); // while the old frame is still on the page
  useLayoutEffect(() => {
    shown.current = frame;
    if (moving && before) animate(moving, frame, before, placesIn(moving));
  }, [frame]);
  return root;
}
