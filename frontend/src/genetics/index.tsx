import type { Extension } from "../extensions";

export const genetics: Extension[] = [];
