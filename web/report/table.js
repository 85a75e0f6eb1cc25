// The table of students, to sort and to search.
import { count, el, linkButton, quiet, table } from "../common/dom.js";
import { paged } from "./paged.js";
import { fullName, isWaiting, tagsOf, toneOf } from "./results.js";
import { matcher, searchableStudent } from "./search.js";
import { studentLink } from "./student.js";

/** @param {ReportView} view @param {ReportStudent} student */
function studentRow(view, student) {
  const marks = view.marks.results.casesOf(student).map(({ question, answer }) => {
    const verdict = isWaiting(answer) ? "waits" : answer.verdict;
    const shown = verdict === "waits" ? "?" : verdict === "missing" ? "–" : answer.score;
    return el(
      "td",
      { class: `mark ${toneOf(answer)}`, title: verdict, click: () => view.openStudent(student, question) },
      shown,
      el("span", { class: "visually-hidden" }, ` ${verdict}`),
    );
  });
  return el(
    "tr",
    {},
    el(
      "th",
      { scope: "row" },
      studentLink(view, student),
      tagsOf(student).map((tag) => [" ", el("span", { class: "badge" }, tag)]),
    ),
    el("td", {}, !["excused", "waiting"].includes(student.status) && el("b", {}, student.score)),
    el("td", {}, student.pending || ""),
    marks,
  );
}

/** @typedef {{ title: string, compare: (a: ReportStudent, b: ReportStudent) => number }} Order */

/** @param {Results} results @returns {Order[]} */
function orders({ run, answers }) {
  const collator = new Intl.Collator(undefined, { numeric: true });
  /** @param {string} title @param {(student: ReportStudent) => number} value @returns {Order} */
  const by = (title, value) => ({ title, compare: (a, b) => value(a) - value(b) });
  return [
    { title: "Student", compare: (a, b) => collator.compare(fullName(a), fullName(b)) },
    by("Score", ({ score }) => score),
    by("Pending", ({ pending }) => pending),
    ...run.questions.map(({ id }, at) => by(id, (student) => answers[student.answers[at]].score)),
  ];
}

/** @param {ReportView} view */
export function studentsSection(view) {
  const { students } = view.marks.results;
  const names = new Map(students.map((student) => [student, searchableStudent(student)]));
  const columns = orders(view.marks.results);
  const search = el("input", { type: "search", value: view.search, input: () => filter(0) });
  const found = el("span", { class: "quiet", role: "status" });
  let sorted = students;

  const headings = columns.map(({ title }, column) => {
    function choose() {
      view.order = { column, sign: view.order?.column === column ? -view.order.sign : 1 };
      sort();
      filter(0);
    }
    return el("th", { scope: "col", class: column > 2 && "upright" }, linkButton(title, choose));
  });
  const box = table("Students", headings, []);
  const rows = /** @type {HTMLElement} */ (box.querySelector("tbody"));
  const pages = paged(view, "Students", rows, 50, (/** @type {ReportStudent} */ student) =>
    studentRow(view, student),
  );

  function sort() {
    if (!view.order || view.order.column >= columns.length) return;
    const { column, sign } = view.order;
    for (const heading of headings) heading.ariaSort = null;
    headings[column].ariaSort = sign > 0 ? "ascending" : "descending";
    sorted = [...students].sort((a, b) => sign * columns[column].compare(a, b));
  }
  /** @param {number} [from] */
  function filter(from) {
    view.search = search.value;
    const matches = matcher(view.search);
    const shown = sorted.filter((student) => matches(names.get(student) ?? ""));
    found.textContent = count(shown.length, "student");
    pages.show(shown, from);
  }
  sort();
  filter();
  const legend = quiet(
    "– is a missing answer, and ? waits for a person. ",
    el("span", { class: "controls" }, "Choose a name or a mark to see or change it, or a heading to sort."),
  );
  return el(
    "section",
    { id: "students" },
    el("h2", {}, "Students"),
    el(
      "div",
      { class: "card student-table" },
      el("div", { class: "row controls start" }, el("label", { class: "row" }, "Search", search), found),
      box,
      pages.node,
      legend,
    ),
  );
}
