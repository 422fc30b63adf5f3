"""An ONNX model drives the search in Connect Four. It needs: pip install onnx onnxruntime

    playout match connect4 examples/bots/onnx_bot.py:OnnxBot classic:sims=50 --games 10

`model=FILE.onnx` in the spec takes your own. It gets `planes`, of shape (batch, 2, 6, 7), and gives
`value`, of shape (batch,), and `policy`, of shape (batch, 7).
"""

from typing import Any

import numpy as np
import onnxruntime
from onnx import TensorProto, helper, numpy_helper

from playout.games.connect4.rules import COLUMNS, LINES, ROWS, ConnectFour
from playout_bots import SearchBot


class OnnxBot(SearchBot):
    games = ("connect4",)

    def __init__(self, model: str = "", sims: int = 400) -> None:
        self.session = onnxruntime.InferenceSession(model or small_model())
        super().__init__(f"mcts:sims={sims}", evaluator=self.evaluate)

    def evaluate(self, positions: list[ConnectFour]) -> list[tuple[float, dict[str, float]]]:
        planes = np.array([planes_of(position) for position in positions], np.float32)
        values, policies = self.session.run(["value", "policy"], {"planes": planes})
        priors = [dict(zip(ConnectFour.moves, row, strict=True)) for row in policies]
        return list(zip(values, priors, strict=True))


def planes_of(position: ConnectFour) -> list[Any]:
    """The mover's discs, and the other's."""
    cells = np.reshape(list(position.board), (ROWS, COLUMNS))
    return [cells == position.mover + 1, cells == 2 - position.mover]


def small_model() -> bytes:
    """An untrained one, to have something to run: a disc is worth the lines that it lies on."""
    worth = np.array([len(lines) for lines in LINES])
    weights = {
        "to_lead": np.concatenate([worth, -worth]) / 40,
        "to_nothing": np.zeros((2 * ROWS * COLUMNS, COLUMNS)),
        "central": np.log(worth[:COLUMNS]),
    }
    nodes = [
        helper.make_node("Flatten", ["planes"], ["flat"]),
        helper.make_node("MatMul", ["flat", "to_lead"], ["lead"]),
        helper.make_node("Sigmoid", ["lead"], ["value"]),
        helper.make_node("Gemm", ["flat", "to_nothing", "central"], ["logits"]),
        helper.make_node("Softmax", ["logits"], ["policy"]),
    ]

    def tensor(name: str, *shape: int) -> Any:
        return helper.make_tensor_value_info(name, TensorProto.FLOAT, ["batch", *shape])

    stored = [numpy_helper.from_array(it.astype(np.float32), name) for name, it in weights.items()]
    inputs, outputs = [tensor("planes", 2, ROWS, COLUMNS)], [tensor("value"), tensor("policy", 7)]
    graph = helper.make_graph(nodes, "connect4", inputs, outputs, stored)
    model = helper.make_model(graph, ir_version=9, opset_imports=[helper.make_opsetid("", 17)])
    return bytes(model.SerializeToString())
