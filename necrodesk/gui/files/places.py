"""File dialogs that start where the player last kept such a file."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QStandardPaths, Qt
from PySide6.QtWidgets import QFileDialog, QWidget

from necrodesk.desk import home


def _last_folder(setting: str) -> Path:
    documents = QStandardPaths.writableLocation(QStandardPaths.StandardLocation.DocumentsLocation)
    folders = (Path(each) for each in (home.settings().get(setting), documents) if each)
    return next((each for each in folders if each.is_dir()), Path.home())


def _file_dialog(parent: QWidget, title: str, start: Path, kinds: str) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title, str(start), kinds)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    return dialog


def ask_for_files(
    parent: QWidget,
    title: str,
    kinds: str,
    then: Callable[[list[Path]], object],
    folder: Path | None = None,
) -> None:
    """Given a `folder`, it starts there and remembers nothing."""
    start = folder or _last_folder("files")
    dialog = _file_dialog(parent, title, start, f"{kinds};;All files (*)")

    def chosen() -> None:
        files = [Path(name) for name in dialog.selectedFiles()]
        if not folder:
            home.keep_settings(files=str(files[0].parent))
        then(files)

    dialog.setFileMode(QFileDialog.FileMode.ExistingFiles)
    dialog.accepted.connect(chosen)
    dialog.open()


def usual_folder(name: str) -> Path:
    """For a set of files, beside the last file that was saved."""
    return _last_folder("files") / home.file_stem(name)


def ask_for_folder(
    parent: QWidget, title: str, start: Path, then: Callable[[Path], object]
) -> None:
    dialog = _file_dialog(parent, title, start, "")
    dialog.setFileMode(QFileDialog.FileMode.Directory)
    dialog.accepted.connect(lambda: then(Path(dialog.selectedFiles()[0])))
    dialog.open()


def ask_where_to_save(
    parent: QWidget, title: str, name: str, suffix: str, then: Callable[[Path], object]
) -> None:
    kind = suffix.lstrip(".")
    setting = "prints" if kind == "pdf" else "files"
    start = _last_folder(setting) / (home.file_stem(name) + suffix)
    dialog = _file_dialog(parent, title, start, f"{kind.upper()} (*.{kind})")

    def chosen() -> None:
        path = Path(dialog.selectedFiles()[0])
        home.keep_settings(**{setting: str(path.parent)})
        then(path)

    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(kind)
    dialog.accepted.connect(chosen)
    dialog.open()
