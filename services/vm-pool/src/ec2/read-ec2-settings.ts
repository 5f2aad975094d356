import {
  ConfigurationError,
  commaList,
  type Environment,
  positiveInteger,
  readEnvironment,
} from "@mishap/runtime/environment";
import { z } from "zod";

const osworldImages: Record<string, string> = {
  "us-east-1": "ami-0d23263edb96951d8",
  "ap-east-1": "ami-06850864d18fad836",
};

const Tag = z
  .string()
  .regex(/^(?!mishap:|aws:)[^=]+=/, "write each as KEY=VALUE, where KEY starts with neither mishap: nor aws:")
  .transform((tag) => [tag.slice(0, tag.indexOf("=")), tag.slice(tag.indexOf("=") + 1)] as const);

const variables = {
  AWS_REGION: z.string(),
  AWS_SUBNET_ID: commaList(z.string()),
  AWS_SECURITY_GROUP_ID: commaList(z.string()),
  AWS_USE_PUBLIC_IP: z.stringbool().default(false),
  AWS_SCHEDULER_ROLE_ARN: z.string().startsWith("arn:").optional(),
  AWS_SCHEDULER_ROLE_NAME: z.string().optional(),
  ENABLE_TTL: z.stringbool().default(true),
  DEFAULT_TTL_MINUTES: positiveInteger.max(14 * 24 * 60).default(180),
  MISHAP_EC2_IMAGE: z.string().optional(),
  MISHAP_EC2_INSTANCE_TYPE: z.string().default("t3.medium"),
  MISHAP_EC2_VOLUME_DEVICE: z.string().default("/dev/sda1"),
  MISHAP_EC2_VOLUME_GB: positiveInteger.default(30),
  MISHAP_EC2_VOLUME_IOPS: positiveInteger.default(4000),
  MISHAP_EC2_VOLUME_THROUGHPUT: positiveInteger.default(1000),
  MISHAP_EC2_TAGS: commaList(Tag).default([]),
  MISHAP_EC2_ASSIGN_PUBLIC_IP: z.stringbool().default(true),
  MISHAP_EC2_MAX_INSTANCES: positiveInteger.default(10),
};

export type Ec2Settings = z.infer<z.ZodObject<typeof variables>> & {
  image: string;
  lifetimeMs: number | undefined;
};

export function readEc2Settings(env: Environment): Ec2Settings {
  const values = readEnvironment(env, variables);
  const image = values.MISHAP_EC2_IMAGE ?? osworldImages[values.AWS_REGION];
  if (!image) {
    const regions = Object.keys(osworldImages).join(" and ");
    throw new ConfigurationError(
      `OSWorld has images only in ${regions}. Copy one to ${values.AWS_REGION} and set MISHAP_EC2_IMAGE`,
    );
  }
  if (values.AWS_USE_PUBLIC_IP && !values.MISHAP_EC2_ASSIGN_PUBLIC_IP)
    throw new ConfigurationError("AWS_USE_PUBLIC_IP=true needs MISHAP_EC2_ASSIGN_PUBLIC_IP=true");
  return {
    ...values,
    image,
    lifetimeMs: values.ENABLE_TTL ? values.DEFAULT_TTL_MINUTES * 60_000 : undefined,
  };
}
