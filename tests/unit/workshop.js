// The workshop's logic without its page, on lessons that the binary writes.
import fs from "node:fs";
import { routeStatus, routeText, routesOf } from "../../web/workshop/route-answer.js";
import { sheetText } from "../../web/workshop/sheet.js";
import { readWork } from "../../web/workshop/stored.js";
import { folder, gradeClass, handout } from "../browser/support.js";

/** Returns the data that a rubric's workshop is given. */
export function lessonOf(rubric) {
  return JSON.parse(fs.readFileSync(handout(rubric), "utf8").match(/id="data">(.*?)<\/script>/s)[1]);
}

/** Returns what the page says of a text in the first route's box, and what it saves. */
export function typedRoute(lesson, typed) {
  const { plays } = readWork(lesson, () => ({}));
  Object.values(plays)[0].typed = typed;
  const [route] = routesOf(lesson, plays);
  return { ...routeStatus(route), text: routeText(route) };
}

/** Saves each set of answers, given by question, as a sheet. Returns the grader's answers in the same way. */
export function graded(rubric, lesson, answerSets) {
  const sheet = (answers) =>
    sheetText(
      lesson,
      "",
      lesson.questions.map((question) => ({ question, text: () => answers[question.id] ?? "" })),
    );
  const files = Object.fromEntries(answerSets.map((answers, at) => [`s${1000 + at}.txt`, sheet(answers)]));
  const { students } = gradeClass(folder(files), "--rubric", rubric).results();
  return students.map(({ answers }) =>
    Object.fromEntries(answers.map((answer) => [answer.question, answer])),
  );
}

export function hasFullMarks({ verdict, review }) {
  return verdict === "correct" && !review;
}
