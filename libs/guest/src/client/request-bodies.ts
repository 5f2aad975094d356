import type { GuestRequest } from "./guest-transport.ts";

export function get(route: string): GuestRequest {
  return { method: "GET", route };
}

export function postJson(route: string, value: object = {}): GuestRequest {
  return { method: "POST", route, body: { type: "application/json", content: JSON.stringify(value) } };
}

export function postForm(route: string, fields: Record<string, string>): GuestRequest {
  const content = new URLSearchParams(fields).toString();
  return { method: "POST", route, body: { type: "application/x-www-form-urlencoded", content } };
}

export async function postMultipart(route: string, form: FormData): Promise<GuestRequest> {
  const encoded = new Response(form);
  const type = String(encoded.headers.get("content-type"));
  return { method: "POST", route, body: { type, content: new Uint8Array(await encoded.arrayBuffer()) } };
}
