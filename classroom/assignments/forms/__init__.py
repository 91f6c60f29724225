from .adjustment import AdjustmentForm
from .assignment import AssignmentForm
from .copy import CopyForm
from .free_play import FreePlayForm

__all__ = ["AdjustmentForm", "AssignmentForm", "CopyForm", "FreePlayForm"]
