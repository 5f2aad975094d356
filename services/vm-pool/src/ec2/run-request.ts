import type { _InstanceType, RunInstancesRequest } from "@aws-sdk/client-ec2";
import { shutdownCommand } from "../vm/arm-shutdown.ts";
import type { Launch } from "../vm/launcher.ts";
import type { Ec2Settings } from "./read-ec2-settings.ts";

export const instanceTags = {
  owner: "mishap:owner",
  expires: "mishap:expires",
  launch: "mishap:launch",
  job: "mishap:job",
};

/** It names no instance profile and no key pair: whatever the instance may do, the agent may do. */
export function runRequest(
  settings: Ec2Settings,
  { deployment, subnet }: { deployment: string; subnet: string | undefined },
  { token, expiresAt, shutdownAt }: Launch,
): RunInstancesRequest {
  const tags = {
    Name: `mishap-${deployment}`,
    ...Object.fromEntries(settings.MISHAP_EC2_TAGS),
    [instanceTags.owner]: deployment,
    [instanceTags.launch]: token,
  };
  const tagList = Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));
  return {
    ClientToken: token,
    MinCount: 1,
    MaxCount: 1,
    ImageId: settings.image,
    InstanceType: settings.MISHAP_EC2_INSTANCE_TYPE as _InstanceType,
    EbsOptimized: true,
    InstanceInitiatedShutdownBehavior: "terminate",
    UserData: shutdownAt && btoa(`#!/bin/sh\n${shutdownCommand(shutdownAt)}\n`),
    MetadataOptions: { HttpTokens: "required" },
    NetworkInterfaces: [
      {
        DeviceIndex: 0,
        SubnetId: subnet,
        Groups: settings.AWS_SECURITY_GROUP_ID,
        AssociatePublicIpAddress: settings.MISHAP_EC2_ASSIGN_PUBLIC_IP,
        DeleteOnTermination: true,
      },
    ],
    BlockDeviceMappings: [
      {
        DeviceName: settings.MISHAP_EC2_VOLUME_DEVICE,
        Ebs: {
          VolumeType: "gp3",
          VolumeSize: settings.MISHAP_EC2_VOLUME_GB,
          Iops: settings.MISHAP_EC2_VOLUME_IOPS,
          Throughput: settings.MISHAP_EC2_VOLUME_THROUGHPUT,
          DeleteOnTermination: true,
        },
      },
    ],
    TagSpecifications: [
      {
        ResourceType: "instance",
        Tags: [...tagList, { Key: instanceTags.expires, Value: expiresAt.toISOString() }],
      },
      { ResourceType: "volume", Tags: tagList },
    ],
  };
}
