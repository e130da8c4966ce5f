// Only the browser knows that a file has arrived, so it alone says so.

const SHOWN_MS = 10_000;

/** @type {import("@anywidget/types").Render} */
function render({ model, el }) {
  /** @param {string} words */
  function announce(words) {
    const notice = document.createElement("div");
    notice.className = "hw-cuts hw-downloaded";
    notice.setAttribute("role", "status");
    notice.textContent = words;
    const page = el.closest(".hw-lesson");
    page?.querySelector(".hw-downloaded")?.remove();
    page?.append(notice);
    setTimeout(() => notice.remove(), SHOWN_MS);
  }

  /**
   * @param {{ name: string }} file
   * @param {DataView[]} buffers
   */
  function download({ name }, [content]) {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([/** @type {BlobPart} */ (content)]));
    link.download = name;
    link.click();
    setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
    announce(`Sent to your downloads as ${name}.`);
  }

  model.on("msg:custom", download);
  return () => model.off("msg:custom", download);
}

export default { render };
