// Answers are written, kept and handed in by the browser alone, so they need no server.
// The tab's own storage outlives a reload, and is not there for the computer's next user.

/**
 * @typedef {Record<string, string>} Texts
 * @typedef {{ key: string, title: string, text: string, row: Texts }} Question
 * @typedef {{ lesson: string, questions: Question[], current: number, tab: number }} Traits
 * @typedef {import("@anywidget/types").AnyModel<Traits>} Model
 */

const NAME = "name";

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @returns {HTMLElementTagNameMap[Tag]}
 */
function element(tag, properties) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  return made;
}

class Drafts {
  /** @type {Texts} What was typed here, if the browser refuses to store it. */
  #unstored = {};
  #key;

  /** @param {string} lesson */
  constructor(lesson) {
    this.#key = `histwar answers: ${lesson}`;
  }

  /** @returns {Texts} */
  #stored() {
    try {
      return JSON.parse(sessionStorage.getItem(this.#key) ?? "{}");
    } catch {
      return {};
    }
  }

  /** @param {string} key */
  read(key) {
    return this.#unstored[key] ?? this.#stored()[key] ?? "";
  }

  /**
   * @param {string} key
   * @param {string} text
   * @returns Whether it would outlive a reload.
   */
  write(key, text) {
    try {
      sessionStorage.setItem(this.#key, JSON.stringify({ ...this.#stored(), [key]: text }));
      delete this.#unstored[key];
      return true;
    } catch {
      this.#unstored[key] = text;
      return false;
    }
  }
}

/** @param {string} text */
function csvCell(text) {
  const looksLikeFormula = /^(\s*[-+=@]|[\t\r])/.test(text) && !/^[-+]\d+(\.\d+)?$/.test(text);
  const safe = looksLikeFormula ? `'${text}` : text;
  return /[",\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/**
 * @param {Model} model
 * @param {Drafts} drafts
 * @returns What to tell the student.
 */
function handIn(model, drafts) {
  const student = drafts.read(NAME).trim();
  if (!student) {
    return "Type your name first.";
  }
  const rows = model
    .get("questions")
    .map((each) => ({ ...each.row, student, answer: drafts.read(each.key) }));
  const lines = [Object.keys(rows[0]), ...rows.map(Object.values)];
  // The mark tells Excel that it is UTF-8.
  const csv = "\ufeff" + lines.map((line) => line.map(csvCell).join(",") + "\n").join("");
  const title = `${student} ${model.get("lesson")}`.replace(/[^\p{L}\p{M}\p{N}]+/gu, " ");
  const link = element("a", {
    href: URL.createObjectURL(new Blob([csv])),
    download: `${title.slice(0, 80).trim()}.csv`,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
  const answered = rows.filter((row) => row.answer.trim()).length;
  return `Sent to your downloads as ${link.download}. It has ${answered} of ${rows.length} answered.`;
}

/**
 * Shows the sheet while its tab is lit, without waiting for the kernel to turn the page.
 * @param {HTMLElement} el
 * @param {number} tab
 */
function followTab(el, tab) {
  const timer = setInterval(() => {
    const side = el.closest(".hw-side");
    const button = side?.querySelectorAll(".hw-tabs button")[tab];
    side?.toggleAttribute("data-answering", button?.classList.contains("mod-active") ?? false);
  }, 50);
  return () => clearInterval(timer);
}

/** @type {import("@anywidget/types").AnyWidget<Traits>} */
const widget = () => {
  /** @type {Drafts} */
  let drafts;
  let chosen = 0;
  const changes = new EventTarget();

  return {
    initialize({ model }) {
      drafts = new Drafts(model.get("lesson"));
      chosen = model.get("current");
      model.on("change:current", () => {
        // On a slow link the lesson can turn the page long after the click, in mid-sentence.
        if (!document.activeElement?.matches(".hw-answers textarea")) {
          chosen = model.get("current");
          changes.dispatchEvent(new Event("change"));
        }
      });
      // A choice at a decision point opens the answer, unless an earlier choice already does.
      model.on("msg:custom", ({ key, words }) => {
        const written = drafts.read(key);
        if (!/^[A-Z]: /.test(written)) {
          drafts.write(key, `${words} ${written}`.trim());
        }
        chosen = model.get("questions").findIndex((each) => each.key === key);
        changes.dispatchEvent(new Event("change"));
      });
    },

    render({ model, el }) {
      const questions = model.get("questions");
      const which = element("select", { ariaLabel: "Choose a question" });
      which.append(...questions.map((each) => new Option(each.title)));
      const question = element("div", { className: "hw-question" });
      const answer = element("textarea", { placeholder: "Your answer", ariaLabel: "Your answer" });
      const name = element("input", { placeholder: "Your name", ariaLabel: "Your name" });
      const download = element("button", {
        className: "jupyter-button hw-primary",
        textContent: "Download to hand in",
      });
      const status = element("div", { className: "hw-cuts", role: "status" });
      el.classList.add("hw-answers");
      el.append(which, question, answer, name, download, status);

      /**
       * @param {string} key
       * @param {string} text
       */
      function keep(key, text) {
        const kept = drafts.write(key, text);
        status.textContent = kept ? "" : "This browser keeps nothing. Download before you leave.";
      }

      function show() {
        which.selectedIndex = chosen;
        question.textContent = questions[chosen].text;
        answer.value = drafts.read(questions[chosen].key);
      }

      which.onchange = () => {
        chosen = which.selectedIndex;
        show();
      };
      answer.oninput = () => keep(questions[chosen].key, answer.value);
      name.oninput = () => keep(NAME, name.value);
      download.onclick = () => (status.textContent = handIn(model, drafts));
      // JupyterLab would take Enter and Ctrl+Z for the notebook.
      el.onkeydown = (event) => event.stopPropagation();
      name.value = drafts.read(NAME);
      show();
      changes.addEventListener("change", show);
      const stopFollowing = followTab(el, model.get("tab"));
      return () => {
        changes.removeEventListener("change", show);
        stopFollowing();
      };
    },
  };
};

export default widget;
