import type { EC2ClientConfig } from "@aws-sdk/client-ec2";
import { type Environment, positiveInteger, readEnvironment } from "@mishap/runtime/environment";
import { z } from "zod";

type Shared = "endpoint" | "profile" | "credentials" | "maxAttempts" | "requestHandler";
type ClientSettings = Pick<EC2ClientConfig, Shared> & { region: string };

/** Without keys, the SDK's own search finds a profile or the role of a pod or a host. */
export function clientSettings(service: "EC2" | "SCHEDULER", env: Environment): ClientSettings {
  const text = z.string().optional();
  const values = readEnvironment(env, {
    AWS_REGION: z.string(),
    AWS_ENDPOINT_URL: z.url().optional(),
    AWS_ENDPOINT_URL_EC2: z.url().optional(),
    AWS_ENDPOINT_URL_SCHEDULER: z.url().optional(),
    AWS_PROFILE: text,
    AWS_ACCESS_KEY_ID: text,
    AWS_SECRET_ACCESS_KEY: text,
    AWS_SESSION_TOKEN: text,
    AWS_MAX_ATTEMPTS: positiveInteger.default(5),
  });
  const { AWS_ACCESS_KEY_ID: accessKeyId, AWS_SECRET_ACCESS_KEY: secretAccessKey } = values;
  return {
    region: values.AWS_REGION,
    endpoint: values[`AWS_ENDPOINT_URL_${service}`] ?? values.AWS_ENDPOINT_URL,
    profile: values.AWS_PROFILE,
    credentials:
      accessKeyId && secretAccessKey
        ? { accessKeyId, secretAccessKey, sessionToken: values.AWS_SESSION_TOKEN }
        : undefined,
    maxAttempts: values.AWS_MAX_ATTEMPTS,
    requestHandler: { connectionTimeout: 5000, requestTimeout: 30_000, throwOnRequestTimeout: true },
  };
}
