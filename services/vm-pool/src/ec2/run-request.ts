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
  const { device, gigabytes, iops, throughput } = settings.volume;
  const tags = {
    Name: `mishap-${deployment}`,
    ...settings.tags,
    [instanceTags.owner]: deployment,
    [instanceTags.launch]: token,
  };
  const tagList = Object.entries(tags).map(([Key, Value]) => ({ Key, Value }));
  return {
    ClientToken: token,
    MinCount: 1,
    MaxCount: 1,
    ImageId: settings.image,
    InstanceType: settings.instanceType as _InstanceType,
    EbsOptimized: true,
    InstanceInitiatedShutdownBehavior: "terminate",
    UserData: shutdownAt && btoa(`#!/bin/sh\n${shutdownCommand(shutdownAt)}\n`),
    MetadataOptions: { HttpTokens: "required" },
    NetworkInterfaces: [
      {
        DeviceIndex: 0,
        SubnetId: subnet,
        Groups: settings.securityGroups,
        AssociatePublicIpAddress: settings.assignPublicIp,
        DeleteOnTermination: true,
      },
    ],
    BlockDeviceMappings: [
      {
        DeviceName: device,
        Ebs: {
          VolumeType: "gp3",
          VolumeSize: gigabytes,
          Iops: iops,
          Throughput: throughput,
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
