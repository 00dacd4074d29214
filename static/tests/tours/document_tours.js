/** @odoo-module **/

import { INPUT, answered, ask, assertEqual, card, click, find, openPanel, see, seeNo, services, texts, tour, until } from "./steps";

function carrying(...files) {
    const transfer = new DataTransfer();
    files.forEach((file) => transfer.items.add(file));
    return transfer;
}

const pick = (...files) =>
    see(".o_ai_attach", () => {
        find(".o_ai_picker").files = carrying(...files).files;
        find(".o_ai_picker").dispatchEvent(new Event("change", { bubbles: true }));
    });

const drag = (selector, type, makeFile) =>
    see(selector, async () => {
        const options = { dataTransfer: carrying(await makeFile()), bubbles: true, cancelable: true };
        find(selector).dispatchEvent(new DragEvent(type, options));
    });

const paste = (file) =>
    see(".o_ai_attach", () => find(INPUT).dispatchEvent(new ClipboardEvent("paste", { clipboardData: carrying(file), bubbles: true })));

/** The PDF that the Python test has made. */
async function bill() {
    const [{ datas }] = await services().orm.searchRead("ir.attachment", [["name", "=", "tour.pdf"]], ["datas"]);
    return new File([Uint8Array.from(atob(datas), (letter) => letter.charCodeAt(0))], "bill.pdf");
}

const uploaded = (name) => see(`.o_ai_composer .o_ai_file a:contains(${name})`);
const downloads = (count) =>
    until(() => performance.getEntriesByType("resource").filter(({ name }) => name.endsWith("/ai_gate/table")).length === count);

tour("ai_gate_bill", () => [
    openPanel(),
    pick(new File(["Not one"], "fake.pdf"), new File(["A remark"], "remark.txt")),
    see(".o_ai_error:contains(fake.pdf):contains(not what its name says)"),
    uploaded("remark.txt"),
    click(".o_ai_file button"),
    seeNo(".o_ai_file"),
    drag(".o_ai_panel", "dragover", bill),
    drag(".o_ai_dropzone", "drop", bill),
    uploaded("bill.pdf"),
    seeNo(".o_ai_dropzone"),
    ask("Enter this bill"),
    see(".o_ai_run .o_ai_file:contains(bill.pdf)"),
    seeNo(".o_ai_composer .o_ai_file"),
    see(`${card("pending")} .o_ai_caution:contains(bank account has changed)`),
    see(`${card("pending")}:contains(Toner):contains(234.00)`),
    click(".o_ai_confirm:enabled"),
    answered("Drafted"),
]);

tour("ai_gate_import", () => [
    openPanel(),
    paste(new File(["Contacts\n\nName;City;Country\nZq <b>1</b>;Ghent;BE\nZq 2;Cair;Narnia\nZq 3;Lille;France\n"], "people.csv")),
    uploaded("people.csv"),
    click(".o_ai_send:enabled"),
    see(`${card("pending")} .o_ai_summary_lines:contains(2 to create):contains(Row 5):contains(Narnia)`),
    see(".o_ai_rows", () => assertEqual(texts(".o_ai_row_name"), ["Zq <b>1</b>", "Zq 3"], "The rows")),
    click(".o_ai_confirm:enabled"),
    answered("Imported"),
]);

tour("ai_gate_export", () => [
    openPanel(),
    see("body", () => performance.setResourceTimingBufferSize(10000)),
    ask("Show and export the leads"),
    answered("Here"),
    see(".o_ai_made a:contains(.xlsx)", async () => {
        const content = await (await fetch(find(".o_ai_made a").href)).text();
        assertEqual(content.slice(0, 2), "PK", "The file's start");
    }),
    click(".o_ai_result .o_ai_download"),
    downloads(1),
    click(".o_ai_markdown .o_ai_download"),
    downloads(2),
]);
