// What the pill asks of Redline, and of the page.

import type { AnnotationId, PageAction, PageRequest, PageRow, PictureData } from "../protocol";
import type { Api } from "./api";
import type { TaskLoader } from "./task-loader";

export class Actions {
  #open: AnnotationId[] = [];

  constructor(
    private readonly api: Api,
    private readonly tasks: TaskLoader,
  ) {}

  async rows(): Promise<PageRow[]> {
    const rows: PageRow[] = await (await this.api.call("rows")).json();
    this.#open = rows
      .filter(({ row }) => ["pending", "acknowledged"].includes(row.status))
      .map(({ row }) => row.id);
    return rows;
  }

  async act(id: AnnotationId, action: PageAction): Promise<void> {
    const request: PageRequest = { id, action };
    await this.api.call("act", request);
  }

  /** Also takes its preview off the page. */
  async withdraw(id: AnnotationId): Promise<void> {
    await this.act(id, { is: "withdraw" });
    if ((await this.tasks.load())?.takeBack(id, this.#open)) await this.act(id, { is: "forget" });
  }

  async scale(file: File): Promise<PictureData> {
    return (await this.api.call(`scale?${new URLSearchParams({ name: file.name })}`, file)).json();
  }

  async find({ row, locator, path }: PageRow): Promise<HTMLElement | undefined> {
    return path === location.pathname ? (await this.tasks.load())?.find(row.id, locator) : undefined;
  }
}
