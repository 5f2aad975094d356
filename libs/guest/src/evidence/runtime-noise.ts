import picomatch from "picomatch";

const inUsersRuntime = [
  "{bus,Xauthority,ICEauthority}",
  "{at-spi,at-spi2-??????,dbus-1,dconf,doc,gnupg,gvfs,gvfsd,keyring,pulse,speech-dispatcher}/**",
  "{vscode-*.sock,.org.chromium.Chromium.*/**}",
  // Where one Claude Code listens for another.
  "cc-socks{,/+([0-9]).sock}",
];

/** Whether a path in /dev or /run is a program's socket, lock or shared memory. */
export const isRuntimeNoise: (path: string) => boolean = picomatch(
  [
    ...inUsersRuntime.map((pattern) => `/run/user/*/${pattern}`),
    "/run/{dbus,faillock,mishap,sshd,sudo,udisks2}/**",
    "/run/{*.pid,adduser,crond.reboot,motd.dynamic,session.log,utmp}",
    "/dev/shm/{.com.google.Chrome.*,.org.chromium.*,org.mozilla.ipc.*,pulse-shm-*,sem.*,snap.*,lttng-ust-*}",
    // A task's setup notes here how a program that it launched has ended.
    "/dev/shm/mishap-launch-*",
    // udev keeps these in step with a VM's devices.
    "/dev/{block,char,disk}/**",
    "/dev/{loop,vcs,vcsa,vcsu}+([0-9])",
  ],
  { dot: true },
);
