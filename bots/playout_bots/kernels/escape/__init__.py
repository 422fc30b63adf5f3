"""The kernel of escape."""

from playout_bots.kernels.escape.kernel import EscapeKernel as kernel  # noqa: N813

__all__ = ["kernel"]
