"""Files that put the workers to the test, and ways to watch the processes that read them."""

import os
import time
from contextlib import suppress
from functools import partial

import psutil
from pdf_writer import SALES, draw_table, write_pdf


def write_endless_pdf(path):
    """A valid page that draws one long form so often that reading it takes hours."""
    drawing, form = "/X Do\n" * 200_000, "0 g\n" * 500_000
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        "<</Type/Pages/Kids[3 0 R]/Count 1>>",
        "<</Type/Page/Parent 2 0 R/MediaBox[0 0 600 800]/Contents 4 0 R"
        "/Resources<</XObject<</X 5 0 R>>>>>>",
        f"<</Length {len(drawing)}>>\nstream\n{drawing}\nendstream",
        f"<</Subtype/Form/BBox[0 0 1 1]/Length {len(form)}>>\nstream\n{form}\nendstream",
    ]
    body = "".join(f"{number} 0 obj\n{it}\nendobj\n" for number, it in enumerate(objects, 1))
    path.write_text(f"%PDF-1.4\n{body}trailer\n<</Size 6/Root 1 0 R>>\n%%EOF\n", "ascii")
    return path


def write_long_report(path, pages=45, **options):
    """A table on each page, under a running head. The last one's total is misprinted."""

    def draw(number, canvas):
        canvas.drawString(72, 770, "Harbour Lights plc, annual report")
        canvas.drawString(72, 725, f"The sales of branch {number} are set out in the next table.")
        total = ["Total", "1,060", "1,400"] if number == pages else SALES[-1]
        draw_table(canvas, [*SALES[:-1], total])

    return write_pdf(path, *(partial(draw, number + 1) for number in range(pages)), **options)


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (answer := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.02)
    return answer


def meet(folder):
    """A step that ends only once another process is in it too."""
    (folder / str(os.getpid())).touch()
    return wait_for(lambda: len(list(folder.iterdir())) == 2)


def stuck_reader(name, ancestor=None):
    """Waits for the process that has had a file of this name open for some time."""
    first_seen = {}

    def find():
        for child in psutil.Process(ancestor).children(recursive=True):
            with suppress(psutil.Error):
                if any(file.path.endswith(name) for file in child.open_files()):
                    spent = child.cpu_times().user
                    if spent > first_seen.setdefault(child.pid, spent) + 0.3:
                        return child
                else:
                    first_seen.pop(child.pid, None)
        return None

    return wait_for(find)


def has_ended(process):
    try:
        return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True
