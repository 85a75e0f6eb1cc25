// Types of the homework's editor.

/** A table of the rubric, as it was typed. It may have any mistake. */
type TomlTable = Record<string, any>;
/** The top of a rubric. */
type RubricTables = TomlTable;
type RubricPath = PathStep[];

/** Returns the edits for one change, given the rubric as it is when that change has its turn. */
type MakeEdits = (tables: RubricTables) => RubricEdit[] | Promise<RubricEdit[]>;

/** What the editor's parts are drawn from. */
interface EditorView {
  homework: Homework;
  /** It is `null` while the text is not TOML. */
  tables: RubricTables | null;
  preview: Preview;
  /** Whether the preview is of this very text. */
  isFresh: boolean;
}

/** A part of the editor. It lasts while the homework changes, so that it keeps the focus. */
interface EditorPart {
  node: HTMLElement;
  show(view: EditorView): void;
}

type HomeworkDraft = ReturnType<typeof import("./draft.js").homeworkDraft>;
