from pathlib import Path

import nbformat
import pytest
from nbclient import NotebookClient

NOTEBOOKS = sorted((Path(__file__).parents[1] / "notebooks").glob("*.ipynb"))


@pytest.mark.parametrize("path", NOTEBOOKS, ids=lambda path: path.name)
def test_every_cell_runs_in_an_empty_folder(path, tmp_path):
    notebook = nbformat.read(path, as_version=4)
    cells = [cell for cell in notebook.cells if cell.cell_type == "code"]
    for cell in cells:
        cell.execution_count = None
    NotebookClient(notebook, timeout=900, kernel_name="python3").execute(cwd=str(tmp_path))  # raises if a cell does
    assert cells
    assert all(cell.execution_count for cell in cells if cell.source.strip())
