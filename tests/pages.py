"""Headless Chromium for tests of pages. It reaches local files and loopback, and nothing else."""

import shutil
from contextlib import contextmanager
from urllib.parse import urlsplit

import pytest

from genetrellis.reports.blocks import Report, Section
from genetrellis.reports.figures.rendering import picture
from genetrellis.reports.page import render_report

_LOOPBACK = ("127.0.0.1", "localhost", "::1")


@contextmanager
def chromium_page(width=1400, height=900):
    """Yields a Playwright page whose `errors` and `blocked` lists fill as it runs. Skips without Chromium."""
    sync_api = pytest.importorskip("playwright.sync_api")
    if not (executable := shutil.which("chromium")):
        pytest.skip("Chromium is not installed")
    errors, blocked = [], []

    def abort(route):
        blocked.append(route.request.url)
        route.abort()

    with sync_api.sync_playwright() as playwright:
        # Routes miss preconnects and web sockets, so other hosts' names do not resolve either.
        rules = ", ".join(["MAP * ~NOTFOUND", *(f"EXCLUDE {host}" for host in _LOOPBACK)])
        browser = playwright.chromium.launch(executable_path=executable, args=[f"--host-resolver-rules={rules}"])
        try:
            context = browser.new_context(viewport={"width": width, "height": height}, service_workers="block")
            context.route(_is_outside, abort)
            page = context.new_page()
            page.on("console", lambda message: message.type == "error" and errors.append(message.text))
            page.on("pageerror", lambda error: errors.append(str(error)))
            page.errors, page.blocked = errors, blocked
            yield page
        finally:
            browser.close()


def _is_outside(url):
    address = urlsplit(url)
    return address.scheme not in ("file", "data", "blob") and address.hostname not in _LOOPBACK


def write_report(folder, *blocks, notes=(), index="../index.html"):
    """The address of a report with these blocks, made without a database."""
    report = Report("a test", [Section("Finding", blocks)], "No method.")
    run = {"name": "run", "method": "de", "summary": "A summary", "created": "2020-01-01", "version": "0"}
    pictures = {figure.name: picture(figure) for figure in report.figures}
    run |= {"parameters": {}, "counts": {}}
    path = folder / "report.html"
    path.write_text(render_report(report, pictures, run, sources={}, notes=notes, tables=[], index=index), "utf-8")
    return path.as_uri()
