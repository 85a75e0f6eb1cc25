// Shows the page that a student gets.
import { button, el, fill } from "../../common/dom.js";
import { activity } from "../activity.js";

/** A sandbox has no storage, and the page would warn of that. This one forgets. */
const NO_STORAGE = `<script>Object.defineProperty(window, "localStorage", {
  value: { getItem: () => null, setItem() {}, removeItem() {} },
});</script>`;

/** @param {HomeworkDraft} draft */
export function studentPreview(draft) {
  const [work, frame] = [activity(draft.solver), el("div")];
  const top = el(
    "div",
    { class: "row spread" },
    el("h3", {}, "What a student sees"),
    button("Close", () => node.close()),
  );
  const node = el(
    "dialog",
    { class: "student-preview", "aria-label": "Preview", close: () => fill(frame) },
    top,
    work.node,
    frame,
  );

  function open() {
    node.showModal();
    work.perform("Making the page", async () => {
      const { value } = await draft.solver.ask({ do: "workshop", rubric: (await draft.settled()).homework });
      const srcdoc = value.replace("<body>", `<body>${NO_STORAGE}`);
      // In a sandbox it can store nothing, so it cannot touch a student's work in this browser.
      if (node.open) fill(frame, el("iframe", { title: "The handout", sandbox: "allow-scripts", srcdoc }));
    });
  }
  return { node, open };
}
