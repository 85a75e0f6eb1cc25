// grade.html: the teacher's view, or the student's at `#student` and in the students' copy.
import { app } from "./page-data.js";
import { refuseStrayDrops } from "./pickers.js";
import { studentView } from "./student.js";
import { teacherView } from "./teacher.js";

/** Each view is made once, and keeps its state while the other is shown. @type {{ student?: HTMLElement, teacher?: Promise<HTMLElement> }} */
const views = {};
const isStudent = () => app.studentsRubric !== null || location.hash === "#student";

async function showView() {
  if (!isStudent()) views.teacher ??= teacherView();
  const teacher = await views.teacher;
  const wanted = isStudent() || !teacher ? (views.student ??= studentView()) : teacher;
  if (wanted.isConnected) return;
  for (const view of [teacher, views.student]) view?.remove();
  document.body.append(wanted);
  scrollTo(0, 0);
}

refuseStrayDrops();
addEventListener("hashchange", showView);
showView();
