import assert from "node:assert/strict";
import { Failure, InputError } from "../../../lib/common/errors.ts";
import { runJobs } from "../../../lib/common/workers.ts";

const WORKER = new URL("../../samples/failing_worker.ts", import.meta.url);
const errorFrom = (job: string) =>
  runJobs(WORKER, [job], { size: 1, onResult() {} }).then(() => assert.fail(), (error) => error);

Deno.test("an error in a worker keeps its type, its stack and its remedy", async () => {
  const bug = await errorFrom("bug");
  assert.ok(bug instanceof TypeError && !(bug instanceof Failure));
  assert.match(bug.stack!, /failInWorker.*failing_worker\.ts/);
  const refusal = await errorFrom("input");
  assert.ok(refusal instanceof InputError);
  assert.deepEqual([refusal.exitStatus, refusal.remedy], [2, "other-port"]);
});
