import swagger from "@fastify/swagger";
import type { FastifyInstance } from "fastify";
import { jsonSchemaTransform } from "fastify-type-provider-zod";

/** Describes each route that is added after this, from the schemas that check its requests. */
export async function serveOpenApi(app: FastifyInstance): Promise<void> {
  await app.register(swagger, {
    openapi: {
      openapi: "3.1.0",
      info: { title: "Mishap", version: "1" },
      components: { securitySchemes: { token: { type: "http", scheme: "bearer" } } },
      security: [{ token: [] }],
    },
    transform: jsonSchemaTransform,
  });
  app.get("/openapi.json", { schema: { hide: true } }, async (_request, reply) =>
    reply.type("application/json").send(JSON.stringify(app.swagger(), mend)),
  );
}

function mend(key: string, value: unknown): unknown {
  // Few tools outside JavaScript know these classes. To them, a lone surrogate is no character at all.
  if (key === "pattern" && typeof value === "string")
    return value.replaceAll("\\p{Cc}", "\\x00-\\x1f\\x7f-\\x9f").replaceAll("\\p{Cs}", "");
  // The plugin calls every body required, even bytes, or one that may be null.
  if (key === "requestBody") {
    const body = value as { content: Record<string, { schema: { anyOf?: { type?: string }[] } }> };
    const json = body.content["application/json"]?.schema;
    return { ...body, required: json !== undefined && !json.anyOf?.some(({ type }) => type === "null") };
  }
  return value;
}
