"""Printing a page in a real browser, and reading the paper."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

needs_pdftotext = pytest.mark.skipif(not shutil.which("pdftotext"), reason="needs pdftotext")


async def printouts(page, name, folder, *options):
    """Yields each size of paper, with the text of each sheet. `options` are pdftotext's.

    The PDFs are saved in `folder`, or in SCREENSHOTS if that is set.
    """
    for paper in ("A4", "Letter"):
        path = Path(os.environ.get("SCREENSHOTS", folder)) / f"{name}-{paper}.pdf"
        await page.pdf(path=path, format=paper)
        text = subprocess.check_output(["pdftotext", *options, path, "-"], text=True)  # noqa: ASYNC221
        yield paper, text.split("\f")[:-1]
