import { mountOwnData } from "./own-data.js";

mountOwnData();
