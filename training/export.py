"""Write a checkpoint as the model folder that briefc loads.

The graph is built by hand from onnxruntime's fused operators, so nothing is optimised at load.
"""

import argparse
from collections.abc import Sequence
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
# A criterion skips the remaining layers once no fault is likelier than this.
SURELY_SOUND = 0.1


class Graph:
    def __init__(self, prefix: str = "") -> None:
        self.prefix = prefix  # A branch sees the names of the graph around it.
        self.nodes: list[onnx.NodeProto] = []
        self.constants: list[TensorProto] = []

    def add(self, operator: str, *inputs: str | Tensor, **attributes: object) -> str:
        names = [value if isinstance(value, str) else self._constant(value) for value in inputs]
        output = f"{self.prefix}n{len(self.nodes)}"
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Tensor) -> str:
        name = f"{self.prefix}c{len(self.constants)}"
        array = np.ascontiguousarray(value.detach().numpy())
        self.constants.append(numpy_helper.from_array(array, name))
        return name

    def dense(self, x: str, layer: nn.Linear) -> str:
        """Apply a layer with 8-bit arithmetic."""
        weight, scale = quantise(layer.weight, WEIGHT_LIMIT)
        return self.add("DynamicQuantizeMatMul", x, weight.T, scale, "", layer.bias, domain=FUSED)

    def attend(self, x: str, attention: nn.Module) -> str:
        parts = attention.query, attention.key, attention.value
        weight, scale = quantise(torch.cat([part.weight for part in parts]), WEIGHT_LIMIT)
        bias = torch.cat([part.bias for part in parts])
        whole, step, zero = (f"{x}_{name}" for name in ("whole", "step", "zero"))
        self.nodes.append(helper.make_node("DynamicQuantizeLinear", [x], [whole, step, zero]))
        inputs = whole, weight.T, bias, step, scale, "", zero
        heads = attention.num_attention_heads
        return self.add("QAttention", *inputs, num_heads=heads, domain=FUSED)

    def head(self, x: str, layer: nn.Linear) -> str:
        # onnxruntime would prepack a plain constant, and then round differently in bulk runs.
        weight = self.add("Transpose", layer.weight)
        logits = self.add("Add", self.add("MatMul", x, weight), layer.bias)
        return self.add("Sigmoid", logits)

    def add_and_norm(self, x: str, skip: str, norm: nn.LayerNorm) -> str:
        # Faster than onnxruntime's fused SkipLayerNormalization.
        total = self.add("Add", x, skip)
        return self.add("LayerNormalization", total, norm.weight, norm.bias, epsilon=norm.eps)

    def finish(self, labels: str, marks: str, inputs: Sequence[str] = ()) -> onnx.GraphProto:
        declare = helper.make_tensor_value_info
        shapes = {"labels": [1, len(LABELS)], "marks": [1, "length", len(MARKS)]}
        outputs = []
        for (name, shape), value in zip(shapes.items(), (labels, marks), strict=True):
            self.nodes.append(helper.make_node("Identity", [value], [self.prefix + name]))
            outputs.append(declare(self.prefix + name, TensorProto.FLOAT, shape))
        given = [declare(name, TensorProto.INT64, [1, "length"]) for name in inputs]
        return helper.make_graph(
            self.nodes, f"{self.prefix}wording", given, outputs, self.constants
        )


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
    attended = graph.attend(x, layer.attention.self)
    output = layer.attention.output
    x = graph.add_and_norm(graph.dense(attended, output.dense), x, output.LayerNorm)
    hidden = graph.add("Gelu", graph.dense(x, layer.intermediate.dense), domain=FUSED)
    return graph.add_and_norm(graph.dense(hidden, layer.output.dense), x, layer.output.LayerNorm)


def read_on(graph: Graph, x: str, tagger: Tagger, depth: int = 1) -> tuple[str, str]:
    """The labels and marks, from layer `depth` on. Each exit keeps the later layers in a branch."""
    x = transform(graph, x, tagger.encoder.encoder.layer[depth - 1])
    if str(depth) not in tagger.heads:
        return read_on(graph, x, tagger, depth + 1)
    heads = tagger.heads[str(depth)]
    pooled = [graph.add(pool, x, axes=[1], keepdims=0) for pool in ("ReduceMean", "ReduceMax")]
    labels = graph.head(graph.add("Concat", *pooled, axis=1), heads.labels)
    if depth not in tagger.exits:
        return labels, graph.head(x, heads.marks)
    stop, go = Graph(f"stop{depth}_"), Graph(f"go{depth}_")
    branches = {
        "then_branch": stop.finish(labels, stop.head(x, heads.marks)),
        "else_branch": go.finish(*read_on(go, x, tagger, depth + 1)),
    }
    sound = graph.add("Less", graph.add("ReduceMax", labels), torch.tensor(SURELY_SOUND))
    outputs = f"labels{depth}", f"marks{depth}"
    graph.nodes.append(helper.make_node("If", [sound], outputs, **branches))
    return outputs


def build(tagger: Tagger) -> onnx.ModelProto:
    graph = Graph()
    outputs = read_on(graph, embed(graph, tagger), tagger)
    model = helper.make_model(
        graph.finish(*outputs, inputs=("pieces", "shapes")),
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
