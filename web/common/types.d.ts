/** Row by row; 0 is a blank. */
type Board = number[];
/** `null` is a cell that may hold anything. */
type Goal = (number | null)[];
/** The cell that a tile leaves, and the blank that it takes. */
type Slide = [from: number, to: number];
type Direction = "up" | "down" | "left" | "right";
type Tone = "good" | "bad" | "wait" | "";
type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined | ((event: Event) => void)>;

interface Layout {
  columns: number;
  goal: Goal;
}
