import type { Extension } from "../extensions";

export const time: Extension[] = [];
