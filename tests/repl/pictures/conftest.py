"""Ways to see a result as Graphviz and a browser do."""

import html
import json
import os
import re
import subprocess
from xml.etree import ElementTree

import pytest

SVG = "{http://www.w3.org/2000/svg}"
OFFLINE = [
    "--headless",
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


@pytest.fixture
def drawn(dot):
    """Lay out Graphviz text. Returns the lines in each box, and each arrow as its three texts."""

    def lay_out(text):
        done = subprocess.run([dot, "-Tsvg"], input=text.encode(), capture_output=True, timeout=60)
        assert (done.returncode, done.stderr) == (0, b"")
        found = {"node": [], "edge": []}
        for group in ElementTree.fromstring(done.stdout).iter(f"{SVG}g"):
            lines = [line.text.replace("\xa0", " ") for line in group.iter(f"{SVG}text")]
            found.get(group.get("class"), []).append((group.findtext(f"{SVG}title"), lines))
        boxes = dict(found["node"])
        arrows = [
            (*(boxes[end][0] for end in re.findall(r"n\d+", ends)), "".join(lines))
            for ends, lines in found["edge"]
        ]
        return list(boxes.values()), sorted(arrows)

    return lay_out


@pytest.fixture
def browse(chromium, tmp_path):
    """Open a page in a narrow window, and return the value of a function body that runs in it."""

    def run(page, script):
        probe = f"""<script>
            const all = selector => [...document.querySelectorAll(selector)];
            document.body.textContent = JSON.stringify((() => {{ {script} }})());
        </script>"""
        file = tmp_path / "probed.html"
        file.write_text(page + probe, encoding="utf-8")
        as_root = ["--no-sandbox"] if hasattr(os, "geteuid") and os.geteuid() == 0 else []
        own = [f"--user-data-dir={tmp_path / 'profile'}", "--window-size=500,800", "--dump-dom"]
        done = subprocess.run(
            [chromium, *OFFLINE, *as_root, *own, file.as_uri()],
            capture_output=True,
            encoding="utf-8",
            timeout=120,
            check=True,
        )
        return json.loads(html.unescape(re.search(r"<body>(.*)</body>", done.stdout, re.S)[1]))

    return run
