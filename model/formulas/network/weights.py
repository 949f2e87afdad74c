"""The file that holds a trained network, and running it with ONNX Runtime.

It is a zip archive: a manifest, one ONNX graph for each stage, and the parameters from which
training can go on. The vectors of words are only among the parameters, as they are most of them.
"""

import io
import json
import os
import zipfile
from collections.abc import Sequence
from functools import cache
from importlib import import_module
from importlib.resources import files
from pathlib import Path
from types import ModuleType

import numpy as np

from crossfoot.core.errors import UsageError
from crossfoot.model.formulas.network.candidates import Pairs, ResultType, pair_inputs
from crossfoot.model.formulas.network.features import Features
from crossfoot.model.formulas.network.table_graph import Arrays, TableGraph, starts, table_inputs

FORMAT = 3  # of the archive and of the network's inputs
MANIFEST = "manifest.json"
PARAMETERS = "parameters.npz"
STAGES = {
    "table": ["detected", "results", "elements", "line_states"],
    "pairs": ["scores"],
}
_WORD_VECTORS = "text.vectors.weight"
SHIPPED = Path(str(files(__package__).joinpath("shipped.weights")))
VARIABLE = "CROSSFOOT_WEIGHTS"


def import_runtime() -> ModuleType:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Or it starts an uploader as it loads.
    return import_module("onnxruntime")


class Network:
    def __init__(self, path: Path) -> None:
        onnxruntime = import_runtime()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # tables are small, and run in parallel as it is
        options.enable_cpu_mem_arena = False  # or one large table keeps its memory for good
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
        parameters, *graphs = read_members(path, [PARAMETERS, *(f"{it}.onnx" for it in STAGES)])
        self._vectors = np.load(io.BytesIO(parameters))[_WORD_VECTORS]
        self._sessions = {
            stage: onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
            for stage, graph in zip(STAGES, graphs, strict=True)
        }
        self._inputs = {
            stage: [it.name for it in session.get_inputs()]
            for stage, session in self._sessions.items()
        }

    def encode(self, graph: TableGraph) -> tuple[Features, Arrays]:
        """Log-odds by cell, direction (down first) and kind; and the states for `classify`."""
        inputs = table_inputs([graph])
        counts = graph.piece_counts
        sums = np.add.reduceat(self._vectors[graph.pieces].astype(np.float32), starts(counts))
        inputs["texts"] = sums / np.sqrt(counts, dtype=np.float32)[:, None]
        states = self._run("table", inputs)
        return states.pop("detected").reshape(-1, 2, len(ResultType)), states

    def classify(self, graph: TableGraph, states: Arrays, pairs: Pairs) -> Features:
        """Each pair's scores for all labels."""
        scores: Features = self._run("pairs", states | pair_inputs([graph], [pairs]))["scores"]
        return scores

    def _run(self, stage: str, inputs: Arrays) -> Arrays:
        outputs = self._sessions[stage].run(
            None, {name: inputs[name] for name in self._inputs[stage]}
        )
        return dict(zip(STAGES[stage], outputs, strict=True))


def weights_in_use() -> Path:
    return Path(os.environ.get(VARIABLE) or SHIPPED).expanduser()


@cache
def load_network(path: Path) -> Network:
    return Network(path)


def is_weights(path: Path) -> bool:
    """Whether `train` wrote it, in any format. Raises if it is no such archive at all."""
    with zipfile.ZipFile(path) as archive:
        return PARAMETERS in archive.namelist() and "design" in json.loads(archive.read(MANIFEST))


def read_members(path: Path, names: Sequence[str]) -> list[bytes]:
    try:
        with zipfile.ZipFile(path) as archive:
            version = json.loads(archive.read(MANIFEST))["format"]
            if version == FORMAT:
                return [archive.read(name) for name in names]
        cause = f"its format is {version}, and this version of crossfoot reads {FORMAT}"
        if version < FORMAT:
            cause = (
                f"they are for an earlier design of the network. Unset {VARIABLE}, run `crossfoot "
                "train FILES --output NEW.weights` on the same files, and set it to the new one"
            )
    except OSError as error:
        cause = f"it can't be opened ({error.strerror})"
    except (zipfile.BadZipFile, KeyError, ValueError, TypeError):
        cause = "it is damaged, or wasn't written by `crossfoot train`"
    raise UsageError(f"The weights {path} can't be used: {cause}.")
