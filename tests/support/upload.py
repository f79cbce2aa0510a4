"""Upload a table through lesson 10's activity, in any JupyterLab."""

from playwright.sync_api import expect

EXPLORER = [
    "from sombras.activities.table import table_explorer\n"
    "from sombras.datasets import load_table\n"
    "explorer = table_explorer(load_table())\n"
    "explorer",
    "print('kernel:', explorer.table.data[-1].tolist(), explorer.color.name, explorer.scaled)",
]
ROWS = 90_000  # enough for several chunks
WAIT = 120_000


def upload_and_choose(page):
    """With EXPLORER's cells run: an ambiguous file is asked about, and each choice arrives."""
    lines = [
        f"{'ñu' if row % 2 else 'oso'};{row % 97};{row * 7 % 1000};1.234" for row in range(ROWS)
    ]
    lines[0] = "oso;5;5;9"
    content = "\n".join(["especie;a;b;c", *lines]).encode("cp1252")
    file = {"name": "mi tabla ñ.csv", "mimeType": "text/csv", "buffer": content}
    page.get_by_label("Tu archivo").set_input_files(file)
    expect(page.locator(".sombras [role=alert]")).to_contain_text("«1.234»", timeout=WAIT)
    page.get_by_label("Signo decimal").select_option("coma")
    expect(page.locator('[data-readout="rows"]')).to_have_text(str(ROWS), timeout=WAIT)
    page.get_by_label("Estandarizar").uncheck()
    page.get_by_label("a", exact=True).uncheck()
    expect(page.locator("[data-report]")).to_contain_text("no la has elegido", timeout=WAIT)
    page.locator(".jp-CodeCell .jp-InputPrompt").last.click()
    page.evaluate("void jupyterapp.commands.execute('notebook:run-cell')")
    answer = page.locator(".jp-CodeCell").last.locator(".jp-OutputArea")
    expect(answer).to_contain_text("kernel: [993.0, 1234.0] especie False", timeout=WAIT)
