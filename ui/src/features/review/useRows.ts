import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useMemo } from "react";
import { api } from "../../api/commands";
import type { AnnotationId, Row } from "../../api/types";
import type { Line } from "./lines";

const PAGE_LINES = 30;

/** The rows of the pages that the lines at `indexes` are on, and of the pages beside those. */
export function useRows(lines: Line[], indexes: number[]): Map<AnnotationId, Row> {
  const pages = indexes.map((index) => Math.floor(index / PAGE_LINES));
  const wanted = new Set(pages.flatMap((page) => [Math.max(page - 1, 0), page, page + 1]));
  const ids = [...wanted]
    .flatMap((page) => lines.slice(page * PAGE_LINES, (page + 1) * PAGE_LINES))
    .filter(({ kind }) => kind === "row")
    .map(({ key }) => key);
  const { data } = useQuery({
    queryKey: ["rows", ids.join()],
    queryFn: () => api.rows({ ids }),
    placeholderData: keepPreviousData,
  });
  return useMemo(() => new Map(data?.map((row) => [row.id, row])), [data]);
}
