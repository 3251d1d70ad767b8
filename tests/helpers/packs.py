"""These helpers make packs, as folders and as zips."""

import io
import zipfile

from PIL import Image

from helpers.support import BRIGHT, level_text


def room(title, width=8, settings=""):
    """Return a level that is won by a teleport to its right end. Each `width` gives another fingerprint."""
    rows = "\n".join(("." * width, "@" + "." * (width - 2) + ">", "#" * width))
    return level_text(rows, light=f"{BRIGHT}\ntitle: {title}\n{settings}")


def png(size=(4, 4), mode="RGB"):
    content = io.BytesIO()
    Image.new(mode, size, "red").save(content, "PNG")
    return content.getvalue()


def write_folder(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def write_zip(path, files, encoding=None):
    """Write a zip. With an `encoding`, names are in it and the zip does not say so, as on Windows and macOS."""

    class Member(zipfile.ZipInfo):
        def _encodeFilenameFlags(self):  # noqa: N802
            return self.filename.encode(encoding), self.flag_bits

    path.parent.mkdir(parents=True, exist_ok=True)
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in files.items():
            archive.writestr(Member(name) if encoding else name, content, zipfile.ZIP_DEFLATED)
    return path
