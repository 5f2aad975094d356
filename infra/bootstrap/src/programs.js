import { isRoot } from "./debian.js";

/**
 * A program, and where to get it when it is not on PATH.
 * @typedef {object} Program
 * @property {string} name
 * @property {string} [debian] Its Debian package.
 * @property {"always" | "unless-root"} [unpack] When to unpack that into the cache, and not install it.
 * @property {string} [conda] Its conda-forge package.
 */

/** @type {Program[]} */
export const busPrograms = [
  // Installing the package would start a server.
  { name: "nats-server", debian: "nats-server", unpack: "always", conda: "nats-server" },
];

/**
 * Root installs these, which also brings what they depend on.
 * @type {Program[]}
 */
export const sandboxPrograms = [
  { name: "runc", debian: "runc", unpack: "unless-root", conda: "runc" },
  { name: "mmdebstrap", debian: "mmdebstrap", unpack: "unless-root" },
  // Root maps ids without it, and an unpacked copy is not setuid.
  ...(isRoot ? [] : [{ name: "newuidmap", debian: "uidmap" }]),
];

/** @type {Program[]} */
export const testPrograms = [
  { name: "initdb", conda: "postgresql" },
  { name: "curl", conda: "curl" },
  { name: "jq", conda: "jq" },
];

/**
 * Only jobs with `video` need these.
 * @type {Program[]}
 */
export const videoPrograms = [{ name: "ffmpeg", debian: "ffmpeg", conda: "ffmpeg" }];

/** @type {Program[]} */
export const conformancePrograms = [
  ...videoPrograms,
  ...testPrograms,
  ...sandboxPrograms,
  { name: "llama-server", conda: "llama.cpp" },
  { name: "chromium", debian: "chromium" },
  { name: "moto_server", conda: "moto" },
  { name: "jaeger-all-in-one", conda: "jaeger" },
  { name: "weed", conda: "seaweedfs" },
  { name: "kube-apiserver", conda: "kubernetes-server" },
  { name: "kubectl", conda: "kubernetes-client" },
  { name: "etcd", conda: "etcd" },
  { name: "helm", conda: "kubernetes-helm" },
  { name: "docker-compose", conda: "docker-compose" },
  { name: "actionlint", conda: "actionlint" },
];

/** @type {Program[]} */
export const checkPrograms = [
  { name: "ruff", conda: "ruff" },
  { name: "mypy", conda: "mypy" },
  { name: "shellcheck", conda: "shellcheck" },
];
