"""Timing what a user does in Chromium, by the page's own clock."""

from tests.support.server import signed_in

_WATCH = """
window.tasks = [];
new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
  .observe({ type: "longtask" });
let asking = 0;
const ask = fetch;
window.fetch = (...wish) => (asking++, ask(...wish).finally(() => asking--));
window.began = 0;
for (const type of ["pointerdown", "keydown", "input"])
  addEventListener(type, (event) => (window.began ??= event.timeStamp), true);
const BUSY = ".spinner, [aria-busy=true], [data-drawing=true]";
const isBusy = () => asking || [...document.querySelectorAll(BUSY)].some((e) => e.offsetParent);
// Resolves once a frame is painted in which nothing is loading and `selector` is there.
window.painted = async (selector) => {
  const deadline = performance.now() + 300_000;
  do {
    await new Promise(requestAnimationFrame);
    if (performance.now() > deadline) throw Error(`No ${selector} in: ${document.body.innerText}`);
  } while (isBusy() || !document.querySelector(selector));
  const channel = new MessageChannel();
  channel.port2.postMessage(0);
  await new Promise((resolve) => (channel.port1.onmessage = resolve));
  return performance.now();
};
"""
DRAWN = ".canvas[data-lines]:not(.provisional)"
DATA_SHOWN = "[role=img][aria-label^='A box plot']"


class Tab:
    def __init__(self, browser, server):
        self.page, self._url = signed_in(browser, server), server.url
        self.page.set_default_timeout(600_000)
        self.page.add_init_script(_WATCH)

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.page.context.close()

    def open(self, path: str, until: str = "h1") -> float:
        """Seconds from the navigation, with an empty cache."""
        self.page.goto("about:blank")
        self.page.context.new_cdp_session(self.page).send("Network.clearBrowserCache")
        self.page.goto(f"{self._url}/{path}", wait_until="commit")
        return self.wait(until)

    def do(self, action, until: str = "body") -> float:
        """Seconds from the first event of the action."""
        self.page.evaluate("window.began = undefined")
        action()
        return self.wait(until)

    def wait(self, until: str) -> float:
        return self.page.evaluate("async (it) => ((await painted(it)) - began) / 1000", until)

    def longest_task(self) -> float:
        """In milliseconds, since the last call. The browser reports none under 50."""
        self.page.wait_for_timeout(100)
        return self.page.evaluate("Math.max(0, ...tasks.splice(0))")

    def upload(self, path) -> float:
        self.open("")
        chooser = self.page.get_by_label("Choose a file")
        return self.do(lambda: chooser.set_input_files(path), DATA_SHOWN)
