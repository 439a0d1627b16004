// Builds the agent that works a Java program's windows, once for each JDK.
import { cachedForJava } from "../java_cache.ts";
import grid from "./agent/Grid.java.txt" with { type: "text" };
import view from "./agent/View.java.txt" with { type: "text" };
import agent from "./agent/WindowAgent.java.txt" with { type: "text" };

const SOURCES = { "Grid.java": grid, "View.java": view, "WindowAgent.java": agent };

/** The setting that has any Java program load the agent. Undefined if there is no JDK to build it. */
export async function agentSettings(port: number): Promise<Record<string, string> | undefined> {
  const classes = await cachedForJava(
    SOURCES,
    (draft, { run }) => run("javac", "-nowarn", "-d", draft, ...Object.keys(SOURCES)),
  );
  if (!classes) return undefined;
  const options = [
    `"-Xbootclasspath/a:${classes}"`,
    "-Djavax.accessibility.assistive_technologies=battleships_agent.WindowAgent",
    `-Dbattleships.agent=${port}`,
    // A game is over too soon for the optimising compiler to pay.
    "-XX:TieredStopAtLevel=1",
  ];
  return { JAVA_TOOL_OPTIONS: options.join(" ") };
}
