import { sleep } from "../../../../lib/common/wait.ts";
import { QueuedListener } from "../../../../lib/net/network.ts";
import { memoryTransports } from "../../../../lib/net/transport.ts";
import { Follower } from "../../../../lib/programs/operate/follower.ts";
import { Operator } from "../../../../lib/programs/operate/operator.ts";
import type { WindowView } from "../../../../lib/programs/operate/question.ts";
import { Windows } from "../../../../lib/programs/operate/windows.ts";
import { Program } from "../../../../lib/programs/program.ts";
import { fakeMachine } from "../../../support/fake_machine.ts";
import { tableTest } from "../../../support/table.ts";
import { inVirtualTime } from "../../../support/virtual_time.ts";
import { viewOf } from "../../../support/window_views.ts";

/** What a window does when it is worked: false to refuse, or what it shows next. */
type Reaction = (times: number) => false | WindowView;

const BOARD = viewOf("Place", "grid", "button Go");
const changed = (text: string, picture = 0) => ({ ...BOARD, lines: [text], picture });

/** The requests that reach a window while a recipe's one answer is given to it. */
const requestsFor = ([answer, react]: readonly [string, Reaction]) =>
  inVirtualTime(async () => {
    const listener = new QueuedListener(1, () => {});
    const [ours, agent] = memoryTransports(["", ""]);
    listener.offer(ours);
    const windows = new Windows(listener);
    const requests: string[] = [];
    let view = BOARD;
    const serving = (async () => {
      for (let bytes; (bytes = await agent.read());) {
        const request = new TextDecoder().decode(bytes).trim();
        const isLook = request.startsWith("look");
        const next = isLook ? view : react(requests.push(request.replaceAll("\t", "|")));
        view = next || view;
        await agent.write(new TextEncoder().encode(`${JSON.stringify(isLook ? view : !!next)}\n`));
        if (isLook && view.isDialog) view = BOARD;
      }
    })();
    const program = new Program(fakeMachine(() => new Promise(() => {})).machine, { words: [] });
    const operator = new Operator(program, windows, {
      responder: new Follower({ setUp: [{ prompt: "Place", answers: [answer] }] }),
      fillIn: (text) => text.replace("{port}", "80"),
    });
    await operator.waitFor(sleep(5000));
    await windows.close();
    await serving;
    return requests;
  });

const GRID = "click grid 1 at 2,3";
/** It does this the first time, and then takes the answer. */
const once = (first: false | WindowView): Reaction => (times) =>
  times === 1 ? first : changed("Done", 9);
const [ONCE, TWICE] = [["grid|1|2|3"], ["grid|1|2|3", "grid|1|2|3"]];

tableTest("an answer is given again only if the window did not take it", requestsFor, [
  [['fill 1 "a\\t{port}" + click "Go"', () => BOARD], ["fill|1|a 80", "click|Go"]],
  [['press "A" + click "Go"', once(false)], ["press|A", "press|A", "click|Go"]],
  [[GRID, once(changed("Place", 1))], ONCE],
  [[GRID, once(changed("Next"))], ONCE],
  [[GRID, once(changed("Invalid", 1))], ONCE],
  [[GRID, once(viewOf("dialog: Good", "button OK"))], ONCE],
  [[GRID, once(BOARD)], TWICE],
  [[GRID, once(changed("Invalid"))], TWICE],
  [[GRID, once(viewOf("dialog: Invalid", "button OK"))], TWICE],
]);
