/** @odoo-module **/

import { useEffect, useRef } from "@odoo/owl";
import { MEDIAS_BREAKPOINTS, SIZES, utils } from "@web/core/ui/ui_service";
import { patch } from "@web/core/utils/patch";

/** The element that takes room from the page, while there is one. */
let aside = null;

// Odoo puts the chatter beside a form by the width of the window. Count the panel out of that
// width, or the form would be squeezed between its chatter and the panel.
patch(utils, {
    getSize() {
        const size = super.getSize();
        const squeezed = aside && window.innerWidth - aside.offsetWidth < MEDIAS_BREAKPOINTS.at(-1).minWidth;
        return squeezed ? Math.min(size, SIZES.XL) : size;
    },
});

function setAside(element) {
    aside = element;
    document.body.classList.toggle("o_ai_panel_open", Boolean(element));
    window.dispatchEvent(new Event("resize"));
}

/** Narrows the page while the referenced element is shown. */
export function useRoom(refName) {
    const ref = useRef(refName);
    useEffect(
        (element) => {
            if (element) {
                setAside(element);
                return () => setAside(null);
            }
        },
        () => [ref.el]
    );
}
