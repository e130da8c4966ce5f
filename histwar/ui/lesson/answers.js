// Answers are written and kept in the browser, so a slow or lost link cannot drop a letter.
// The tab's own storage outlives a reload, and is not there for the computer's next user.

/**
 * @typedef {{ key: string, title: string, text: string }} Question
 * @typedef {Record<string, string>} Texts
 * @typedef {{ lesson: string, questions: Question[], current: number, openings: Texts }} Traits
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

/**
 * @param {string} key
 * @returns {Texts}
 */
function stored(key) {
  try {
    return JSON.parse(sessionStorage.getItem(key) ?? "{}");
  } catch {
    return {};
  }
}

/** @type {import("@anywidget/types").AnyWidget<Traits>} */
const widget = () => {
  /** @type {Texts} What was typed here, for a browser that refuses storage. */
  const unstored = {};
  let asked = -1;
  let chosen = 0;

  return {
    render({ model, el }) {
      const storageKey = `histwar answers: ${model.get("lesson")}`;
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

      const texts = () => ({ ...model.get("openings"), ...stored(storageKey), ...unstored });

      /**
       * @param {string} key
       * @param {string} text
       */
      function keep(key, text) {
        status.textContent = "";
        try {
          sessionStorage.setItem(storageKey, JSON.stringify({ ...stored(storageKey), [key]: text }));
          delete unstored[key];
        } catch {
          unstored[key] = text;
          status.textContent = "This browser keeps nothing. Download before you leave the page.";
        }
      }

      function show() {
        which.selectedIndex = chosen;
        question.textContent = questions[chosen].text;
        answer.value = texts()[questions[chosen].key] ?? "";
      }

      // On a slow link the lesson can turn the page long after the click, in mid-sentence.
      function followLesson() {
        if (model.get("current") !== asked && document.activeElement !== answer) {
          chosen = model.get("current");
          show();
        }
        asked = model.get("current");
      }

      which.onchange = () => {
        chosen = which.selectedIndex;
        show();
      };
      answer.oninput = () => keep(questions[chosen].key, answer.value);
      name.oninput = () => keep(NAME, name.value);
      download.onclick = () => {
        if (name.value.trim()) {
          model.send({ name: name.value, texts: texts() });
        } else {
          status.textContent = "Type your name first.";
        }
      };
      name.value = texts()[NAME] ?? "";
      followLesson();
      show();
      model.on("change:current", followLesson);
      return () => model.off("change:current", followLesson);
    },
  };
};

export default widget;
