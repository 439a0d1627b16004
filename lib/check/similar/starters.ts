import javaBot from "../../../examples/Bot.java" with { type: "text" };
import pythonBot from "../../../examples/bot.py" with { type: "text" };
import javaTank from "../../../examples/TankBot.java" with { type: "text" };
import pythonTank from "../../../examples/tank_bot.py" with { type: "text" };
import type { SourceFile } from "./sources.ts";

/** The programs that we give to students, to be discounted with what the teacher handed out. */
export const STARTER_FILES: readonly SourceFile[] = [
  { path: "Bot.java", text: javaBot },
  { path: "bot.py", text: pythonBot },
  { path: "TankBot.java", text: javaTank },
  { path: "tank_bot.py", text: pythonTank },
];
