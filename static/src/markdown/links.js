/** @odoo-module **/

const PROTOCOLS = ["http:", "https:", "mailto:"];

function parseAddress(address) {
    try {
        // Only a path from the root is taken as relative: "example.com" is not a page of Odoo.
        const url = new URL(address, address.startsWith("/") ? window.location.origin : undefined);
        // In "https://bank.example@evil.example" the eye stops at the wrong host.
        return PROTOCOLS.includes(url.protocol) && !url.username && !url.password ? url : null;
    } catch {
        return null;
    }
}

/** The whole destination as the browser reads it, with look-alike letters in punycode. */
function destinationOf(url) {
    if (url.protocol === "mailto:") {
        return url.href.slice("mailto:".length);
    }
    const path = url.href.slice(url.origin.length);
    if (url.origin === window.location.origin && !path.startsWith("//")) {
        return path;
    }
    return path === "/" ? url.origin : url.href;
}

/**
 * The nodes for a link, or null if the address is not one to follow. Only the real destination
 * can be clicked; a label that says anything else stays beside it as text.
 */
export function linkNodes(address, label = []) {
    const url = parseAddress(address);
    if (!url) {
        return null;
    }
    const destination = destinationOf(url);
    const link = {
        tag: "a",
        attrs: { href: url.href, target: "_blank", rel: "noopener noreferrer", dir: "ltr" },
        children: [destination],
    };
    const repeats = label.every((node) => typeof node === "string") && ["", address, destination].includes(label.join(""));
    return repeats ? [link] : [...label, " (", link, ")"];
}

/** Browsers may look up a link's host before any click, which would tell that host its name. */
export function stopHostLookups() {
    const name = "x-dns-prefetch-control";
    if (!document.head.querySelector(`meta[http-equiv=${name}]`)) {
        const meta = Object.assign(document.createElement("meta"), { httpEquiv: name, content: "off" });
        document.head.append(meta);
    }
}
