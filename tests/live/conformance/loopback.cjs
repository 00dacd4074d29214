// The runner's servers would listen on every interface. A host given to `listen` would make it asynchronous,
// and the runner reads the port at once, so it is given a socket that is already bound.
const net = require("node:net");

const listen = net.Server.prototype.listen;
net.Server.prototype.listen = function (port, ...rest) {
    const callbacks = rest.filter((argument) => typeof argument === "function");
    return listen.call(this, net._createServerHandle("127.0.0.1", port, 4), ...callbacks);
};
