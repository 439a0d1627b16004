import FakeTimers from "@sinonjs/fake-timers";

/** Runs work that is all in memory on a clock that jumps to each timer, so no wait takes time. */
export async function inVirtualTime<T>(work: () => Promise<T>): Promise<T> {
  const clock = FakeTimers.install({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "performance"],
  });
  try {
    let isDone = false;
    const result = work();
    result.catch(() => {}).finally(() => isDone = true);
    while (true) {
      await clock.tickAsync(0);
      if (isDone) return await result;
      if (clock.countTimers() === 0) {
        throw new Error("It waits for something that will never come.");
      }
      await clock.nextAsync();
    }
  } finally {
    clock.uninstall();
  }
}

/** A test in which `performance.now()` starts at 0. */
export function virtualTest(name: string, body: () => Promise<void>) {
  Deno.test(name, () => inVirtualTime(body));
}
