"""A step for an undo stack, of a change that was made before it was pushed."""

from PySide6.QtGui import QUndoCommand


class AppliedCommand(QUndoCommand):
    """A subclass's `undo` reverses the change and stores how to reverse that, so `redo` calls it too."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._pushed = False

    def redo(self) -> None:
        if self._pushed:  # QUndoStack.push calls this too
            self.undo()
        self._pushed = True
