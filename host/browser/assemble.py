"""Prints the live page's document with all that it links to inside it, and page/ added.

It leaves the body open, for `rayquilt page` to append the cargo.
"""

import base64
import re
import subprocess
import sys
from pathlib import Path

OWN = Path(__file__).parent / "page"
LIVE = Path(__file__).parents[1] / "view" / "page"


def bundle(entry: Path) -> str:
    """With its imports. esbuild escapes whatever would end the element around it."""
    return subprocess.check_output(
        ["esbuild", entry, "--bundle", "--minify", "--target=es2019", "--log-level=warning"],
        text=True)


def replace(document: str, pattern: str, text: str) -> str:
    changed, count = re.subn(pattern, lambda _: text, document)
    if count == 0:
        sys.exit(f"{LIVE}/index.html has no {pattern}")
    return changed


def assemble() -> str:
    icon = base64.b64encode((LIVE / "icon.svg").read_bytes()).decode()
    document = (LIVE / "index.html").read_text()
    for pattern, text in [
        (r'"icon\.svg"', f'"data:image/svg+xml;base64,{icon}"'),
        (r'(<link rel="stylesheet".*>\s*)+', f"<style>{bundle(OWN / 'page.css')}</style>\n"),
        (r"Connecting…", "Unpacking…"),
        (r'(?=<section id="rays")', (OWN / "controls.html").read_text()),
        (r"</body>\s*</html>\s*", ""),
        (r'<script type="module" src="page\.js"></script>',
         f'<script type="module">{bundle(OWN / "page.js")}</script>\n'
         f'<script type="text/plain" id="thread">{bundle(OWN / "thread.js")}</script>'),
    ]:
        document = replace(document, pattern, text)
    return document


if __name__ == "__main__":
    sys.stdout.buffer.write(assemble().encode())
