"""Writing a trained network to a weights file, and reading its parameters back."""

import io
import json
import random
import tempfile
import warnings
import zipfile
from dataclasses import asdict
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from crossfoot.core.documents import Cell, Table
from crossfoot.core.formulas import Formula, Operand
from crossfoot.core.labels import Labels
from crossfoot.core.outputs import writing
from crossfoot.model.formulas.network.candidates import pair_inputs
from crossfoot.model.formulas.network.table_graph import table_inputs
from crossfoot.model.formulas.network.weights import (
    FORMAT,
    MANIFEST,
    PARAMETERS,
    STAGES,
    import_runtime,
    read_members,
)
from crossfoot.model.formulas.training.tafor import Tafor
from crossfoot.model.formulas.training.targets import sample_of

_OPSET = 18  # in 15, a scatter silently loses its reduction


def write_weights(network: Tafor, path: Path, notes: dict[str, Any]) -> None:
    """The network is rounded to half precision, which halves its parameters on disk."""
    network.half().float()
    manifest = {"format": FORMAT, "design": asdict(network.design), **notes}
    parameters = io.BytesIO()
    arrays: dict[str, Any] = {name: it.half().numpy() for name, it in network.state_dict().items()}
    np.savez(parameters, **arrays)
    members = {MANIFEST: json.dumps(manifest, indent=1).encode(), PARAMETERS: parameters.getvalue()}
    members |= {f"{stage}.onnx": graph for stage, graph in _exported(network.eval()).items()}
    with writing(path) as file, zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(zipfile.ZipInfo(name), content)  # undated, so that runs compare equal


def read_parameters(path: Path) -> dict[str, Tensor]:
    [content] = read_members(path, [PARAMETERS])
    return {name: torch.from_numpy(array) for name, array in np.load(io.BytesIO(content)).items()}


class _Stage(nn.Module):
    """The exporter wants a module whose inputs are positional. Drafts serve only in training."""

    def __init__(self, stage: nn.Module, names: list[str]) -> None:
        super().__init__()
        self.stage, self.names = stage, names

    def forward(self, *inputs: Tensor) -> Any:
        outputs = self.stage(dict(zip(self.names, inputs, strict=True)))
        return outputs[: len(STAGES["table"])] if isinstance(outputs, tuple) else outputs


def _exported(network: Tafor) -> dict[str, bytes]:
    table, pairs = _sample_inputs()
    with torch.no_grad():
        table["texts"] = network.text(table.pop("pieces"), table.pop("piece_counts"))
        pairs |= dict(zip(STAGES["table"][1:], network.table(table)[1:], strict=False))
    return {
        "table": _graph(_Stage(network.table, list(table)), table, STAGES["table"]),
        "pairs": _graph(_Stage(network.pairs, list(pairs)), pairs, STAGES["pairs"]),
    }


def _graph(stage: nn.Module, inputs: dict[str, Tensor], outputs: list[str]) -> bytes:
    axes = {
        name: {axis: f"{name}_{axis}" for axis in _growing(name, it)} for name, it in inputs.items()
    }
    graph = io.BytesIO()
    with warnings.catch_warnings():
        # The older exporter warns of its age. The newer one would fix the sample's sizes.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            stage.eval(),
            tuple(inputs.values()),
            graph,  # type: ignore[arg-type]
            input_names=list(inputs),
            output_names=outputs,
            dynamic_axes=axes | {name: {0: f"{name}_0"} for name in outputs},
            opset_version=_OPSET,
            dynamo=False,
        )
    return _optimised(graph.getvalue())


def _growing(name: str, sample: Tensor) -> list[int]:
    if name == "picture":
        return [2]
    return [0] if sample.is_floating_point() else list(range(sample.dim()))


def _optimised(graph: bytes) -> bytes:
    """Constants are folded now, so that no run of the product waits for it."""
    onnxruntime = import_runtime()
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_BASIC
    with tempfile.TemporaryDirectory() as folder:
        options.optimized_model_filepath = str(path := Path(folder, "graph.onnx"))
        onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
        return path.read_bytes()


def _sample_inputs() -> list[dict[str, Tensor]]:
    """Of the two stages, for a small table."""
    cells = [
        Cell(
            row,
            column,
            "" if row and column else f"{'abc'[row % 3]}{column}",
            missing=row * column > 0,
        )
        for row in range(6)
        for column in range(4)
    ]
    total = Formula("B6", "sum", (Operand("plus", "B4"), Operand("plus", "B5")), 1.0, "unchecked")
    table = Table(cells, header_rows=1, header_cols=1)
    sample = sample_of(table, Labels([total]), random.Random(0), blind=True)
    assert sample is not None
    stages = table_inputs([sample.graph]), pair_inputs([sample.graph], [sample.pairs])
    return [{name: torch.from_numpy(array) for name, array in it.items()} for it in stages]
