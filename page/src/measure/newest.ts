// Loads a page until a load is known to have had the newest code.

import { renew } from "../frame/cache";
import { sleep } from "../frame/clock";
import { addressOf } from "../pin/scene";
import type { Obstacle, Scene } from "../protocol";
import { type FreshLooks, lookFresh } from "./fresh-look";
import { unable } from "./look";
import { isAllMet, type Subject } from "./reading";
import type { Updates } from "./updates";

const MAX_LOADS = 4;
/** A dev server restarts when its config is saved. */
const RESTART_MS = 1000;
/** Next.js may serve a script while it is still writing that. */
const CUT_SHORT = /Invalid or unexpected token|Unexpected (end of|EOF)|ChunkLoadError/;

export async function lookAtNewest(
  scene: Scene,
  subjects: Subject[],
  redline: string,
  updates: Updates,
  savedAt: number,
): Promise<FreshLooks> {
  const address = addressOf(scene);
  let obstacle: Obstacle = "notShown";
  let isRenewed = false;
  for (let load = 1; address && load <= MAX_LOADS; load++) {
    const startedAt = Date.now();
    const result = await lookFresh(address, scene, subjects, redline);
    if (typeof result === "string") {
      obstacle = result === "left" ? "notLoaded" : result;
      if (result === "notLoaded") break;
      if (result === "serverDown") await sleep(RESTART_MS);
    } else if (result.cachedFiles.length > 0 && !isRenewed) {
      await renew(result.cachedFiles);
      [isRenewed, obstacle] = [true, "notUpdated"];
    } else if (load === 1 && result.looks.some(({ errors }) => errors.some((text) => CUT_SHORT.test(text)))) {
      obstacle = "notLoaded";
    } else {
      // A comment has no readings, so nothing shows that this load has its change.
      const isMet = result.looks.every(
        ({ failure, finding }) =>
          !failure && isAllMet(finding) && "readings" in finding && finding.readings.length > 0,
      );
      // Other saves may keep updates coming. The last load began well after this one.
      if (load === MAX_LOADS || !updates.mayBeStale(savedAt, { startedAt, servedAt: result.servedAt, isMet }))
        return result;
      await updates.beforeLastLoad(savedAt);
    }
  }
  return { looks: subjects.map(() => unable(obstacle)), isSameLayout: false, cachedFiles: [], servedAt: 0 };
}
