import createClient from "openapi-fetch";
import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

const declared = globalThis.document?.querySelector<HTMLMetaElement>("[name=base-path]")?.content;
/** The sub-path behind a reverse proxy, such as "/genewire", or "". `api` and `upload` add it. */
export const base = declared && `${location.pathname}/`.startsWith(`${declared}/`) ? declared : "";
export const api = createClient<paths>({ baseUrl: base });

/** A refusal from the server, whose message is written for the user. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    body: unknown,
  ) {
    const detail = (body as Partial<Schemas["Problem"]> | null)?.detail;
    super(detail ?? `The server could not answer (status ${status}). Its log has the details.`);
  }
}

export async function answer<T>(
  request: Promise<{ data?: T; error?: unknown; response: Response }>,
): Promise<T> {
  const { data, error, response } = await request;
  if (!response.ok) throw new ApiError(response.status, error);
  return data as T;
}

export const byId = (id: string) => ({ params: { path: { id } } });

/** Post files. Unlike fetch, XMLHttpRequest reports how much has been sent. */
export function upload<T>(
  url: string,
  fields: Record<string, File | string>,
  onProgress?: (share: number) => void,
): Promise<T> {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) form.append(name, value);
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open("POST", url.startsWith(`${base}/api/`) ? url : base + url);
    request.responseType = "json";
    request.upload.onprogress = (event) => onProgress?.(event.loaded / event.total);
    request.onerror = () => reject(new TypeError("The upload was interrupted."));
    request.onload = () =>
      request.status < 300
        ? resolve(request.response as T)
        : reject(new ApiError(request.status, request.response));
    request.send(form);
  });
}
