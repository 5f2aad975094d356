import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { classifyAddress } from "../../src/network/classify-address.ts";
import { NetworkPolicy } from "../../src/network/network-policy.ts";

// Nothing in this file connects anywhere: both units only classify text.

describe("classifyAddress", () => {
  test.each([
    ["public", ["8.8.8.8", "2606:4700::1111", "::ffff:8.8.8.8", "64:ff9b::808:808"]],
    ["loopback", ["127.0.0.1", "127.9.9.9", "::1", "::ffff:127.0.0.1", "::ffff:7f00:1", "::7f00:1"]],
    ["private", ["10.0.0.1", "172.16.0.1", "192.168.1.1", "100.64.0.1", "fd12::1", "2002:a00:1::"]],
    ["forbidden", ["169.254.0.7", "fe80::1", "fe80::1%eth0", "::ffff:169.254.0.7", "64:ff9b::a9fe:7"]],
    ["forbidden", ["0.0.0.0", "::", "224.0.0.1", "255.255.255.255", "fd00:ec2::7"]],
  ])("%s: %j", (kind, addresses) => {
    expect(addresses.map(classifyAddress)).toEqual(addresses.map(() => kind));
  });
});

describe("NetworkPolicy", () => {
  test("allows only public addresses by default", () => {
    const policy = new NetworkPolicy({});
    expect(() => policy.checkAddress("files.test", "8.8.8.8")).not.toThrow();
    expect(() => policy.checkAddress("files.test", "10.0.0.1")).toThrow("files.test (10.0.0.1) is a private");
    expect(() => policy.checkHost("[::1]")).toThrow("::1 is a loopback address");
  });

  test("allows listed names, addresses and ranges, and nothing beside them", () => {
    const policy = new NetworkPolicy({
      MISHAP_ALLOWED_HOSTS: "Agent.test, 10.0.0.5,192.168.0.0/24 fd12::/16",
    });
    expect(() => policy.checkAddress("agent.test.", "172.16.0.1")).not.toThrow();
    for (const host of ["10.0.0.5", "192.168.0.200", "[fd12::9]", "::ffff:10.0.0.5"]) {
      expect(() => policy.checkHost(host)).not.toThrow();
    }
    for (const host of ["10.0.0.6", "192.168.1.1", "fd13::9"]) {
      expect(() => policy.checkHost(host)).toThrow("private");
    }
    expect(() => policy.checkAddress("sub.agent.test", "172.16.0.1")).toThrow("private");
  });

  test("no setting allows a link-local address", () => {
    const policy = new NetworkPolicy({ MISHAP_ALLOWED_HOSTS: "agent.test,169.254.0.0/16,0.0.0.0/0" });
    expect(() => policy.checkHost("169.254.0.7")).toThrow("never");
    expect(() => policy.checkAddress("agent.test", "169.254.0.7")).toThrow("never");
  });

  test("offline, only what is explicitly allowed passes", () => {
    const policy = new NetworkPolicy({
      MISHAP_OFFLINE: "true",
      MISHAP_ALLOW_LOOPBACK: "true",
      MISHAP_ALLOWED_HOSTS: "mirror.test",
    });
    for (const host of ["mirror.test", "localhost", "127.0.0.1"]) {
      expect(() => policy.checkHost(host)).not.toThrow();
    }
    for (const host of ["files.test", "8.8.8.8"]) expect(() => policy.checkHost(host)).toThrow("OFFLINE");
  });

  test.each(["http://agent.test", "agent.test:80", "10.0.0.0/33", "*.test"])(
    "names the bad entry %s",
    (entry) => {
      expect(() => new NetworkPolicy({ MISHAP_ALLOWED_HOSTS: entry })).toThrow(
        `"${entry}" is not a host name`,
      );
    },
  );
});

test("a list of allowed hosts admits its own ranges and no others, in either spelling", async () => {
  await fc.assert(
    fc.property(
      fc.uniqueArray(fc.nat(7)),
      fc.constantFrom(",", " , ", "\n"),
      fc.nat(7),
      fc.nat(255),
      (subnets, separator, subnet, host) => {
        const policy = new NetworkPolicy({
          MISHAP_ALLOWED_HOSTS: subnets.map((each) => `10.0.${each}.0/24`).join(separator),
        });
        for (const address of [`10.0.${subnet}.${host}`, `[::ffff:10.0.${subnet}.${host}]`]) {
          if (subnets.includes(subnet)) expect(() => policy.checkHost(address)).not.toThrow();
          else expect(() => policy.checkHost(address)).toThrow("is a private address");
        }
      },
    ),
    { seed: 1 },
  );
});
