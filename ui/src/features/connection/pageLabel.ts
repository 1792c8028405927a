import type { PageName } from "../../api/types";

export function pageLabel({ origin, browser }: PageName): string {
  return [origin.replace("http://", ""), browser].filter(Boolean).join(" · ");
}
