import type { OverlayConfig } from "../globals";

/** Calls Redline's routes for pages, with a token that it gets and renews. */
export class Api {
  #token: Promise<string> | undefined;

  constructor(
    readonly origin: string,
    private readonly config: OverlayConfig,
  ) {}

  get hasToken(): boolean {
    return this.#token !== undefined;
  }

  token(): Promise<string> {
    this.#token ??= this.#bootstrap();
    return this.#token;
  }

  forgetToken(): void {
    this.#token = undefined;
  }

  /** A POST if there is a body. A refusal is thrown, with Redline's message. */
  async call(route: string, body?: unknown, signal?: AbortSignal): Promise<Response> {
    const send = async (): Promise<Response> =>
      this.#request(`page/${route}`, body, {
        headers: { authorization: `Bearer ${await this.token()}` },
        signal,
      });
    let response = await send();
    if (response.status === 401) {
      this.forgetToken();
      response = await send();
    }
    if (!response.ok) throw new Error((await response.json()).error.message);
    return response;
  }

  /** A refusal has no CORS headers, so only an opaque request tells it from silence. */
  isRunning(): Promise<boolean> {
    return this.#request("health", undefined, { mode: "no-cors" }).then(Boolean, () => false);
  }

  async #bootstrap(): Promise<string> {
    const { workspaceId, projectFingerprint } = this.config;
    try {
      // The query tells it from the overlay's own, whose failure is a failed Send.
      const response = await this.#request("bootstrap?pill", {
        protocolVersion: 1,
        workspaceId,
        projectFingerprint,
      });
      const answer = await response.json();
      if (!response.ok) throw new Error(answer.error.message);
      return answer.accessToken;
    } catch (error) {
      this.forgetToken();
      throw error;
    }
  }

  #request(route: string, body?: unknown, init?: RequestInit): Promise<Response> {
    const method = body ? "POST" : "GET";
    return fetch(`${this.origin}/v1/${route}`, {
      ...init,
      method,
      body: body instanceof Blob ? body : JSON.stringify(body),
    });
  }
}
