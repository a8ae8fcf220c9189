"""What a visitor waits for, in Chromium.

python -m benchmarks.browser [repaint motion start visits]
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from playwright.sync_api import Browser, Page, ViewportSize, sync_playwright

from .common import LESSON_CONTROLS, csv_bytes, print_row
from .live import LAUNCHER, ROOT, launch_chromium, running_app

WINDOW = ViewportSize(width=1366, height=768)
DEFAULT_SETTINGS = ("--runner.postScriptGC=true", "--runner.fastReruns=true")

_REPAINT = """async ([label, share]) => {
    const pictures = () => [...document.querySelectorAll('.js-plotly-plot')]
        .map((plot) => [...plot.querySelectorAll('.scatterlayer .js-line')].map((line) => line.getAttribute('d')).join());
    const before = pictures(), slider = document.querySelector(`input[aria-label="${label}"]`);
    const frame = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    const start = performance.now();
    slider.value = Math.round(share * slider.max);
    slider.dispatchEvent(new Event('input'));
    for (let changed = false; !changed && performance.now() - start < 9000; ) {
        await frame();
        const now = pictures();
        changed = now.length === before.length && now.every((each, i) => each && each !== before[i]);
    }
    return performance.now() - start;
}"""
_DRAG = """async (seconds) => {
    const plot = document.querySelector('.js-plotly-plot'), root = plot.closest('.lab');
    const {xaxis, yaxis} = plot._fullLayout, box = plot.getBoundingClientRect(), {x, y} = plot.data.findLast((trace) => trace.meta);
    const at = [box.left + xaxis._offset + xaxis.d2p(x[0]), box.top + yaxis._offset + yaxis.d2p(y[0])];
    const fire = (type, turn) => plot.querySelector('.nsewdrag').dispatchEvent(new PointerEvent(type, {
        bubbles: true, isPrimary: true, clientX: at[0] + 60 * Math.sin(turn), clientY: at[1] + 20 * Math.sin(2 * turn)}));
    fire('pointerdown', 0);
    const start = performance.now(), drawn = +root.dataset.drawn;
    while (performance.now() - start < 1000 * seconds) {
        await new Promise(requestAnimationFrame);
        fire('pointermove', (performance.now() - start) / 300);
    }
    fire('pointerup', 0);
    return (root.dataset.drawn - drawn) / seconds;
}"""
_PLAY = """async (seconds) => {
    const play = document.querySelector('.lab-player button'), root = play.closest('.lab'), drawn = +root.dataset.drawn;
    play.click();
    await new Promise((done) => setTimeout(done, 1000 * seconds));
    return (root.dataset.drawn - drawn) / seconds;
}"""


def streamlit_run(script: str) -> tuple[str, ...]:
    return sys.executable, "-m", "streamlit", "run", str(ROOT / "benchmarks/peers" / script)


def wait_for_chart(page: Page) -> None:
    page.wait_for_selector(
        ".js-plotly-plot .scatterlayer .trace", state="attached", timeout=120_000
    )


def go(page: Page, title: str) -> float:
    """Open a page from the menu, and return the seconds until its chart."""
    start = time.perf_counter()
    page.get_by_test_id("stTopNavLink").filter(has_text=title).last.click()
    page.get_by_role("heading", name=title).wait_for()
    page.wait_for_selector("[data-test-script-state=notRunning]", timeout=120_000)
    wait_for_chart(page)
    took = time.perf_counter() - start
    page.wait_for_timeout(700)
    return took


def arrive(browser: Browser, site: str) -> Page:
    page = browser.new_page(viewport=WINDOW)
    page.goto(site)
    wait_for_chart(page)
    return page


def upload_a_million(page: Page) -> float:
    go(page, "Data")
    with tempfile.TemporaryDirectory() as folder:
        (file := Path(folder) / "million.csv").write_bytes(csv_bytes(1_000_000, 17, seed=11))
        start = time.perf_counter()
        page.locator("input[type=file]").set_input_files(file)
        page.get_by_text("1,000,000 rows and").wait_for(timeout=120_000)
    return time.perf_counter() - start


def repaint_times(page: Page, moves: int = 9) -> list[float]:
    medians = []
    for title, (_, label, low, high) in LESSON_CONTROLS.items():
        go(page, title)
        times = []
        for k in range(moves + 2):
            times.append(page.evaluate(_REPAINT, [label, low + (high - low) * (3 * k % 7) / 6]))
            page.wait_for_timeout(400)
        medians.append(median(times[2:]))
    page.close()
    return medians


def repaint(browser: Browser) -> None:
    with running_app((*streamlit_run("stock_charts.py"), *DEFAULT_SETTINGS)) as (site, _):
        stock = repaint_times(arrive(browser, site))
    with running_app() as (site, _):
        ours = repaint_times(arrive(browser, site))
        upload_a_million(page := arrive(browser, site))
        large = repaint_times(page)
    print_row("Lesson", "Lab", "st.plotly_chart", "Ratio", "Million-row upload", "Ratio to default")
    for title, a, b, c in zip(LESSON_CONTROLS, ours, stock, large, strict=True):
        print_row(
            title, f"{a:.0f} ms", f"{b:.0f} ms", f"{b / a:.1f}×", f"{c:.0f} ms", f"{c / a:.2f}×"
        )


def motion(browser: Browser) -> None:
    with running_app() as (site, _):
        page = arrive(browser, site)
        page.wait_for_timeout(8000)  # past the server's warming
        for title in ("Hypothesis", "Decision boundary"):
            go(page, title)
            print_row(
                f"Dragging a point, {title}", f"{page.evaluate(_DRAG, 4):.1f} refits a second"
            )
        go(page, "Gradient descent")
        print_row("Playing a descent", f"{page.evaluate(_PLAY, 3):.1f} frames a second")
        page.close()


def start(browser: Browser) -> None:
    commands = {"Lab": LAUNCHER, "One-chart app": streamlit_run("one_chart.py")}
    times: dict[str, list[float]] = {name: [] for name in commands}
    for _ in range(7):
        for name, command in commands.items():
            began = time.perf_counter()
            with running_app(command) as (site, _):
                page = arrive(browser, site)
                times[name].append(time.perf_counter() - began)
                page.close()
    ours, theirs = map(median, times.values())
    print_row(
        "Fresh server to first chart", f"{ours:.2f} s", f"{theirs:.2f} s", f"{ours / theirs:.2f}×"
    )


def visits(browser: Browser) -> None:
    with running_app() as (site, _):
        page = arrive(browser, site)
        usual = {title: go(page, title) for title in (*LESSON_CONTROLS, "Data", "Model")}
        print_row("Upload of a million rows to its preview", f"{upload_a_million(page):.1f} s")
        print_row("First visit", "Default data", "Million rows")
        for title, took in usual.items():
            print_row(title, f"{took:.2f} s", f"{go(page, title):.2f} s")
        page.close()


if __name__ == "__main__":
    parts = {part.__name__: part for part in (repaint, motion, start, visits)}
    with sync_playwright() as playwright:
        chromium = launch_chromium(playwright)
        for name in sys.argv[1:] or parts:
            parts[name](chromium)
