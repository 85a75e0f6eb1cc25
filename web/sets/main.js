// report.html for a class that has sets of boards. Other reports go without this folder.
import { mountOwnData } from "../report/own-data.js";
import { setViews } from "./views.js";

mountOwnData(setViews);
