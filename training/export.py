"""Write a checkpoint as the model folder that briefc loads.

The graph is built by hand from onnxruntime's fused operators, so nothing is optimised at load.
"""

import argparse
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn

from briefc.wording.fault import LABELS
from briefc.wording.folder import GRAPH, VOCABULARY, WEIGHTS
from training.tagger import MARKS, Tagger

FUSED = "com.microsoft"
# Seven bits: x86 without VNNI adds pairs of 8-bit products in 16 bits, which would saturate.
WEIGHT_LIMIT = 63


class Graph:
    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(
        self, operator: str, *inputs: str | Tensor, name: str = "", **attributes: object
    ) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = name or f"n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Tensor) -> str:
        name = f"c{len(self.constants)}"
        array = np.ascontiguousarray(value.detach().numpy())
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def dense(self, x: str, *layers: nn.Linear) -> str:
        """Apply layers side by side, with 8-bit arithmetic."""
        weight, scale = quantise(torch.cat([layer.weight for layer in layers]), WEIGHT_LIMIT)
        bias = torch.cat([layer.bias for layer in layers])
        return self.add("DynamicQuantizeMatMul", x, weight.T, scale, "", bias, domain=FUSED)

    def head(self, x: str, layer: nn.Linear, name: str) -> None:
        # onnxruntime would prepack a plain constant, and then round differently in bulk runs.
        weight = self.add("Transpose", layer.weight)
        logits = self.add("Add", self.add("MatMul", x, weight), layer.bias)
        self.add("Sigmoid", logits, name=name)

    def add_and_norm(self, x: str, skip: str, norm: nn.LayerNorm) -> str:
        # Faster than onnxruntime's fused SkipLayerNormalization.
        total = self.add("Add", x, skip)
        return self.add("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)


def quantise(weight: Tensor, limit: int) -> tuple[Tensor, Tensor]:
    scale = weight.abs().amax(1).clamp(min=1e-8) / limit
    return (weight / scale[:, None]).round().to(torch.int8), scale


def embed(graph: Graph, tagger: Tagger) -> str:
    embeddings = tagger.encoder.embeddings
    table, scale = quantise(embeddings.word_embeddings.weight, 127)
    whole = graph.add("Gather", table, "pieces")
    pieces = graph.add("Cast", whole, to=TensorProto.FLOAT)
    pieces = graph.add("Mul", pieces, graph.add("Gather", scale[:, None], "pieces"))
    shapes = tagger.shapes.weight + embeddings.token_type_embeddings.weight[0]
    length = graph.add("Shape", "pieces", start=1)
    table = embeddings.position_embeddings.weight
    positions = graph.add("Slice", table, torch.tensor([0]), length)
    rest = graph.add("Add", graph.add("Gather", shapes, "shapes"), positions)
    return graph.add_and_norm(pieces, rest, embeddings.LayerNorm)


def transform(graph: Graph, x: str, layer: nn.Module) -> str:
    attention = layer.attention.self
    parts = [graph.dense(x, part) for part in (attention.query, attention.key, attention.value)]
    heads = attention.num_attention_heads
    attended = graph.add("MultiHeadAttention", *parts, num_heads=heads, domain=FUSED)
    output = layer.attention.output
    x = graph.add_and_norm(graph.dense(attended, output.dense), x, output.LayerNorm)
    hidden = graph.add("Gelu", graph.dense(x, layer.intermediate.dense), domain=FUSED)
    return graph.add_and_norm(graph.dense(hidden, layer.output.dense), x, layer.output.LayerNorm)


def build(tagger: Tagger) -> onnx.ModelProto:
    graph = Graph()
    x = embed(graph, tagger)
    for layer in tagger.encoder.encoder.layer:
        x = transform(graph, x, layer)
    pooled = [graph.add(pool, x, axes=[1], keepdims=0) for pool in ("ReduceMean", "ReduceMax")]
    graph.head(graph.add("Concat", *pooled, axis=1), tagger.label_head, "labels")
    graph.head(x, tagger.mark_head, "marks")
    declare = helper.make_tensor_value_info
    inputs = [declare(name, TensorProto.INT64, [1, "length"]) for name in ("pieces", "shapes")]
    outputs = [
        declare("labels", TensorProto.FLOAT, [1, len(LABELS)]),
        declare("marks", TensorProto.FLOAT, [1, "length", len(MARKS)]),
    ]
    model = helper.make_model(
        helper.make_graph(graph.nodes, "wording", inputs, outputs, graph.constants),
        opset_imports=[helper.make_opsetid("", 17), helper.make_opsetid(FUSED, 1)],
        ir_version=8,
    )
    helper.set_model_props(model, {"base": tagger.base, "pieces": str(len(tagger.entries))})
    return model


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("checkpoint", type=Path)
    parser.add_argument("folder", type=Path)
    options = parser.parse_args()
    tagger = Tagger.load(options.checkpoint)
    folder = options.folder
    folder.mkdir(parents=True, exist_ok=True)
    (folder / VOCABULARY).write_text("\n".join(tagger.entries) + "\n", encoding="utf-8")
    (folder / WEIGHTS).unlink(missing_ok=True)  # onnx appends to a file that is there
    # Weights in a file of their own are mapped into memory, not parsed and copied.
    onnx.save(build(tagger), folder / GRAPH, save_as_external_data=True, location=WEIGHTS)
    (folder / WEIGHTS).chmod(0o644)


if __name__ == "__main__":
    main()
