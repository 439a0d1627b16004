export const MAX_NAME_LENGTH = 20;
/** The AI that is chosen until the visitor picks another. */
export const USUAL_LEVEL = "ai:hunt";
