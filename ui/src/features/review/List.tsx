import { defaultRangeExtractor, useVirtualizer, type Range } from "@tanstack/react-virtual";
import {
  useCallback,
  useEffect,
  useEffectEvent,
  useRef,
  useState,
  type PointerEvent,
  type ReactNode,
} from "react";
import type { AnnotationId } from "../../api/types";
import { actionsOn } from "../actions/actions";
import { useIntents, type Handlers } from "../keys/useIntents";
import { Swipeable } from "../swipe/Swipeable";
import { watchSwipes, type Swipe } from "../swipe/watchSwipes";
import { Heading } from "./Heading";
import { isApart, lineOf, type Layout } from "./lines";
import { hasMoved } from "./pointer";
import { RowMenu } from "./RowMenu";
import { RowView } from "./RowView";
import { useDismissal } from "./useDismissal";
import { useRows } from "./useRows";
import { useSteadyScroll } from "./useSteadyScroll";

export const LIST_ID = "annotations";
const ROWS_PER_PAGE_KEY = 8;
const PADDING_BELOW = 5;

type Props = {
  layout: Layout;
  canDismiss: boolean;
  /** Its details cover the list, and have the keys. */
  opened?: AnnotationId;
  whenEmpty: ReactNode;
  onOpen: (id: AnnotationId) => void;
  /** While there is a search, Backspace is for that. */
  onBackspace?: () => void;
};

export function List({
  layout: latest,
  canDismiss,
  opened,
  whenEmpty,
  onOpen,
  onBackspace,
}: Props): ReactNode {
  const scroller = useRef<HTMLDivElement>(null);
  const { layout, leaving, isClosingUp, sendAway } = useDismissal(latest);
  const { lines, ids } = layout;
  useSteadyScroll(scroller, layout);

  // By id, so that arrivals cannot shift it. The place says which row takes over when that one has gone.
  const [chosen, setChosen] = useState<{ id?: AnnotationId; place: number; isApart?: boolean }>({ place: 0 });
  function choose(id: AnnotationId | undefined): void {
    const line = lineOf(layout, id);
    setChosen({ id, place: line?.kind === "row" ? line.place : 0, isApart: isApart(line) });
  }
  const chosenLine = lineOf(layout, chosen.id);
  // One that has been dealt with gives way to the next that needs the user.
  const isKept = chosenLine?.kind === "row" && (opened || chosenLine.isApart || !chosen.isApart);
  const place = isKept ? chosenLine.place : Math.min(chosen.place, ids.length - 1);
  const selected = ids[place];
  if (selected !== chosen.id) choose(selected);
  else if (opened && opened !== selected && layout.indexOf.has(opened)) choose(opened);
  const selectedIndex = layout.indexOf.get(selected ?? "");

  const virtualizer = useVirtualizer({
    count: lines.length,
    getScrollElement: () => scroller.current,
    getItemKey: useCallback((index: number) => lines[index]?.key ?? index, [lines]),
    estimateSize: (index) => lines[index]?.height ?? 0,
    overscan: 6,
    scrollPaddingEnd: PADDING_BELOW,
    paddingEnd: PADDING_BELOW,
    // A screen reader can only speak a selected row that exists.
    rangeExtractor: useCallback(
      (range: Range) => {
        const indexes = new Set(defaultRangeExtractor(range)).add(selectedIndex ?? 0);
        return [...indexes].sort((a, b) => a - b);
      },
      [selectedIndex],
    ),
  });
  const indexes = virtualizer.getVirtualIndexes();
  const rows = useRows(lines, indexes);

  const [menu, setMenu] = useState<{ id: AnnotationId; x: number; y: number }>();
  const menuRow = menu && rows.get(menu.id);

  const [swipe, setSwipe] = useState<Swipe>();
  const onSwipeEnd = useEffectEvent(({ id, offset, willDismiss }: Swipe) => {
    setSwipe(undefined);
    // An agent may have closed it during the swipe.
    if (willDismiss && latest.indexOf.has(id)) void sendAway(id, offset, rows.get(id));
  });
  useEffect(() => {
    if (!scroller.current || !canDismiss) return;
    return watchSwipes(scroller.current, { onMove: setSwipe, onEnd: (ended) => onSwipeEnd(ended) });
  }, [canDismiss]);

  function moveTo(wanted: number): void {
    const next = Math.max(0, Math.min(wanted, ids.length - 1));
    choose(ids[next]);
    virtualizer.scrollToIndex(next === 0 ? 0 : (layout.indexOf.get(ids[next] ?? "") ?? 0));
    scroller.current?.focus();
  }

  function keysFor(id: AnnotationId): Handlers {
    return {
      ...actionsOn(id),
      next: () => moveTo(place + 1),
      previous: () => moveTo(place - 1),
      nextPage: () => moveTo(place + ROWS_PER_PAGE_KEY),
      previousPage: () => moveTo(place - ROWS_PER_PAGE_KEY),
      first: () => moveTo(0),
      last: () => moveTo(ids.length),
      open: () => onOpen(id),
      dismiss: ({ key }) => {
        if (key === "Backspace" && onBackspace) return onBackspace();
        if (!canDismiss) return;
        void sendAway(id, -1, rows.get(id));
        const stays = (other: AnnotationId): boolean =>
          other !== id && !leaving.some((row) => row.id === other);
        choose(ids.slice(place).find(stays) ?? ids.findLast(stays));
      },
    };
  }
  useIntents(selected && !opened ? keysFor(selected) : {});

  function hover(event: PointerEvent, id: AnnotationId): void {
    if (hasMoved(event) && !swipe && !menu && id !== selected) choose(id);
  }

  return (
    <>
      {lines.length === 0 && whenEmpty}
      {menu && menuRow && (
        <RowMenu
          key={`${menu.x} ${menu.y}`}
          {...menu}
          row={menuRow}
          onOpen={() => onOpen(menu.id)}
          onDismiss={() => void sendAway(menu.id, -1)}
          onClose={() => {
            setMenu(undefined);
            scroller.current?.focus();
          }}
        />
      )}
      <div
        ref={scroller}
        id={LIST_ID}
        className="list scroller"
        role="treegrid"
        aria-label="Annotations"
        aria-activedescendant={selected && rows.has(selected) ? selected : undefined}
        tabIndex={0}
        hidden={lines.length === 0}
        data-closing-up={isClosingUp || undefined}
        style={{ height: layout.height + PADDING_BELOW }}
      >
        <div className="lines" style={{ height: layout.height + PADDING_BELOW }}>
          {indexes.map((index) => {
            const line = lines[index];
            if (!line) return null;
            const { key: id, top, height } = line;
            const left = leaving.find((row) => row.id === id);
            const row = rows.get(id);
            return (
              <div
                key={id}
                className="line"
                role={line.kind === "project" || line.kind === "needsYou" ? "row" : undefined}
                style={{ height, transform: `translateY(${top}px)` }}
                onPointerMove={(event) => line.kind === "row" && hover(event, id)}
                // On macOS, a Control-click is a click too.
                onClick={() => row && !menu && onOpen(id)}
                onContextMenu={({ clientX: x, clientY: y }) => row && setMenu({ id, x, y })}
              >
                {line.kind !== "row" ? (
                  <Heading line={line} />
                ) : (
                  <Swipeable swipe={left ?? (swipe?.id === id ? swipe : undefined)} isLeaving={!!left}>
                    {row && (
                      <RowView
                        row={row}
                        project={line.project.name}
                        showsProject={line.isApart}
                        isTall={line.isTall}
                        place={line.place}
                        total={ids.length}
                        isSelected={id === selected}
                      />
                    )}
                  </Swipeable>
                )}
              </div>
            );
          })}
        </div>
      </div>
    </>
  );
}
