// Loaded into Playwright's driver, which may make no socket. Each connection takes one that the runner serves.
const net = require("node:net");

const unused = String(process.env.INHERITED_SOCKETS).split(",").map(Number);

/** @returns {net.Socket} */
function connect() {
  const fd = unused.shift();
  if (fd === undefined) throw new Error("The scorer has used all its connections to Chrome");
  const socket = new net.Socket({ fd, readable: true, writable: true });
  process.nextTick(() => socket.emit("connect"));
  return socket;
}

Object.assign(net, { connect, createConnection: connect });
