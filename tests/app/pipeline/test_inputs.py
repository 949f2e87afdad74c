import os

from sample_files import SALES, write

from crossfoot.pipeline.inputs import list_files


def test_a_name_that_the_system_chokes_on_is_left_to_the_reader():
    names = ["~$budget.xlsx", "x" * 5000]
    assert [str(file.path) for file in list_files(names)] == names


def test_a_folder_gives_its_files_and_bad_links_in_one_order_on_every_system(tmp_path):
    for name in ("a.csv", "B.csv", ".hidden.csv", "c/d.csv"):
        write(tmp_path / name, SALES)
    (tmp_path / "c" / "up").symlink_to(tmp_path)
    (tmp_path / "dead.pdf").symlink_to("absent")
    (tmp_path / "loop.pdf").symlink_to("loop.pdf")
    os.mkfifo(tmp_path / "pipe.csv")
    names = [file.path.name for file in list_files([tmp_path])]
    assert names == ["B.csv", "a.csv", "d.csv", "dead.pdf", "loop.pdf"]
