import assert from "node:assert/strict";
import { activityOf } from "../../../lib/programs/activity.ts";
import { NoShow } from "../../../lib/programs/evidence.ts";
import { retryingHeldPort } from "../../../lib/programs/ports.ts";
import { firstChildOf, holderOf, isHalted, usageOfAll } from "../../../lib/programs/proc_files.ts";
import { fakeMachine } from "../../support/fake_machine.ts";
import { tcpTable, withFiles } from "../../support/fake_system.ts";
import { virtualTest } from "../../support/virtual_time.ts";

const CALL = Deno.build.arch === "aarch64"
  ? { read: 63, accept: 202, select: 72, poll: 73, epoll: 22, futex: 98 }
  : { read: 0, accept: 43, select: 23, poll: 7, epoll: 232, futex: 202 };

/** Process 10, which has a pipe for its keyboard, a listener on 3 and a connection on 4. */
const PROCESS = {
  "/proc/10/schedstat": "1 1 1",
  "/proc/10/cwd": "/",
  "/proc/10/fd/0": "pipe:[7]",
  "/proc/10/fd/3": "socket:[31]",
  "/proc/10/fd/4": "socket:[41]",
  "/proc/10/fd/5": "/dev/tty",
  "/proc/net/tcp6": tcpTable([3333, "0A", 31], [4444, "01", 41], [5555, "0A", 99]),
};

Deno.test("the time queued is in milliseconds, over every thread and child", async () => {
  const files = {
    ...PROCESS,
    "/proc/10/task/10/schedstat": "900000000 250000000 7",
    "/proc/10/task/11/schedstat": "900000000 1500000 7",
    "/proc/10/task/11/children": "20 ",
    "/proc/20/task/20/schedstat": "900000000 2000000000 7",
    "/proc/30/task/30/schedstat": "900000000 4000000000 7",
  };
  assert.equal(await withFiles(files, () => activityOf(10)?.queuedMs), 2251.5);
  assert.equal(await withFiles(files, () => activityOf(40)), undefined);
});

Deno.test("what a program waits for is read from each kind of system call", async () => {
  const polled = (...pairs: number[]) => new Uint8Array(Int32Array.of(9, 9, ...pairs).buffer);
  const rows: [string, Uint8Array | string, string][] = [
    ["running", "", "busy"],
    [`${CALL.futex} 0x0 0x0`, "", ""],
    [`${CALL.read} 0x0 0x8`, "", "reading"],
    [`${CALL.read} 0x5 0x8`, "", "reading"],
    [`${CALL.read} 0x4 0x8`, "", "busy"],
    [`${CALL.accept} 0x3 0x0`, "", "busy 3333"],
    [
      `${CALL.epoll} 0x9 0x8`,
      "pos: 4\ntfd:  0 events: 19\ntfd:  3 events: 19",
      "reading busy 3333",
    ],
    [`${CALL.poll} 0x8 0x1`, polled(4, 0, 0, 1), "busy"],
    [`${CALL.poll} 0x8 0x2`, polled(4, 3, 0, 1), "reading busy"],
    [`${CALL.select} 0x5 0x1`, Uint8Array.of(1, 0b01000), "busy 3333"],
    [`${CALL.select} 0x4 0x1`, Uint8Array.of(0, 0b10001), "reading"],
    [`${CALL.select} 0x5 0x0`, Uint8Array.of(1), ""],
  ];
  for (const [call, detail, expected] of rows) {
    const files = {
      ...PROCESS,
      "/proc/10/task/10/syscall": call,
      "/proc/10/mem": detail,
      "/proc/10/fdinfo/9": detail,
    };
    const { isReadingInput, isBusy, listeningOn } = (await withFiles(files, () => activityOf(10)))!;
    const seen = [isReadingInput && "reading", isBusy && "busy", ...listeningOn!];
    assert.equal(seen.filter(Boolean).join(" "), expected, call);
  }
});

Deno.test("a port is held by an open connection, or by one that its own side closed first", async () => {
  const table = tcpTable([1, "06", 0], [1, "01", 0], [2, "04", 0], [3, "05", 0], [4, "06", 0], [
    5,
    "0A",
    0,
  ], [6, "08", 0]);
  assert.deepEqual(
    await withFiles({ "/proc/net/tcp": table }, () => [1, 2, 3, 4, 5, 6, 7].map(holderOf)),
    ["open", "closed", "closed", "closed", undefined, undefined, undefined],
  );
});

Deno.test("a process's memory is its own, shared and swapped pages, in bytes", async () => {
  const files = {
    "/proc/self/status": "Threads:\t9",
    "/proc/7/status":
      "State:\tT (stopped)\nRssAnon:\t1 kB\nRssFile:\t8 kB\nRssShmem:\t2 kB\nVmSwap:\t4 kB\nThreads:\t3",
    "/proc/8/status": "State:\tS (sleeping)",
    "/proc/7/task/7/children": "8 9 ",
  };
  await withFiles(files, () => {
    assert.deepEqual(usageOfAll(), [{ pid: 7, threads: 3, memoryBytes: 7168 }, {
      pid: 8,
      threads: 0,
      memoryBytes: 0,
    }]);
    assert.deepEqual([7, 8].map(isHalted), [true, false]);
    assert.deepEqual([7, 8].map(firstChildOf), [8, undefined]);
  });
});

virtualTest("a start that found its port held by a closed connection is tried again", async () => {
  async function outcome(state: string, output: string, { isPrivate = false, heldMs = 2000 } = {}) {
    const files = { "/proc/net/tcp": tcpTable([3333, state, 0]) };
    const machine = { ...fakeMachine(async () => {}).machine, isPrivate };
    const began = performance.now();
    const freeing = setTimeout(() => files["/proc/net/tcp"] = tcpTable(), heldMs);
    const refusals = [new NoShow("listen", { exit: { code: 1, signal: null }, output: [output] })];
    const start = () =>
      refusals.length > 0
        ? Promise.reject(refusals.pop())
        : Promise.resolve(`started after ${performance.now() - began} ms`);
    const { signal } = new AbortController();
    return await withFiles(files, () => retryingHeldPort({ machine, port: 3333, signal }, start))
      .catch((error) => error.constructor.name).finally(() => clearTimeout(freeing));
  }
  const taken = "Address already in use";
  assert.equal(await outcome("06", taken), "started after 2000 ms");
  assert.equal(await outcome("06", taken, { heldMs: 1e6 }), "started after 65000 ms");
  assert.equal(await outcome("01", taken), "PortInUse");
  assert.equal(await outcome("0A", taken), "NoShow");
  assert.equal(await outcome("06", "No such file"), "NoShow");
  assert.equal(await outcome("06", taken, { isPrivate: true }), "NoShow");
});
